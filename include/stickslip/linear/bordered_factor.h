#pragma once

#include "stickslip/core/dense.h"
#include "stickslip/linear/elimination.h"
#include "stickslip/linear/triangle.h"

namespace stickslip {

struct PanelPart;

/// Eliminates K = L S Lᵀ from [K C; Cᵀ 0], where S holds signs, and leaves the compliance Cᵀ K⁻¹ C.
///
/// It is a left-looking supernodal method on the threads of a team, and sums the compliance in
/// place. A multifrontal library passes it up its tree in several copies, and takes twice as
/// long. Vectors are by place in the Elimination: first K's part, then the border's.
class BorderedFactor {
 public:
  /// It starts with zeros.
  BorderedFactor(Elimination elimination, const DenseTeam& team);

  const Elimination& elimination() const { return plan_; }
  /// Adds to the matrix at a place and its mirror image.
  void add(int row, int column, double value);
  /// False if a pivot is zero.
  bool factorise();
  /// Rounds the factor, but not the compliance, to single precision. A solve then reads half the
  /// bytes, and is only good for a preconditioner.
  void round();

  const Triangle& compliance() const { return compliance_; }
  /// V, with a row for each negative pivot: the compliance is a semidefinite matrix less Vᵀ V. It
  /// has no rows if there are more than `most`. The factor must not be rounded.
  Dense negative_part(int most) const;
  /// The first half of a solve. With a border in `values`, that loses Cᵀ K⁻¹ times the rest.
  void forward(Vector& values) const;
  /// The second half. With a border x, the solution is for the right side less C x.
  void backward(Vector& values) const;

 private:
  struct Workspace;
  struct Update {
    int source;
    int first_row;  ///< among the source's
  };
  void deal_out_branches();
  std::vector<std::vector<Update>> updates_by_target() const;
  void apply(const Update& update, int target, Workspace& work) const;
  bool finish(int panel);
  PanelPart stored(int panel) const;

  Elimination plan_;  ///< the compliance's panels follow K's
  const DenseTeam& team_;
  int bulk_panels_;
  std::size_t size_;  ///< of the entries
  Entries entries_;
  bool is_rounded_ = false;
  Triangle compliance_;
  std::vector<double*> values_;  ///< by panel
  std::vector<int> panel_of_;    ///< by place
  Vector signs_;
  /// The block that `add` met last.
  struct Block {
    int row = -3;
    int column = 0;
    double* values = nullptr;
    int stride = 0;
  } last_;
  /// The panels of each thread's branches of the tree, which need no others, and those above them.
  std::vector<std::vector<int>> branches_;
  std::vector<int> trunk_;
};

}  // namespace stickslip

#pragma once

#include "stickslip/linear/compliance.h"
#include "stickslip/linear/rounded_part.h"
#include "stickslip/linear/sparse_inverse.h"

namespace stickslip {

/// Solves the laws' equations and the balance of the rigid-body modes on the compliance, by GMRES
/// with a SparseInverse. Its cost grows with the square of the closed points, and that of a
/// DenseStep with the cube. The root does this as it leads the team.
class ClosedPoints {
 public:
  /// `problem` is from NewtonSystem::points_on_root, and lists by point have those of all ranks.
  ClosedPoints(const NewtonSystem& problem, const Compliance& compliance)
      : problem_(problem), compliance_(compliance) {}

  /// The compliance must cover the closed points, and the linearisation outlive the calls that
  /// follow. False if the system is singular.
  bool linearise(const Linearisation& linearisation);
  /// How many products with the compliance it has taken since. A rounded one counts as half.
  double products() const { return products_; }

  /// Improves the iterate's tractions λ and amplitudes α towards
  ///
  ///     by_traction λ + by_jump (W A λ + G α) = lacks,   springs α - Gᵀ A λ = mode_forces
  ///
  /// until the residual is within the tolerance or meets the aim. False if it stalls.
  struct Aim {
    double reduction = 0;  ///< of the residual
    double residual = 0;   ///< the most that such a reduction may leave
    /// The residual over the change of the tractions, if they change by their own size. It falls
    /// with the change, which keeps Newton's method quadratic. The iterate is then not in balance.
    double forcing = 0;
  };
  bool solve(const std::vector<Vec3>& lacks, const Vector& mode_forces, const Aim& aim,
             Iterate& iterate);

 private:
  // A vector has the components of the closed points, and then the modes.
  Dense submatrix(const std::vector<int>& members) const;
  void follow_compliance();
  void invert();
  /// Renews the inverse where the equations have changed.
  void follow_laws();
  bool couple_modes();
  Vector times(const Vector& unknowns, bool is_rounded);
  Vector residual_of(const Vector& laws, const Vector& unknowns);
  /// `size` is that of the residual from which this one came by a rounded product.
  bool iterate_to(double target, const Vector& laws, Vector residual, double size,
                  Vector& unknowns);
  /// Its answer keeps the modes in balance exactly.
  Vector precondition(const Vector& residual) const;

  const NewtonSystem& problem_;
  const Compliance& compliance_;
  const Linearisation* linearisation_ = nullptr;
  std::vector<int> points_;
  int rows_ = 0;
  /// The points whose rows and columns of the compliance a product reads, by their places there.
  std::vector<int> part_points_;
  std::vector<int> part_rows_;
  std::vector<int> places_;  ///< of each closed point's first row among those
  RoundedPart part_;
  bool has_part_ = false;
  double rounding_ = 1e-4;  ///< about the least part of a residual that its products leave
  int known_size_ = -1;     ///< of the compliance
  bool may_round_ = false;  ///< any part of that
  std::optional<SparseInverse> inverse_;
  std::vector<Equation> inverted_;  ///< the equations of that
  Dense by_modes_;                  ///< minus the tractions that a unit of each amplitude causes
  Dense on_modes_;                  ///< A G
  Dense mode_compliance_;           ///< the amplitudes by the forces on them
  double products_ = 0;
};

}  // namespace stickslip

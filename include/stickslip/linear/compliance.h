#pragma once

#include <deque>

#include "stickslip/linear/bulk_factor.h"
#include "stickslip/linear/costs.h"

namespace stickslip {

/// The bulk as the constraint points see it. It covers a set of candidate points that grows with
/// the contact zone, and remembers its answers to the few load patterns that a case has. Calls are
/// collective.
class Compliance {
 public:
  Compliance(const NewtonSystem& problem, Timings& timings, Costs& costs);

  /// Makes the closed points candidates, with others whose gaps are least. That may factorise
  /// again.
  void cover(const Linearisation& linearisation, const std::vector<Vec3>& jumps);
  bool covers_all() const { return count(candidates_) == problem_.point_runs.total(); }
  /// For one of this rank's.
  bool covers(int point) const {
    return factor_ && place(problem_.dimension * (problem_.point_runs.first() + point)) >= 0;
  }
  DenseTeam& team() const { return *team_; }

  /// On the root: Cᵀ K⁻¹ C for the candidates' columns and the output functionals.
  const Triangle& matrix() const { return factor_->compliance(); }
  /// Where a column of the problem stands in that matrix, or -1.
  int place(int column) const { return factor_->place(column); }
  /// On the root: the same matrix with the problem's numbering, times the weights of the columns.
  Vector times(const Vector& weights) const;

  /// See BulkFactor.
  Vector solve(const Vector& forces, const BulkFactor::Response& respond = {});
  /// K⁻¹ forces, at no cost for a combination of vectors seen before. It holds until the next call.
  const Vector& recall(const Vector& forces);

 private:
  Vector from_patterns(Vector forces);

  const NewtonSystem& problem_;
  Timings& timings_;
  Costs& costs_;
  std::unique_ptr<DenseTeam> team_;
  std::vector<int> candidates_;
  std::unique_ptr<BulkFactor> factor_;
  std::vector<Vector> patterns_;  ///< orthonormal
  std::vector<Vector> answers_;
  /// The last few vectors with their answers. An increment asks for the work of each several times.
  struct Recent {
    double square;  ///< of this rank's part, which tells most vectors apart
    Vector forces;
    Vector answer;
  };
  std::deque<Recent> recent_;
};

}  // namespace stickslip

#pragma once

#include "stickslip/linear/bulk_factor.h"
#include "stickslip/linear/costs.h"
#include "stickslip/linear/load_patterns.h"

namespace stickslip {

/// The bulk as the constraint points see it. It covers a set of candidate points that grows with
/// the contact zone. Calls are collective.
class Compliance {
 public:
  Compliance(const NewtonSystem& problem, Timings& timings, Costs& costs);
  Compliance(const Compliance&) = delete;
  Compliance& operator=(const Compliance&) = delete;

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
  const Dense& negative_part() const { return factor_->negative_part(); }
  /// Where a column of the problem stands in that matrix, or -1.
  int place(int column) const { return factor_->place(column); }
  /// On the root: the same matrix with the problem's numbering, times the weights of the columns.
  Vector times(const Vector& weights) const;
  /// On the root: the product of the part of the matrix in these rows and columns.
  Vector times(const std::vector<int>& rows, const Vector& x) const;

  /// See BulkFactor.
  Vector solve(const Vector& forces, const BulkFactor::Response& respond = {});
  LoadPatterns& patterns() { return patterns_; }

 private:
  Vector product(const Vector& x) const;

  const NewtonSystem& problem_;
  Timings& timings_;
  Costs& costs_;
  std::unique_ptr<DenseTeam> team_;
  std::vector<int> candidates_;
  std::unique_ptr<BulkFactor> factor_;
  LoadPatterns patterns_;
  mutable struct {
    Vector factor;
    Vector product;
  } last_;
};

}  // namespace stickslip

#pragma once

#include "stickslip/linear/bordered_factor.h"
#include "stickslip/linear/path.h"

namespace stickslip {

/// The Cholesky factor of K, and the compliance of chosen columns C of the problem. Both are on the
/// root. Of a tangent it takes the symmetric part, with pins. That only preconditions, so a large
/// one is kept in single precision. Calls are collective.
class BulkFactor {
 public:
  /// The root has the `plan`.
  BulkFactor(const NewtonSystem& problem, std::optional<Elimination> plan, DenseTeam& team);

  /// Cᵀ K⁻¹ C, on the root.
  const Triangle& compliance() const { return factor_->compliance(); }
  /// See BorderedFactor. It is on the root too.
  const Dense& negative_part() const { return negative_part_; }
  /// Where a column of the problem stands in that matrix, or -1.
  int place(int column) const;
  double megabytes() const { return megabytes_; }

  /// On the root, as it leads the team: it gets Cᵀ K⁻¹ f, and gives weights x in its place.
  using Response = std::function<void(Vector&)>;
  /// K⁻¹ f, or with a response K⁻¹ (f + C x), for the price of one solve.
  Vector solve(const Vector& forces, const Response& respond = {});

 private:
  int row_of(int unknown) const;
  void enter(const NewtonSystem& problem);

  Comm comm_;
  int dimension_;
  DenseTeam& team_;
  bool is_large_ = false;
  double megabytes_ = 0;
  std::vector<int> column_places_;  ///< by block
  std::optional<BorderedFactor> factor_;
  Dense negative_part_;
};

/// What a BulkFactor takes, on all ranks.
double factor_mb(const Comm& comm, const std::optional<Elimination>& plan);

}  // namespace stickslip

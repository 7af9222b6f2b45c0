#pragma once

#include <deque>

#include "stickslip/linear/path.h"

namespace stickslip {

/// Remembers the bulk's answers to the few patterns of load that a case has. A combination of them
/// then costs no solve, and only so much as it has entries. Calls are collective.
class LoadPatterns {
 public:
  struct Answer {
    Vector unknowns;    ///< K⁻¹ times the pattern
    Vector on_columns;  ///< this rank's columns times those
  };
  struct Share {
    std::shared_ptr<const Answer> answer;
    double factor;
  };
  using Combination = std::vector<Share>;
  using Solve = std::function<Vector(const Vector&)>;

  LoadPatterns(const NewtonSystem& problem, Solve solve)
      : problem_(problem), solve_(std::move(solve)) {}

  /// K⁻¹ forces. It holds until the next call.
  const Combination& answer(const SparseVector& forces);

 private:
  /// In the order of `rows_`, which it extends.
  Vector packed(const SparseVector& forces);
  Combination combine(Vector forces);
  void learn(Vector pattern);

  const NewtonSystem& problem_;
  Solve solve_;
  std::vector<int> rows_;         ///< in which any load has had an entry
  std::vector<int> places_;       ///< by row: among those, or -1
  std::vector<Vector> patterns_;  ///< orthonormal, and packed
  std::vector<std::shared_ptr<const Answer>> answers_;
  /// An increment asks for the work of each load several times.
  std::deque<std::pair<SparseVector, Combination>> recent_;
};

/// The sum of one `part` of the answers, which has this size.
Vector sum_of(const LoadPatterns::Combination& combination, Vector LoadPatterns::Answer::*part,
              int size);

}  // namespace stickslip

#pragma once

#include "stickslip/linear/elimination.h"
#include "stickslip/linear/path.h"

namespace stickslip {

/// Finds where a factor of the problem's K has entries, before any is computed. Calls are
/// collective.
class Survey {
 public:
  Survey(const NewtonSystem& problem, Timings& timings) : problem_(problem), timings_(timings) {}

  /// On the root: for the columns of these constraint points, counted over all ranks, and of the
  /// output functionals.
  std::optional<Elimination> plan(const std::vector<int>& points);
  /// With all columns, for the version of the problem that was first asked about.
  const Fill& fill();
  bool has_fill() const { return fill_.has_value(); }

 private:
  const NewtonSystem& problem_;
  Timings& timings_;
  int version_ = -1;
  std::optional<Fill> fill_;
  double ordered_flops_ = 0;       ///< of the matrix that the order was made for
  double least_flops_ = HUGE_VAL;  ///< of any order
  // On the root.
  Graph graph_;
  Graph links_;
  std::vector<int> order_;
};

}  // namespace stickslip

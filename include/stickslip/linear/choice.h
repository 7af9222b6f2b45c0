#pragma once

#include "stickslip/linear/path.h"

namespace stickslip {

enum class PathKind { automatic, direct, condensed, multigrid };

/// What is known of a run before it starts.
struct Forecast {
  int closed_points = 0;
  double iterations = 1;
  double hardness = 1;  ///< the V-cycles that an iteration should take, over the usual ones
  bool defeats_condensation = false;  ///< rounding would spoil a dense compliance
  bool has_flow = false;              ///< some loads will come with a FlowStep
};

class ChosenPath : public LinearPath {
 public:
  /// Of all ranks, on the present path.
  virtual double expected_memory_mb() = 0;
};

/// Takes the wanted path, or the one that should be fastest among those that fit in memory. It
/// leaves a path that it chose once that has lost the time that another needs to start, and any
/// path that fails, with a warning. If none is left it throws a SystemError.
std::unique_ptr<ChosenPath> choose_path(const NewtonSystem& problem, PathKind wanted,
                                        const Forecast& forecast, LinearLog& log);

}  // namespace stickslip

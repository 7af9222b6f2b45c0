#pragma once

#include <set>
#include "stickslip/stepping/energy_balance.h"
#include "stickslip/stepping/step_progress.h"

namespace stickslip {

/// Tells when a plastic material leaves its elastic range. Until then the bulk is linear, and the
/// condensed path need form no displacement. So a step that repeats one which stayed well within
/// that range is checked only if a few scalars outgrow those of before. Calls are collective.
class YieldMonitor {
 public:
  explicit YieldMonitor(const Setup& setup) : setup_(setup) {}

  /// For a try that has converged at the fraction `end` of its step.
  bool is_exceeded(const System& system, const StepProgress& progress, bool uses_time, double end,
                   const State& state, const EnergyBalance& balance);

 private:
  /// The greatest Material::yield_use, to within its own size while it is small.
  double greatest_use(const System& system, const State& state) const;

  const Setup& setup_;
  int watched_pass_ = -1;      ///< it has been checked from its start
  std::set<int> known_steps_;  ///< they have been so to their end
  // The greatest that a check has seen.
  double use_ = 0;
  std::array<double, 2> amplitudes_{};
};

}  // namespace stickslip

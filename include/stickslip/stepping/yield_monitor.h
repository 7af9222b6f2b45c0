#pragma once

#include "stickslip/stepping/energy_balance.h"
#include "stickslip/stepping/step_progress.h"

namespace stickslip {

/// Tells when a plastic material leaves its elastic range. Until then the bulk is linear, and the
/// condensed path forms no displacement. So within a static ramp that is far from yielding it goes
/// by how far a few scalars have grown, and it checks all other increments. Calls are collective.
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
  // Of the last check.
  int pass_ = -1;
  double use_ = 0;
  std::array<double, 2> amplitudes_{};
};

}  // namespace stickslip

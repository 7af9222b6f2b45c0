#pragma once

#include <set>
#include "stickslip/stepping/energy_balance.h"
#include "stickslip/stepping/step_progress.h"

namespace stickslip {

/// Tells when a plastic material leaves its elastic range. Until then the bulk is linear, and the
/// condensed path need form no displacement. So a step that repeats one which stayed well within
/// that range is checked only if a few scalars outgrow those of before, and a ramp that is far
/// within it only now and then. Calls are collective.
class YieldMonitor {
 public:
  explicit YieldMonitor(const Setup& setup) : setup_(setup) {}

  /// For a try that has converged at the fraction `end` of its step.
  bool is_exceeded(const System& system, const StepProgress& progress, bool uses_time, double end,
                   const State& state, const EnergyBalance& balance);

 private:
  /// By body: how many of the points on it are closed and stick, and their greatest traction.
  struct Touches {
    Vector closed;
    Vector stuck;
    Vector tractions;
  };
  struct Check {
    int pass = -1;
    double end = 0;
    double use_at_start = 1;  ///< of its pass, at most
    double root_energy = 0;
    Touches touches;
  };

  Touches touches_of(const State& state, const EnergyBalance& balance) const;
  /// Whether the last check vouches for a later state of its ramp.
  bool is_bounded(const Check& now) const;
  /// The greatest Material::yield_use, to within its own size while it is small.
  double greatest_use(const System& system, const State& state) const;

  const Setup& setup_;
  int watched_pass_ = -1;      ///< it has been checked from its start
  std::set<int> known_steps_;  ///< they have been so to their end
  // The greatest that a check has seen.
  double use_ = 0;
  std::array<double, 2> amplitudes_{};
  Check last_;
};

}  // namespace stickslip

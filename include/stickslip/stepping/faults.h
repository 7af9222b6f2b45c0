#pragma once

#include "stickslip/laws/rate_state.h"
#include "stickslip/stepping/committed_state.h"

namespace stickslip {

/// That of a constraint point in a state, under the laws of these loads.
std::optional<RateStatePoint> rate_state_at(const LoadState& loads, const State& state, int point);

// These are collective.

/// Over the closed points of a contact that have rate-and-state friction.
struct FaultSummary {
  double rate = 0;       ///< the greatest, like the next
  double peak_rate = 0;  ///< in the last increment
  double pressure = 0;   ///< the mean
  /// A slip rate from which radiation damping counts: a σ / 100 η. Infinite without that.
  double seismic_rate = HUGE_VAL;
};
FaultSummary summarise_fault(const Setup& setup, int contact, const State& state,
                             const EnergyBalance& balance);

/// What is wrong with a contact whose cells are too coarse for an earthquake to nucleate. Empty if
/// nothing is.
std::string coarseness_of(const Setup& setup, int contact, const State& state,
                          const EnergyBalance& balance);

}  // namespace stickslip

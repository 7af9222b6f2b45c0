#pragma once

#include <optional>

#include "stickslip/laws/law_set.h"

// What the integration in time and the catalogue of events read of rate-and-state friction.
namespace stickslip {

/// The law at one point. A `log_state` is ln(V₀ θ / Dc).
struct RateState {
  double friction = 0;  ///< f₀
  double a = 0;
  double b = 0;
  double critical_slip = 0;
  double reference_rate = 0;
  bool ages = true;  ///< else it has the slip law
  double cohesion = 0;
  double damping = 0;

  double log_state(double state) const { return std::log(reference_rate * state / critical_slip); }
  double state(double log_state) const {
    return critical_slip / reference_rate * std::exp(log_state);
  }

  struct SlipRate {
    double value = 0;
    double by_shear = 0;
    double by_pressure = 0;
    double by_state = 0;
  };
  /// At which the point carries this shear. The pressure must be positive.
  SlipRate slip_rate(double shear, double pressure, double log_state) const;

  struct StateRate {
    double value = 0;
    double by_rate = 0;
    double by_state = 0;
  };
  /// The derivative of the `log_state` by time.
  StateRate state_rate(double slip_rate, double log_state) const;

  /// The slip in which a swing about steady sliding turns by a radian; infinite if it has none.
  double swing_slip() const { return b > a ? critical_slip * std::sqrt(a / (b - a)) : HUGE_VAL; }
};

struct RateStatePoint {
  RateState law;
  double state = 0;
  double rate = 0;
  double peak_rate = 0;  ///< in the last increment
};

/// That law among a point's, if it is there. `state` is the point's row of a History.
std::optional<RateStatePoint> rate_state_among(const LawSet& laws, double friction, double cohesion,
                                               const double* state);

}  // namespace stickslip

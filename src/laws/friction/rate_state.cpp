// Rate-and-state friction (Dieterich 1979, Ruina 1983), regularised at rest (Rice and Ben-Zion
// 1996), with radiation damping η (Rice 1993). At the slip rate V and the effective pressure σ:
//
//     shear = cohesion + σ a asinh[V / 2V₀ exp((f₀ + b ln(V₀ θ / Dc)) / a)] + η V
//     dθ/dt = 1 - V θ / Dc  (ageing)    or    -(V θ / Dc) ln(V θ / Dc)  (slip)

#include "stickslip/laws/rate_state.h"

#include <algorithm>

#include "stickslip/core/roots.h"
#include "stickslip/laws/friction.h"

namespace stickslip {
namespace {

enum KeyPlace { critical_slip, a, b, reference_rate, evolution, initial_rate, initial_state };
enum StatePlace { friction_state, slip_rate, peak_slip_rate };

/// A point counts as stuck while V θ / Dc is below this: it then heals a hundred times as fast as
/// slip weakens it.
constexpr double locked = 0.01;
/// Exponents stay within these, far beyond any rate that matters.
constexpr double least_exponent = -600;
constexpr double greatest_exponent = 200;
constexpr int most_iterations = 100;

using Slope = Dual<1>;

/// asinh(exp(z)), for any z.
Slope asinh_of_exp(const Slope& z) {
  if (z.value > 20) return z + std::log(2.0);
  const double power = std::exp(z.value);
  return Slope::chain(std::asinh(power), power / std::hypot(1, power), z);
}

RateStatePoint point_of(const LawData& own, double friction, double cohesion, double damping) {
  const double* values = own.values;
  RateStatePoint point{{friction, values[a], values[b], values[critical_slip],
                        values[reference_rate], values[evolution] == 0, cohesion, damping},
                       own.state[friction_state],
                       own.state[slip_rate],
                       own.state[peak_slip_rate]};
  if (point.state > 0) return point;
  point.rate = values[std::isnan(values[initial_rate]) ? reference_rate : initial_rate];
  point.state = std::isnan(values[initial_state]) ? values[critical_slip] / point.rate
                                                  : values[initial_state];
  return point;
}

/// The `log_state` after a time at the rate exp(`log_rate`). It is exact for both laws.
Slope evolved(const RateState& law, double state, const Slope& log_rate, double duration) {
  const Slope slip = duration / law.critical_slip * exp(log_rate);
  const Slope lost = Slope::chain(-std::expm1(-slip.value), std::exp(-slip.value), slip);
  if (!law.ages)
    return law.log_state(state) * (1 - lost) + (std::log(law.reference_rate) - log_rate) * lost;
  const Slope aged =
      state * exp(-slip) + duration * (slip.value < 1e-8 ? 1 - 0.5 * slip : lost / slip);
  return Slope::chain(law.log_state(aged.value), 1 / aged.value, aged);
}

void conclude(const RateState& law, const GivenSlip& done, double shear, double pressure,
              const LawData& own, Response& response) {
  const bool slips = done.rate * done.state > locked * law.critical_slip;
  const double strength =
      law.cohesion + pressure * (law.friction + law.b * law.log_state(done.state));
  response.status = slips ? ContactStatus::slip : ContactStatus::stick;
  response.friction_use = slips || shear >= strength ? 1 : shear / strength;
  response.heat = done.heat;
  response.damped += done.radiated;
  response.load_work = done.load_work;
  if (own.next_state == nullptr) return;
  own.next_state[friction_state] = done.state;
  own.next_state[slip_rate] = done.rate;
  own.next_state[peak_slip_rate] = done.peak_rate;
}

// Without a given slip it takes one rate for the whole increment, and finds that by a return
// mapping: the shear at that rate, plus the stiffness times the slip, is the predicted shear.
Shear slide(const PointTrial& trial, const Number& pressure, const Shear& predicted,
            const LawData& own, Response& response) {
  if (trial.is_rigid) {
    response.status = ContactStatus::stick;
    return predicted;
  }
  const RateStatePoint point =
      point_of(own, trial.friction, trial.cohesion, trial.laws->radiation_damping);
  const RateState& law = point.law;
  if (trial.given != nullptr) {
    conclude(law, *trial.given, shear_of(trial.traction), pressure.value, own, response);
    response.lasts = true;
    return {predicted.along + trial.stiffness * trial.given->slip[1],
            predicted.across + trial.stiffness * trial.given->slip[2]};
  }

  const Number size = sqrt(predicted.along * predicted.along + predicted.across * predicted.across);
  const double resistance = law.damping + trial.stiffness * trial.duration;
  const auto coefficient = [&](const Slope& log_rate) {
    const Slope strength =
        law.friction + law.b * evolved(law, point.state, log_rate, trial.duration);
    return law.a * asinh_of_exp(log_rate - std::log(2 * law.reference_rate) + strength / law.a);
  };
  const auto excess = [&](double log_rate) {
    const Slope variable = Slope::variable(log_rate, 0);
    return law.cohesion - size.value + pressure.value * coefficient(variable) +
           resistance * exp(variable);
  };
  const double high = std::log(std::max(0.0, size.value - law.cohesion) / resistance);
  double low = high;
  for (double drop = 8; low > least_exponent && excess(low).value > 0; drop *= 2) low -= drop;
  if (!(low > least_exponent)) {
    const double aged = point.state + (law.ages ? trial.duration : 0);
    conclude(law, {{}, aged}, size.value, pressure.value, own, response);
    return predicted;
  }
  const double root = find_root([&](double at) { return excess(at).value; }, low, high);
  const double slope = excess(root).slopes[0];
  const double friction = coefficient(root).value;
  const Number rate = exp(Number::chain(root, 1 / slope, size, -friction / slope, pressure));
  Number shear = size - trial.stiffness * trial.duration * rate;
  const double rubbing = law.cohesion + friction * pressure.value;
  if (shear.value < size.value / 2) shear.value = rubbing + law.damping * rate.value;

  const double slip = rate.value * trial.duration;
  const double state = law.state(evolved(law, point.state, root, trial.duration).value);
  conclude(law,
           {{}, state, rate.value, rate.value, rubbing * slip, law.damping * rate.value * slip},
           shear.value, pressure.value, own, response);
  return {shear / size * predicted.along, shear / size * predicted.across};
}

}  // namespace

// With x = μ / a the shear is convex in x, so Newton's method falls to the root from above. A stage
// of a time step may overshoot so far that round-off hides the root.
RateState::SlipRate RateState::slip_rate(double shear, double pressure, double log_state) const {
  shear -= cohesion;
  if (shear < 0) return {};
  const double strength = (friction + b * log_state) / a;
  const double direct = a * pressure;
  double x = shear / direct;
  for (int iteration = 0;; ++iteration) {
    const double forth = reference_rate * std::exp(std::min(x - strength, greatest_exponent));
    const double lead = x > 20 ? 1 : -std::expm1(-2 * x);
    const double rate = forth * lead;
    const double rate_by_x = forth * (2 - lead);
    if (iteration == 0 && damping * rate > shear) {
      x = asinh_of_exp(std::log(shear / (2 * damping * reference_rate)) + strength).value;
      continue;
    }
    const double slope = direct + damping * rate_by_x;
    const double step = (direct * x + damping * rate - shear) / slope;
    if (!(step > 1e-6) || iteration == most_iterations) {
      return {rate - rate_by_x * step, rate_by_x / slope, -a * x * rate_by_x / slope,
              -rate * b * pressure / slope};
    }
    x -= step;
  }
}

RateState::StateRate RateState::state_rate(double slip_rate, double log_state) const {
  if (ages) {
    const double healing =
        reference_rate * std::exp(std::min(-log_state, greatest_exponent)) / critical_slip;
    return {healing - slip_rate / critical_slip, -1 / critical_slip, -healing};
  }
  if (slip_rate == 0) return {};
  const double distance = std::log(slip_rate / reference_rate) + log_state;
  return {-slip_rate * distance / critical_slip, -(distance + 1) / critical_slip,
          -slip_rate / critical_slip};
}

std::optional<RateStatePoint> rate_state_among(const LawSet& laws, double friction, double cohesion,
                                               const double* state) {
  const LawSet::Member* member = laws.find(&InterfaceLaw::slide);
  if (member == nullptr) return std::nullopt;
  return point_of(laws.data(*member, state), friction, cohesion, laws.radiation_damping);
}

FrictionLaw rate_state_law() {
  FrictionLaw law;
  law.keys = {
      {"critical_slip", "Dc of rate-and-state friction, whose f₀ is `static`.", 0, true},
      {"a", "Its direct effect.", 0, true},
      {"b", "Its evolution effect. Above `a`, faster sliding is weaker.", -1},
      {"reference_rate", "Its V₀.", 0, true},
      {"evolution", "The law of its state θ.", 0, false, false, 0, {"ageing", "slip"}},
      {"initial_rate", "The slip rate before the start. Left out: V₀.", 0, true, false, NAN},
      {"initial_state", "θ at the start. Left out: steady at `initial_rate`.", 0, true, false,
       NAN}};
  law.state = {{"friction_state"}, {"slip_rate"}, {"peak_slip_rate"}};
  law.slide = slide;
  law.fault = [](double friction, const double* /*values*/) -> std::string {
    return friction > 0 ? "" : "rate-and-state friction needs a \"static\" above zero.";
  };
  return law;
}

}  // namespace stickslip

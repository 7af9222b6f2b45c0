#include "stickslip/laws/rate_state.h"

#include "trials.h"

namespace stickslip::testing {
namespace {

RateState rock(bool ages) {
  return {0.6, 0.01, 0.015, 0.008, 1e-6, ages, 1e5, 4.6e6};
}

double slope_of(const std::function<double(double)>& function, double step) {
  return (function(step) - function(-step)) / (2 * step);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(rate_state)

BOOST_AUTO_TEST_CASE(the_return_mapping_has_its_derivatives) {
  for (const double evolution : {0, 1}) {
    const LawPoint point({"critical_slip"}, {1e4, 0.1, 0.05, 1, evolution, NAN, NAN});
    check_derivatives([&](PointTrial trial) {
      trial.duration = 1 / trial.stiffness;
      return point(trial);
    });
  }
}

BOOST_AUTO_TEST_CASE(an_increment_at_one_rate_is_exact) {
  const double left = std::exp(-1.0);
  const std::array changes{0.01 * std::log(10) + 0.015 * std::log(0.1 + 0.9 * left),
                           (0.01 - 0.015 + 0.015 * left) * std::log(10)};
  for (const int evolution : {0, 1}) {
    const LawPoint point({"critical_slip"}, {1e-5, 0.01, 0.015, 1e-6, 1.0 * evolution, NAN, NAN});
    const PointTrial trial{{1e7, 0, -1e7 * (0.6 + changes[evolution])}, {0, 0, 1e-5}, 0.6, 1e12};
    BOOST_CHECK(is_near(norm(point(trial).traction - trial.traction), 0, 1e-3));
    BOOST_CHECK(is_close(point.after(trial)["slip_rate"], 1e-5));
  }
}

BOOST_AUTO_TEST_CASE(the_rates_invert_the_law_and_have_their_derivatives) {
  Dice dice;
  for (int sample = 0; sample < samples; ++sample) {
    const RateState law = rock(sample % 2 == 0);
    const double rate = std::pow(10, dice.between(-20, 1));
    const double state = dice.between(-15, 10);
    const double pressure = dice.between(1e6, 1e8);
    const double shear =
        law.cohesion + law.damping * rate +
        pressure * law.a * std::asinh(rate / 2e-6 * std::exp((0.6 + law.b * state) / law.a));
    const RateState::SlipRate found = law.slip_rate(shear, pressure, state);
    BOOST_CHECK(is_close(found.value, rate, 1e-9));
    const auto agrees = [](double exact, const std::function<double(double)>& at, double step) {
      return is_close(exact, slope_of(at, step), 1e-4);
    };
    BOOST_CHECK(agrees(
        found.by_shear, [&](double d) { return law.slip_rate(shear + d, pressure, state).value; },
        1));
    BOOST_CHECK(agrees(
        found.by_pressure,
        [&](double d) { return law.slip_rate(shear, pressure + d, state).value; }, 1));
    BOOST_CHECK(agrees(
        found.by_state, [&](double d) { return law.slip_rate(shear, pressure, state + d).value; },
        1e-4));
    const double steady = std::log(1e-6 / rate) + dice.between(0.1, 3);
    const RateState::StateRate change = law.state_rate(rate, steady);
    BOOST_CHECK(agrees(
        change.by_rate, [&](double d) { return law.state_rate(rate + d, steady).value; },
        1e-4 * rate));
    BOOST_CHECK(agrees(
        change.by_state, [&](double d) { return law.state_rate(rate, steady + d).value; }, 1e-4));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

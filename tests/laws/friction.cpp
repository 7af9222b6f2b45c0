#include <algorithm>

#include "stickslip/laws/compliant.h"
#include "stickslip/laws/composed.h"
#include "stickslip/laws/coulomb.h"
#include "stickslip/laws/spring.h"
#include "trials.h"

namespace stickslip::testing {
namespace {

/// The law whose first key is `key`, with the values of all its keys. Its derivatives are checked.
Friction law_with(const std::string& key, const std::vector<double>& values) {
  const std::vector<FrictionLaw>& laws = friction_laws();
  const auto law = std::find_if(laws.begin(), laws.end(),
                                [&](const FrictionLaw& each) { return each.keys[0].name == key; });
  BOOST_REQUIRE(law != laws.end() && law->keys.size() == values.size());
  Friction friction{{&*law}, values};
  check_derivatives([&](PointTrial trial) {
    trial.friction_laws = &friction;
    trial.duration = 1 / trial.stiffness;
    return composed(trial);
  });
  return friction;
}

/// A point with a static coefficient of 0.5 under a pressure of 10.
Response rub(const Friction& friction, double along, double across = 0, bool has_slid = false) {
  PointTrial trial{{10, 0, 0}, {0, -along, -across}, 0.5, 1000};
  trial.friction_laws = &friction;
  trial.has_slid = has_slid;
  return composed(trial);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(friction_law)

BOOST_AUTO_TEST_CASE(none_gives_coulomb) {
  Dice dice;
  for (int sample = 0; sample < samples; ++sample) {
    const PointTrial trial = dice.trial();
    BOOST_CHECK(is_near(norm(composed(trial).traction - coulomb(trial).traction), 0, 1e-14));
    BOOST_CHECK(composed(trial).status == coulomb(trial).status);
  }
}

BOOST_AUTO_TEST_CASE(kinetic_sticks_again_only_inside_its_cone) {
  const Friction law = law_with("kinetic", {0.3});
  BOOST_CHECK(rub(law, 0.004).status == ContactStatus::stick);
  BOOST_CHECK(is_close(rub(law, 0.004, 0, true).traction[1], 3));
  BOOST_CHECK(rub(law, 0.002, 0, true).status == ContactStatus::stick);
}

BOOST_AUTO_TEST_CASE(rate_nears_the_fast_coefficient) {
  const Friction law = law_with("fast", {0.2, 2});
  BOOST_CHECK(is_close(rub(law, 2).traction[1], 2 + 3 / std::exp(1)));
  BOOST_CHECK(is_close(rub(law, 100).traction[1], 2));
}

BOOST_AUTO_TEST_CASE(squeeze_follows_the_pressure) {
  const Friction law = law_with("pressure_exponent", {-1.0 / 3, 10.0 / 7});
  BOOST_CHECK(is_close(rub(law, 1).traction[1], 2.5));
}

BOOST_AUTO_TEST_CASE(pyramid_is_weakest_between_two_edges) {
  for (const double edges : {3, 4, 7}) {
    const Friction law = law_with("edges", {edges});
    const double half = pi / edges;
    BOOST_CHECK(is_close(rub(law, 1).traction[1], 5));
    const Vec3 traction = rub(law, std::cos(half), std::sin(half)).traction;
    BOOST_CHECK(is_close(std::hypot(traction[1], traction[2]), 5 * std::cos(half)));
  }
}

BOOST_AUTO_TEST_CASE(anisotropic_slip_is_normal_to_the_ellipse) {
  const Vec3 traction = rub(law_with("along", {0.5, 0.2}), 1e5, 2e5).traction;
  BOOST_CHECK(is_close(std::hypot(traction[1] / 5, traction[2] / 2), 1));
  BOOST_CHECK(is_close((traction[2] / 4) / (traction[1] / 25), 2, 1e-6));
  BOOST_CHECK(
      is_near(norm(rub(law_with("along", {0.5, 0}), 1, 1).traction - Vec3{10, 5, 0}), 0, 1e-12));
}

BOOST_AUTO_TEST_CASE(compliance_follows_hunt_and_crossley) {
  const CompliantLayer layer{300, 1.5, 2};
  const double pressure = 300 * std::pow(0.04, 1.5) * (1 + 2 * 0.03 / 0.1);
  PointTrial state{{pressure, 0, 0}, {-0.04, 0, 0}, 0, 17};
  state.compliance = &layer;
  state.gap_before = -0.01;
  state.duration = 0.1;
  BOOST_CHECK(is_close(composed(state).traction[0], pressure));
  for (const bool is_mean : {false, true}) {
    check_derivatives([&](PointTrial trial) {
      const CompliantLayer scaled{std::pow(trial.stiffness, 1.5), 1.5, 0.3 * trial.stiffness};
      trial.compliance = &scaled;
      trial.gap_before = -0.2 / trial.stiffness;
      trial.is_mean = is_mean;
      return composed(trial);
    });
  }
}

BOOST_AUTO_TEST_CASE(spring_derivatives_match_finite_differences) {
  check_derivatives(spring);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

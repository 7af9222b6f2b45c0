#include <set>

#include "stickslip/laws/coulomb.h"
#include "stickslip/laws/spring.h"
#include "trials.h"

namespace stickslip::testing {
namespace {

/// The law whose first key is `key`, with the values of all its keys. Its derivatives are checked.
LawPoint law_with(const std::string& key, const std::vector<double>& values) {
  LawPoint point({key}, values);
  check_derivatives([&](PointTrial trial) {
    trial.duration = 1 / trial.stiffness;
    return point(trial);
  });
  return point;
}

/// A point with a static coefficient of 0.5 under a pressure of 10.
Response rub(const LawPoint& point, double along, double across = 0, bool has_slid = false) {
  PointTrial trial{{10, 0, 0}, {0, -along, -across}, 0.5, 1000};
  trial.has_broken_loose = has_slid;
  return point(trial);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(friction_law)

BOOST_AUTO_TEST_CASE(each_key_and_variable_is_declared_once) {
  std::set<std::string> keys;
  std::vector<const InterfaceLaw*> laws;
  for (const InterfaceLaw& law : interface_laws()) {
    laws.push_back(&law);
    BOOST_CHECK(law.keys.front().doc != nullptr && !law.keys.front().fallback);
    for (const InterfaceLaw::Key& key : law.keys)
      BOOST_CHECK(key.doc == nullptr || keys.insert(law.table + '.' + key.name).second);
  }
  for (const InterfaceLaw& law : interface_laws()) {
    for (const InterfaceLaw::Key& key : law.keys)
      BOOST_CHECK_EQUAL(keys.count(law.table + '.' + key.name), 1);
  }
  std::set<std::string> variables;
  for (const StateVariable& variable : state_of(laws))
    BOOST_CHECK(variables.insert(variable.name).second);
}

BOOST_AUTO_TEST_CASE(laws_combine_in_the_order_of_their_stages) {
  const LawPoint point({"pressure_exponent", "fast", "kinetic"}, {0.3, 0.2, 2, -1, 10});
  BOOST_CHECK(is_close(rub(point, 2, 0, true).traction[1], 10 * (0.2 + 0.1 / std::exp(1)) / 2));
}

BOOST_AUTO_TEST_CASE(a_law_that_changes_nothing_gives_coulomb) {
  const LawPoint idle({"pressure_exponent"}, {0, 1});
  Dice dice;
  for (int sample = 0; sample < samples; ++sample) {
    const PointTrial trial = dice.trial();
    BOOST_CHECK(is_near(norm(idle(trial).traction - coulomb(trial).traction), 0, 1e-14));
    BOOST_CHECK(idle(trial).status == coulomb(trial).status);
  }
}

BOOST_AUTO_TEST_CASE(kinetic_sticks_again_only_inside_its_cone) {
  const LawPoint law = law_with("kinetic", {0.3});
  BOOST_CHECK(rub(law, 0.004).status == ContactStatus::stick);
  BOOST_CHECK(is_close(rub(law, 0.004, 0, true).traction[1], 3));
  BOOST_CHECK(rub(law, 0.002, 0, true).status == ContactStatus::stick);
  const LawPoint sliding = law.after({{10, 0, 0}, {0, 1, 0}, 0.5, 1000});
  BOOST_CHECK(is_close(rub(sliding, 0.004).traction[1], 3));
  BOOST_CHECK(rub(sliding.after({{10, 0, 0}, {}, 0.5, 1000}), 0.004).status ==
              ContactStatus::stick);
}

BOOST_AUTO_TEST_CASE(rate_nears_the_fast_coefficient) {
  const LawPoint law = law_with("fast", {0.2, 2});
  BOOST_CHECK(is_close(rub(law, 2).traction[1], 2 + 3 / std::exp(1)));
  BOOST_CHECK(is_close(rub(law, 100).traction[1], 2));
}

BOOST_AUTO_TEST_CASE(squeeze_follows_the_pressure) {
  const LawPoint law = law_with("pressure_exponent", {-1.0 / 3, 10.0 / 7});
  BOOST_CHECK(is_close(rub(law, 1).traction[1], 2.5));
}

BOOST_AUTO_TEST_CASE(pyramid_is_weakest_between_two_edges) {
  for (const double edges : {3, 4, 7}) {
    const LawPoint law = law_with("edges", {edges});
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
  const LawPoint layer({"compliance"}, {300, 1.5, 2});
  const double pressure = 300 * std::pow(0.04, 1.5) * (1 + 2 * 0.03 / 0.1);
  PointTrial state{{pressure, 0, 0}, {-0.04, 0, 0}, 0, 17};
  state.jump_before[0] = -0.01;
  state.duration = 0.1;
  BOOST_CHECK(is_close(layer(state).traction[0], pressure));
  for (const bool is_mean : {false, true}) {
    check_derivatives([&](PointTrial trial) {
      const LawPoint scaled({"compliance"},
                            {std::pow(trial.stiffness, 1.5), 1.5, 0.3 * trial.stiffness});
      trial.jump_before[0] = -0.2 / trial.stiffness;
      trial.is_mean = is_mean;
      return scaled(trial);
    });
  }
}

BOOST_AUTO_TEST_CASE(elastic_slip_derivatives_match_finite_differences) {
  check_derivatives([](const PointTrial& trial) {
    LawPoint point({"shear_stiffness"}, {0.7 * trial.stiffness});
    (&point["elastic_slip"])[1] = 0.1 / trial.stiffness;
    return point(trial);
  });
}

BOOST_AUTO_TEST_CASE(spring_derivatives_match_finite_differences) {
  check_derivatives(spring);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

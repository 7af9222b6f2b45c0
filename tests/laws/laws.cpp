#include "stickslip/laws/coulomb.h"
#include "stickslip/laws/tied.h"
#include "trials.h"

namespace stickslip::testing {
namespace {

double shear_size(const Vec3& vector) {
  return std::hypot(vector[1], vector[2]);
}

/// The sum of the violations of Coulomb's conditions, with jumps scaled to tractions.
double violation(const PointTrial& state) {
  const Vec3& traction = state.traction;
  const Vec3 jump = state.stiffness * state.jump;
  const double bound = state.friction * traction[0];
  const double work = traction[1] * jump[1] + traction[2] * jump[2];
  return std::abs(std::min(traction[0], jump[0])) + std::max(0.0, shear_size(traction) - bound) +
         std::abs(work + bound * shear_size(jump));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(coulomb_law)

BOOST_AUTO_TEST_CASE(derivatives_match_finite_differences) {
  check_derivatives(coulomb);
}

BOOST_AUTO_TEST_CASE(slip_makes_the_tangent_nonsymmetric) {
  const Response response = coulomb({{10, 0, 0}, {0, 4, -3}, 0.3, 2});
  BOOST_CHECK(response.status == ContactStatus::slip);
  BOOST_CHECK(is_near(norm(response.traction - Vec3{10, -2.4, 1.8}), 0, 1e-14));
  BOOST_CHECK(is_close(response.by_traction[1][0], -0.24));
  BOOST_CHECK_EQUAL(response.by_traction[0][1], 0);
}

BOOST_AUTO_TEST_CASE(cohesion_acts_only_while_closed) {
  PointTrial trial{{6, 0, 0}, {0, 40, 0}, 0.5, 2};
  trial.cohesion = 1;
  BOOST_CHECK(is_near(norm(coulomb(trial).traction - Vec3{6, -4, 0}), 0, 1e-14));
  trial.friction = 0;
  BOOST_CHECK(is_near(norm(coulomb(trial).traction - Vec3{6, -1, 0}), 0, 1e-14));
  trial.jump[0] = 4;
  BOOST_CHECK(coulomb(trial).status == ContactStatus::open);
  BOOST_CHECK_EQUAL(norm(coulomb(trial).traction), 0);
}

BOOST_AUTO_TEST_CASE(tractions_never_leave_the_cone) {
  Dice dice;
  for (int sample = 0; sample < samples; ++sample) {
    PointTrial trial = dice.trial();
    trial.tie = sample % 2 * 0.1;
    if (sample % 7 == 0) trial.friction = 0;
    const Vec3 traction = coulomb(trial).traction;
    BOOST_CHECK_GE(traction[0], 0);
    BOOST_CHECK_LE(shear_size(traction), trial.friction * traction[0] * (1 + 1e-14));
  }
}

BOOST_AUTO_TEST_CASE(coulomb_states_are_fixed_points_at_any_stiffness) {
  Dice dice;
  for (int sample = 0; sample < samples; ++sample) {
    const auto status = static_cast<ContactStatus>(sample % 3);
    const PointTrial state = dice.solution(status);
    const Response response = coulomb(state);
    BOOST_CHECK(response.status == status);
    BOOST_CHECK(is_near(norm(response.traction - state.traction), 0, 1e-13));
  }
}

// The return of any trial is a fixed point for the part of the jump that it left unanswered.
BOOST_AUTO_TEST_CASE(only_coulomb_states_are_fixed_points) {
  Dice dice;
  for (int sample = 0; sample < samples; ++sample) {
    const PointTrial trial = dice.trial();
    PointTrial fixed = trial;
    fixed.traction = coulomb(trial).traction;
    fixed.jump += (fixed.traction - trial.traction) / trial.stiffness;
    BOOST_CHECK(is_near(norm(coulomb(fixed).traction - fixed.traction), 0, 1e-13));
    BOOST_CHECK(is_near(violation(fixed), 0, 1e-13));
    BOOST_CHECK_GE(50 * norm(fixed.traction - trial.traction) + 1e-13, violation(trial));
  }
}

BOOST_AUTO_TEST_CASE(no_tangent_direction_is_special) {
  Dice dice;
  for (int sample = 0; sample < samples; ++sample) {
    const Vec3 first = dice.tangent();
    const Mat3 turn{{Vec3::axis(0), first, cross(Vec3::axis(0), first)}};
    PointTrial trial = dice.trial();
    const Vec3 traction = coulomb(trial).traction;
    trial.traction = turn * trial.traction;
    trial.jump = turn * trial.jump;
    BOOST_CHECK(is_near(norm(coulomb(trial).traction - turn * traction), 0, 1e-13));
  }
}

BOOST_AUTO_TEST_CASE(a_point_at_rest_is_closed_and_finite) {
  for (const double friction : {0.0, 0.3}) {
    const Response response = coulomb({{}, {1e-15, 0, 0}, friction, 1, 1e-12});
    BOOST_CHECK(response.status == (friction > 0 ? ContactStatus::stick : ContactStatus::slip));
    BOOST_CHECK_EQUAL(norm(response.traction), 0);
    BOOST_CHECK(is_close(norm(response.by_jump), friction > 0 ? std::sqrt(3) : 1));
  }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tied_law)

BOOST_AUTO_TEST_CASE(derivatives_match_finite_differences) {
  check_derivatives(tied);
}

BOOST_AUTO_TEST_CASE(any_traction_holds_but_no_jump_does) {
  Dice dice;
  for (int sample = 0; sample < samples; ++sample) {
    PointTrial trial = dice.trial();
    BOOST_CHECK_GT(norm(tied(trial).traction - trial.traction), 0);
    trial.jump = {};
    BOOST_CHECK_EQUAL(norm(tied(trial).traction - trial.traction), 0);
    BOOST_CHECK(tied(trial).status == ContactStatus::stick);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

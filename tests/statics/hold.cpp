#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "statics/problems.h"
#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

using Action = Escape::Contact::Action;

HoldProblem box(double friction, double height = 0.1) {
  HoldProblem problem = one_body();
  problem.contacts = {square_face("base", 0, 1, {0, 0, -height}, friction)};
  return problem;
}

/// Two fingers on the x axis.
HoldProblem pinch(HoldContact::Model model, double max_force) {
  HoldProblem problem = one_body();
  problem.bodies[1].role = HoldBody::Role::manipulator;
  for (const int side : {-1, 1})
    problem.contacts.push_back(
        {"finger", {0, 1}, {Vec3(side, 0, 0)}, Vec3(-side, 0, 0), 0.5, max_force, {}, model, 0.2});
  return problem;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(holding)

BOOST_AUTO_TEST_CASE(the_margin_of_a_flat_box_is_its_friction) {
  BOOST_TEST(is_close(hold(rigid_model(box(0.2))).margin, 0.2));
}

BOOST_AUTO_TEST_CASE(a_low_box_slides_and_a_tall_one_tips) {
  HoldProblem problem = box(0.5);
  problem.bodies[0].force = {0, 6, 0};
  const Escape sliding = hold(rigid_model(problem)).escape;
  BOOST_TEST((sliding.contacts.at(0).action == Action::slides));
  BOOST_TEST(is_near(norm(sliding.contacts[0].direction - Vec3::axis(1)), 0, 1e-3));
  BOOST_TEST(norm(sliding.bodies.at(0).rotation) == 0);

  problem.contacts = box(5, 2).contacts;
  const HoldReport tipping = hold(rigid_model(problem));
  BOOST_TEST(!tipping.min_friction_scale.has_value());
  BOOST_TEST((tipping.escape.contacts.at(0).action == Action::pivots));
  BOOST_TEST(is_near(norm(tipping.escape.contacts[0].direction + Vec3::axis(0)), 0, 1e-3));
}

BOOST_AUTO_TEST_CASE(a_body_that_touches_nothing_falls) {
  const HoldReport report = hold(rigid_model(one_body()));
  BOOST_TEST(!report.supported);
  BOOST_TEST(is_near(norm(report.escape.bodies.at(0).translation + Vec3::axis(2)), 0, 1e-9));
}

// Harmonic overhangs: block k from the top may stand out by 1/k of half a length.
BOOST_AUTO_TEST_CASE(a_stack_leans_as_far_as_the_harmonic_series) {
  for (const double share : {0.999, 1.001}) {
    const int blocks = 12;
    HoldProblem problem = one_body();
    problem.bodies.clear();
    double x = 0;
    for (int k = 0; k < blocks; ++k) {
      problem.bodies.push_back(
          {fmt::format("block{}", k), HoldBody::Role::free, 1, Vec3(x, 0, -k)});
      const double below = x - share / (k + 1);
      problem.contacts.push_back(square_face("joint", k, k + 1, {below, 0, -k - 0.5}, 0.6));
      x = below;
    }
    problem.bodies.push_back({"table", HoldBody::Role::fixed});
    const RigidModel model = rigid_model(problem);
    const HoldReport report = hold(model);
    BOOST_TEST(report.supported == (share < 1));
    if (report.supported)
      BOOST_TEST(
          is_close(resultant(model.contacts.back(), report.forces.back()).force[2], 10 * blocks));
  }
}

BOOST_AUTO_TEST_CASE(two_soft_fingers_close_the_forces_and_two_hard_ones_do_not) {
  const HoldReport hard = hold(rigid_model(pinch(HoldContact::Model::hard, HUGE_VAL)));
  BOOST_TEST((hard.supported && !hard.force_closure && !hard.environment_stable));
  BOOST_TEST(is_close(hard.manipulator_force.value_or(0), 10 / 0.5));
  BOOST_TEST(hard.min_friction_scale.value_or(1) == 0);
  BOOST_TEST(std::isinf(hard.margin));
  BOOST_TEST(hold(rigid_model(pinch(HoldContact::Model::soft, 1))).force_closure);
  BOOST_TEST(!hold(rigid_model(pinch(HoldContact::Model::frictionless, HUGE_VAL))).supported);
}

BOOST_AUTO_TEST_CASE(a_soft_finger_shares_its_friction_on_an_ellipse) {
  HoldProblem problem = pinch(HoldContact::Model::soft, HUGE_VAL);
  problem.edges = 64;
  problem.bodies[0].moment = {0.7, 0, 0};
  const double exact = std::hypot(10, 0.7 / (3 * pi / 16 * 0.2)) / 0.5;
  const double force = hold(rigid_model(problem)).manipulator_force.value_or(0);
  BOOST_TEST(force >= exact);
  BOOST_TEST(force <= exact / std::cos(pi / 64));
}

BOOST_AUTO_TEST_CASE(a_limit_on_the_normal_force_holds_a_part_of_the_load) {
  const HoldReport report = hold(rigid_model(pinch(HoldContact::Model::hard, 8)));
  BOOST_TEST(!report.supported);
  BOOST_TEST(is_close(report.held_fraction, 0.8));
  BOOST_TEST(is_close(report.min_friction_scale.value_or(0), 1.25));
}

BOOST_AUTO_TEST_CASE(a_finger_that_is_not_needed_leaves_the_body_environment_stable) {
  HoldProblem problem = box(0.5);
  problem.bodies.push_back({"finger", HoldBody::Role::manipulator});
  problem.contacts.push_back({"tip", {2, 0}, {{1, 0, 0}}, {1, 0, 0}, 1});
  const HoldReport report = hold(rigid_model(problem));
  BOOST_TEST(report.environment_stable);
  BOOST_TEST(report.manipulator_force.value_or(1) == 0);
}

BOOST_AUTO_TEST_CASE(friction_comes_from_the_contact_then_the_priority_then_the_larger) {
  HoldProblem problem = box(0.1);
  HoldContact& contact = problem.contacts[0];
  problem.bodies[0].friction = 0.3;
  problem.bodies[1].friction = 0.6;
  BOOST_TEST(pair_friction(problem, contact) == 0.1);
  contact.friction.reset();
  BOOST_TEST(pair_friction(problem, contact) == 0.6);
  problem.bodies[0].priority = 1;
  BOOST_TEST(pair_friction(problem, contact) == 0.3);
  problem.bodies[0].friction.reset();
  BOOST_TEST(pair_friction(problem, contact) == 0.6);
}

BOOST_AUTO_TEST_CASE(the_check_rejects_forces_out_of_balance_or_outside_a_cone) {
  RigidModel model = rigid_model(box(0.5));
  const auto admits = [&](const Vec3& first, const Vec3& last) {
    return are_admissible(model, {{{first}, {{2.5, 0, 0}}, {{2.5, 0, 0}}, {last}}});
  };
  BOOST_TEST(admits({2.5, 0, 0}, {2.5, 0, 0}));
  BOOST_TEST(!admits({2.6, 0, 0}, {2.6, 0, 0}));
  BOOST_TEST(admits({2.5, 0.8, 0.8}, {2.5, -0.8, -0.8}));  // along the diagonal between the two
  BOOST_TEST(!admits({2.5, 0.9, 0.9}, {2.5, -0.9, -0.9}));
  model.contacts[0].max_force = 9.9;
  BOOST_TEST(!admits({2.5, 0, 0}, {2.5, 0, 0}));
}

BOOST_AUTO_TEST_SUITE_END()

#include <algorithm>
#include <bitset>
#include <boost/test/unit_test.hpp>
#include <numeric>

#include "statics/problems.h"
#include "stickslip/core/span.h"
#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

using Wrench = std::array<double, 6>;

Wrench wrench_of(const Vec3& force, const Vec3& moment) {
  return {force[0], force[1], force[2], moment[0], moment[1], moment[2]};
}

Wrench load_of(const HoldProblem& problem) {
  const HoldBody& body = problem.bodies[0];
  return wrench_of(body.mass * (problem.gravity - body.acceleration) + body.force, body.moment);
}

/// Of a unit of normal force along each edge of each pyramid.
std::vector<Wrench> edge_wrenches(const HoldProblem& problem) {
  std::vector<Wrench> wrenches;
  for (const HoldContact& contact : problem.contacts) {
    const Vec3& n = contact.normal;
    const Vec3 direction = contact.direction.value_or(Vec3());
    const Vec3 first = normalized(direction - dot(direction, n) * n);
    for (int k = 0; k < problem.edges; ++k) {
      const double angle = 2 * pi * k / problem.edges;
      const Vec3 force = n + contact.friction.value_or(0) *
                                 (std::cos(angle) * first + std::sin(angle) * cross(n, first));
      wrenches.push_back(wrench_of(force, cross(contact.points[0], force)));
    }
  }
  return wrenches;
}

/// By Carathéodory's theorem six edges are enough if any are, so this tries every six. It is
/// infinite if none hold.
double least_normal_force(const HoldProblem& problem) {
  const std::vector<Wrench> edges = edge_wrenches(problem);
  const Wrench load = load_of(problem);
  double least = HUGE_VAL;
  Dense matrix(6, 6);
  for (unsigned chosen = 0; chosen < 1U << edges.size(); ++chosen) {
    if (std::bitset<32>(chosen).count() != 6) continue;
    for (int k = 0, column = 0; column < 6; ++k) {
      if ((chosen >> k & 1U) != 0) std::copy_n(edges[k].data(), 6, matrix.column(column++));
    }
    Wrench pulls = load;
    if (!solve_in_place(matrix, pulls.data()) || *std::max_element(pulls.begin(), pulls.end()) > 0)
      continue;
    const double sum = -std::accumulate(pulls.begin(), pulls.end(), 0.0);
    if (sum < 1e9) least = std::min(least, sum);  // more comes only from a singular six
  }
  return least;
}

double work(const Wrench& wrench, const Escape::Body& motion) {
  const Wrench twist = wrench_of(motion.translation, motion.rotation);
  return std::inner_product(wrench.begin(), wrench.end(), twist.begin(), 0.0);
}

HoldProblem with_friction_times(HoldProblem problem, double scale) {
  for (HoldContact& contact : problem.contacts)
    contact.friction = scale * contact.friction.value_or(0);
  return problem;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(random_problems)

BOOST_AUTO_TEST_CASE(verdict_and_force_agree_with_an_enumeration) {
  int held = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const HoldProblem problem = random_problem(seed);
    const double expected = least_normal_force(problem);
    const std::optional<ContactForces> forces = holding_forces(rigid_model(problem));
    BOOST_TEST(forces.has_value() == std::isfinite(expected));
    if (!forces) continue;
    ++held;
    double sum = 0;
    for (const auto& points : *forces) sum += points[0].force[0];
    BOOST_TEST(is_close(sum, expected, 1e-7));
  }
  BOOST_TEST_MESSAGE(held << " of 200 are held");
  BOOST_TEST((held > 50 && held < 150));
}

BOOST_AUTO_TEST_CASE(the_loads_drive_the_escape_and_no_contact_force_resists_it) {
  int escapes = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const HoldProblem problem = random_problem(seed);
    const HoldReport report = hold(rigid_model(problem));
    if (report.supported) continue;
    ++escapes;
    BOOST_TEST(work(load_of(problem), report.escape.bodies.at(0)) > 0);
    for (const Wrench& edge : edge_wrenches(problem))
      BOOST_TEST(work(edge, report.escape.bodies.at(0)) > -3e-3);  // slow parts are rounded off
  }
  BOOST_TEST(escapes > 50);
}

BOOST_AUTO_TEST_CASE(the_least_friction_is_where_the_verdict_turns_and_the_margin_vanishes) {
  int boundaries = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    const HoldProblem problem = random_problem(seed);
    const double scale = min_friction_scale(rigid_model(problem)).value_or(0);
    if (scale == 0) continue;
    ++boundaries;
    BOOST_TEST(std::isinf(least_normal_force(with_friction_times(problem, 0.9999 * scale))));
    const HoldReport report = hold(rigid_model(with_friction_times(problem, (1 + 1e-7) * scale)));
    BOOST_TEST(report.supported);
    BOOST_TEST((report.margin < 1e-5 || report.force_closure));
  }
  BOOST_TEST(boundaries > 30);
}

BOOST_AUTO_TEST_CASE(units_and_the_place_of_the_origin_do_not_matter) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    HoldProblem problem = random_problem(seed);
    const HoldReport first = hold(rigid_model(problem));
    const double length = seed % 2 == 0 ? 1e-6 : 1e5;
    const double force = seed % 4 < 2 ? 1e-12 : 1e9;
    HoldBody& body = problem.bodies[0];
    body.centre = length * Vec3{100, -200, 300};
    body.mass *= force;
    body.force = force * body.force;
    body.moment = force * length * body.moment;
    for (HoldContact& contact : problem.contacts)
      contact.points[0] = body.centre + length * contact.points[0];
    const HoldReport second = hold(rigid_model(problem));
    BOOST_TEST(second.supported == first.supported);
    BOOST_TEST(is_near(std::atan(second.margin), std::atan(first.margin), 1e-7));
    BOOST_TEST(is_close(second.min_friction_scale.value_or(-1),
                        first.min_friction_scale.value_or(-1), 1e-6));
  }
}

BOOST_AUTO_TEST_SUITE_END()

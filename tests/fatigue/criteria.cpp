#include "stickslip/fatigue/criteria.h"

#include <map>
#include <random>

#include "stickslip/core/invariants.h"
#include "stickslip/fatigue/rainflow.h"
#include "stickslip/materials/elasticity.h"
#include "support/near.h"

namespace stickslip::testing {
namespace {

using Criterion = FatigueLaw::Criterion;

constexpr double young = 200e3;
constexpr double poisson = 0.3;

StressCycle elastic(const std::vector<Symmetric>& stresses) {
  StressCycle cycle{stresses, {}, young, poisson};
  for (const Symmetric& stress : stresses)
    cycle.strains.push_back(
        1 / young *
        ((1 + poisson) * stress - 3 * poisson * mean_stress(stress) * Symmetric{1, 1, 1}));
  return cycle;
}

Symmetric along(const Vec3& way, double stress) {
  Symmetric tensor;
  for (int c = 0; c < 6; ++c) tensor[c] = stress * way[index_pairs[c][0]] * way[index_pairs[c][1]];
  return tensor;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(criteria)

BOOST_AUTO_TEST_CASE(a_bar_in_any_direction_has_the_closed_forms) {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  for (int trial = 0; trial < 30; ++trial) {
    const Vec3 way = normalized(Vec3{normal(random), normal(random), normal(random)});
    const StressCycle cycle = elastic({along(way, 300), along(way, 50), along(way, -100)});
    const Judgement swt = judge({Criterion::swt}, cycle);
    BOOST_CHECK(is_close(swt.value, 300 * 200 / young, 1e-4));
    BOOST_CHECK(is_near(std::abs(dot(swt.plane, way)), 1, 1e-4));
    BOOST_CHECK(is_close(judge({Criterion::findley, 0.3}, cycle).value,
                         (std::hypot(200, 0.3 * 300) + 0.3 * 300) / 2, 1e-4));
    BOOST_CHECK(
        is_close(judge({Criterion::fatemi_socie}, cycle).value, (1 + poisson) * 200 / young, 1e-4));
    BOOST_CHECK(
        is_close(judge({Criterion::crossland, 0.2}, cycle).value, 200 / std::sqrt(3.0) + 20));
    BOOST_CHECK(is_close(judge({Criterion::dang_van, 0.2}, cycle).value, 100 + 20, 1e-6));
  }
}

BOOST_AUTO_TEST_CASE(a_mean_shear_does_no_harm) {
  const StressCycle cycle = elastic({{0, 0, 0, 150}, {0, 0, 0, -50}});
  for (const Criterion criterion : {Criterion::crossland, Criterion::dang_van})
    BOOST_CHECK(is_close(judge({criterion, 0.3}, cycle).value, 100, 1e-6));
}

BOOST_AUTO_TEST_CASE(dang_van_centres_a_triangle) {
  std::vector<Symmetric> corners;
  for (const double angle : {0.0, 2 * pi / 3, 4 * pi / 3})
    corners.push_back({0, 0, 0, 40 + 100 * std::cos(angle), 0, 100 * std::sin(angle)});
  BOOST_CHECK(is_close(judge({Criterion::dang_van}, elastic(corners)).value, 100, 5e-3));
}

BOOST_AUTO_TEST_CASE(a_cycle_within_a_cycle_adds_its_damage) {
  const FatigueLaw law{Criterion::crossland, 0, {{{100, 1e4}}, {{10, 1e7}}}};
  const StressCycle cycle =
      elastic({{0, 0, 0, 20}, {0, 0, 0, -100}, {0, 0, 0, 100}, {0, 0, 0, -80}});
  BOOST_CHECK(is_close(judge(law, cycle).damage, 1e-4 * (1 + std::pow(0.5, 3))));
}

BOOST_AUTO_TEST_CASE(a_curve_is_straight_in_its_logarithms_and_may_end_level) {
  const FatigueLaw law{Criterion::findley, 0, {{{400, 1e4}}, {{100, 1e6}}, {{100, 1e7}}}};
  BOOST_CHECK(is_close(law.life(200, young, poisson), 1e5));
  BOOST_CHECK(is_close(law.life(800, young, poisson), 1e3));
  BOOST_CHECK(std::isinf(law.life(99, young, poisson)));
}

BOOST_AUTO_TEST_CASE(strain_life_gives_back_the_cycles_of_a_reversed_test) {
  const FatigueLaw law{Criterion::swt, 0, {}, StrainLife{900, -0.09, 0.3, -0.5}};
  for (const double cycles : {10.0, 1e4, 1e9}) {
    const double stress = 900 * std::pow(2 * cycles, -0.09);
    const double strain = stress / young + 0.3 * std::pow(2 * cycles, -0.5);
    BOOST_CHECK(is_close(law.life(stress * strain, young, poisson), cycles));
  }
}

// The example of ASTM E1049.
BOOST_AUTO_TEST_CASE(rainflow_counts_the_standard_series) {
  std::map<double, double> counts;
  for (const CountedCycle& cycle : rainflow({-2, 0, 1, 1, -3, 5, -1, 3, -4, 4, -2}))
    counts[cycle.range] += cycle.count;
  BOOST_CHECK((counts == std::map<double, double>{{3, 0.5}, {4, 1.5}, {6, 0.5}, {8, 1}, {9, 0.5}}));
}

BOOST_AUTO_TEST_CASE(principal_values_are_those_of_the_axes) {
  const Mat3 axes = frame_from(normalized(Vec3{1, 2, 3}));
  for (const Vec3& values : {Vec3{5, 1, -2}, Vec3{3, 3, -1}, Vec3{2, 2, 2}}) {
    const Symmetric tensor =
        along(axes[0], values[1]) + along(axes[1], values[2]) + along(axes[2], values[0]);
    BOOST_CHECK(is_near(norm(principal_values(tensor) - values), 0, 1e-6));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

// Thermal strain, and material axes that vary in place.

#include <fmt/format.h>

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

const std::string rollers = R"(
  support = [{on = 'pad_xmin', x = 0}, {on = 'pad_ymin', y = 0}`, {on = 'pad_zmin', z = 0}`,
             {name = 'top', on = 'pad_ymax', y = 0}]
  probe = [{name = 'p', at = [1, 1`, 1`]}]
)";

}  // namespace

BOOST_AUTO_TEST_SUITE(temperatures)

BOOST_AUTO_TEST_CASE(a_held_bar_is_compressed, *label("parallel")) {
  for_each({{"plane_stress", Shape::quad4}, {"axisymmetric", Shape::tri6}, {"3d", Shape::hex8}},
           [](Specimen& model) {
             model.add_box("pad", {2, 2, 1}, {0, 0}, {1, 1});
             const Record record = model.on_path("condensed").solve(rollers + R"(
      material = {young = 1000, poisson = 0.3, expansion = 1e-5}
      temperature = [{name = 'heat', value = 100}]
      step = [{}, {set.heat.value = -50}])");
             BOOST_CHECK(is_near(record.stages[0].stress_error({0, -1}), 0, 1e-9));
             BOOST_CHECK(is_close(record["p.syy"], 0.5, 1e-9));
             BOOST_CHECK(is_close(record["p.ux"], -1.3 * 5e-4, 1e-9));
             BOOST_CHECK(is_close(record["top.fy"], 0.5 * model.area(0, 1), 1e-9));
             BOOST_CHECK(is_close(record["energy.elastic"], 0.25 / 2000 * model.area(0, 1), 1e-9));
           });
}

BOOST_AUTO_TEST_CASE(a_linear_temperature_bends_a_free_body_without_stress) {
  for_each({{"plane_stress", Shape::quad4},
            {"plane_stress", Shape::tri6},
            {"3d", Shape::hex8},
            {"3d", Shape::tet10}},
           [](Specimen& model) {
             model.add_box("pad", {3, 1, 1}, {0, 0}, {3, 1});
             const Record record = model.run(R"(
      material = {young = 1000, poisson = 0.3, expansion = 1e-5}
      temperature = [{value = '100 * y'}])");
             BOOST_REQUIRE_MESSAGE(record.outcome.status == Status::converged,
                                   record.outcome.message);
             BOOST_CHECK(is_near(record.last().stress_error(Symmetric{}), 0, 1e-8));
           });
}

BOOST_AUTO_TEST_CASE(free_bodies_grow_without_stress_in_finite_kinematics) {
  for (const auto& [keys, stretch] :
       {std::pair{"young = 9, poisson = 0.3", std::exp(0.1)},
        {"young = 9, poisson = 0.3, yield = 0.1", std::exp(0.1)},
        {"law = 'neo_hookean', young = 9, poisson = 0.49", std::exp(0.1)}}) {
    Specimen model("3d", Shape::hex8);
    model.add_box("pad", {2, 1, 1}, {0, 0}, {1, 1});
    const Record record = model.run(fmt::format(R"(model.kinematics = 'finite'
      material = {{{}, expansion = 1e-3}}
      temperature = [{{value = 100}}]
      support = [{{on = 'pad_xmin', x = 0}}, {{on = 'pad_ymin', y = 0}}, {{on = 'pad_zmin', z = 0}}]
      probe = [{{name = 'p', at = [1, 1, 1]}}])",
                                                keys));
    BOOST_REQUIRE_MESSAGE(record.outcome.status == Status::converged, record.outcome.message);
    BOOST_CHECK(is_close(1 + record["p.ux"], stretch, 1e-5));
    BOOST_CHECK(is_near(record.last().stress_error(Symmetric{}), 0, 1e-8));
  }
}

BOOST_AUTO_TEST_CASE(a_bar_that_has_yielded_hot_is_in_tension_when_cold, *label("parallel")) {
  Specimen model("3d", Shape::hex8);
  model.add_box("pad", {2, 2, 1}, {0, 0}, {1, 1});
  const Record record = model.solve(rollers + R"(
    material = {young = 1000, poisson = 0.3, expansion = 1e-5, yield = 1}
    temperature = [{name = 'heat', value = 160}]
    step = [{increments = 8}, {increments = 2, set.heat.value = 0}])");
  BOOST_CHECK(is_near(record.last().stress_error({0, 0.6}), 0, 1e-8));
  BOOST_CHECK(is_close(record["energy.external"], (6e-4 + 0.36 / 2000) * depth, 1e-8));
}

BOOST_AUTO_TEST_CASE(survives_stops, *label("parallel")) {
  for (const char* keys : {"", ", yield = 0.7"}) {
    for_each({{"plane_strain", Shape::tri6}, {"3d", Shape::hex8}}, [&](Specimen& model) {
      model.add_box("pad", {3, 2, 1}, {0, 0}, {2, 1});
      check_relay(
          model, {fmt::format(
                      "material = {{young = 1000, poisson = 0.3, density = 1, expansion = 1e-5{}}}",
                      keys) +
                  R"toml(
        support = [{name = 'top', on = 'pad_ymax', x = 0, y = -0.0002`, z = 0`}]
        rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
        contact = [{between = ['pad_ymin', 'floor'], friction = 0.3}]
        temperature = [{name = 'heat', value = '30 + 20 * x'}]
        step = [{increments = 3}, {increments = 3, set.heat.value = '50 * y * t'},
                {kind = 'dynamic', duration = 0.1, increments = 3, ramp = true, set.heat.value = 90}])toml"});
    });
  }
}

// With no Poisson's ratios, u = r^k or r^-k where k² is the hoop modulus over the radial one.
BOOST_AUTO_TEST_CASE(a_wound_tube_has_its_axes_round_it, *label("parallel")) {
  Specimen model("plane_stress", Shape::quad9);
  model.add_quarter_ring("tube", {8, 8, 1}, 1, 2);
  const Record record = model.solve(R"(
    material = {young = [4000, 1000, 1000], poisson = [0, 0, 0], shear = [500, 500, 500], axes = [['-y', 'x'], ['x', 'y']], expansion = [1e-5, 2e-5, 0]}
    support = [{on = 'tube_ymin', y = 0}, {on = 'tube_ymax', x = 0}]
    load = [{name = 'inside', on = 'tube_xmin', pressure = 1}]
    temperature = [{name = 'heat'}]
    probe = [{name = 'p', at = [1.2, 1.6]}]
    step = [{}, {set.inside.pressure = 0, set.heat.value = 100}])");
  BOOST_CHECK(is_close(record.stages[0]["p.ux"], 0.6 * 8 / 30000, 1e-3));
  // The heat adds c r with c = (k² α_hoop - α_radial) T / (k² - 1), and the radial stress is zero
  // at both faces.
  const double c = 2e-3 / 3;
  const double lack = (2e-3 - c) / 2;
  BOOST_CHECK(is_close(record["p.uy"], 0.8 * (2 * c + lack * (4 * 7.0 / 15 - 8.0 / 15 / 4)), 1e-3));
}

BOOST_AUTO_TEST_CASE(bad_tables_are_refused) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("pad", {2, 2, 1}, {0, 0}, {1, 1});
  BOOST_CHECK(mentions(model.refusal("temperature = [{value = 1}]"),
                       "no material there has an \"expansion\""));
  const std::string metal = "material = {young = 9, poisson = 0.3, expansion = 1e-5}\n";
  BOOST_CHECK(mentions(model.refusal(metal + "temperature = [{on = 'pad'}, {on = 'pad'}]"),
                       "Give each cell one"));
  BOOST_CHECK(mentions(model.refusal("material = {young = [3, 2, 1], poisson = [0, 0, 0], shear = "
                                     "[1, 1, 1], axes = [['x', 'y'], [1, 0]]}"),
                       "at right angles"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

// The default kinematics: small while that is accurate, and finite from there on.

#include <fmt/format.h>

#include <algorithm>

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

const Specimens first_order{{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}};

/// Checks that a column is within a part of its peak of that in finite kinematics, in each row.
void check_rows(const Record& automatic, const Record& finite, const std::string& column,
                double tolerance) {
  BOOST_TEST_INFO_SCOPE(column);
  BOOST_REQUIRE(automatic.rows.size() == finite.rows.size());
  double peak = 0;
  for (const HistoryRow& row : finite.rows) peak = std::max(peak, std::abs(row[column]));
  for (int i = 0; i < count(finite.rows); ++i)
    BOOST_CHECK(is_near(automatic.rows[i][column], finite.rows[i][column], tolerance * peak));
}

std::array<Record, 2> both_ways(const Specimen& model, const std::string& text) {
  return {model.solve("model.kinematics = 'auto'\n" + text),
          model.solve("model.kinematics = 'finite'\n" + text)};
}

const std::string stack = R"(
  support = [{name = 'floor', on = 'base_ymin', x = 0, y = 0`, z = 0`}]
  contact = [{name = 'c', between = ['block_ymin', 'base_ymax'], friction = 0.3}])";

}  // namespace

BOOST_AUTO_TEST_SUITE(automatic_kinematics)

BOOST_AUTO_TEST_CASE(block_slides_off_a_table_at_the_friction_angle, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("block", {4, 1, 1}, {0, 0}, {4, 1});
    const Record record = model.run(R"(model.kinematics = 'auto'
      load = [{gravity = [0, -1`, 0`]}]
      rigid = [{name = 'table', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
      contact = [{between = ['block_ymin', 'table'], friction = 0.3}]
      step = [{name = 'rest'}, {name = 'tilt', set.table.rz = 0.7}])");
    BOOST_REQUIRE(record.outcome.limit.has_value());
    BOOST_CHECK(is_close(0.7 * record.outcome.limit->fraction, std::atan(0.3), 3e-3));
  });
}

// Bisshopp and Drucker (1945), as tabulated by Mattiasson (1981).
BOOST_AUTO_TEST_CASE(cantilever_follows_the_elastica, *label("parallel")) {
  for_each({{"plane_stress", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    model.add_box("beam", {25, 1, 1}, {0, 0}, {50, 1});
    const Record record = model.solve(R"(model.kinematics = 'auto'
      support = [{on = 'beam_xmin', x = 0, y = 0`, z = 0`}]
      load = [{on = 'beam_xmax', force = [0, '-3 * young * depth / 12 / 50^2'`, 0`]}]
      probe = [{name = 'tip', at = [50, 0.5`, 0`]}])");
    BOOST_CHECK(is_close(record["tip.uy"], -50 * 0.60325, 0.01));
    BOOST_CHECK(is_close(record["tip.ux"], -50 * 0.25442, 0.01));
  });
}

// About its corner, θ'' = 3 (a (h cos θ + b sin θ) - g (b cos θ - h sin θ)) / (2 (b² + h²)). For
// small angles that is θ'' = c + p² θ, and small kinematics has no second term.
BOOST_AUTO_TEST_CASE(block_topples_ever_faster, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("block", {1, 4, 1}, {0, 0}, {1, 4});
    model.parameters["young"] = 1e9;
    const Record record = model.solve(R"(model.kinematics = 'auto'
      rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
      contact = [{between = ['block_ymin', 'floor'], friction = 0.9}]
      load = [{name = 'w', gravity = [0, -1`, 0`]}]
      probe = [{name = 'top', at = [1, 4`, 0`]}]
      step = [{name = 'rest'},
              {kind = 'dynamic', duration = 4, increments = 50, set.w.gravity = [0.252, -1`, 0`]}])");
    const double c = 1.5 * (0.252 * 4 - 1) / 17;
    const double p = std::sqrt(1.5 * (0.252 + 4) / 17);
    BOOST_CHECK(is_close(record["top.ux"], 4 * c / (p * p) * (std::cosh(4 * p) - 1), 0.015));
  });
}

// A bar of length 4 and width 1 on a pin at one end has ω² = 2 g / (16/3 + 1/12).
BOOST_AUTO_TEST_CASE(pendulum_swings_back_at_any_amplitude) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("bar", {1, 4, 1}, {-0.5, -4}, {0.5, 0});
  model.parameters["young"] = 1e9;
  model.parameters["half_period"] = std::acos(-1.0) / std::sqrt(2 / (16.0 / 3 + 1.0 / 12));
  const Record record = model.solve(R"(model.kinematics = 'auto'
    rigid = [{on = 'bar_ymax', at = [0, 0], rz = 'free'}]
    load = [{gravity = [1e-4, -1]}]
    probe = [{name = 'tip', at = [0, -4]}]
    step = [{kind = 'dynamic', duration = 'half_period', increments = 50}])");
  BOOST_CHECK(is_close(record["tip.ux"], 2 * 4 * 1e-4, 0.01));
}

BOOST_AUTO_TEST_CASE(stays_small_where_that_is_accurate, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("base", {4, 2, 1}, {-1, -1}, {3, 0});
    model.add_box("block", {3, 2, 1}, {0, 0}, {2, 1});
    const Record record = model.solve("model.kinematics = 'auto'" + stack + R"(
      rigid = [{name = 'grip', on = 'block_ymax', fy = '-1e-3 * young * depth'}]
      step = [{}, {set.grip.x = 0.01, set.grip.rz = 2e-4}])");
    BOOST_CHECK(!record.outcome.finite_from);
    BOOST_CHECK(record.outcome.linear_solver == "condensed");
  });
}

// Its rotation stays below 0.001, so only the second-order solve can tell.
BOOST_AUTO_TEST_CASE(clamped_strip_stiffens_as_a_membrane, *label("parallel")) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("strip", {40, 1, 1}, {0, 0}, {1000, 1});
  const std::string text = R"(
    support = [{name = 'left', on = 'strip_xmin', x = 0, y = 0}, {name = 'right', on = 'strip_xmax', x = 0, y = 0.5}]
    step = [{increments = 20}])";
  const auto [automatic, finite] = both_ways(model, text);
  check_rows(automatic, finite, "right.fy", 0.01);
  // The cubic of small deflections is longer than its chord by 0.6 w² / L.
  BOOST_CHECK(is_close(automatic["right.fx"], steel_modulus * depth * 0.6 * 0.25e-6, 0.01));
}

// Below its critical load a column bends 1 / (1 - P / Pcr) times as far, to 1 %.
BOOST_AUTO_TEST_CASE(axial_load_softens_a_column) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("column", {20, 1, 1}, {0, 0}, {100, 1});
  model.parameters["critical"] = pi * pi * steel_modulus * depth / 12 / (4 * 100 * 100);
  const Record record = model.solve(R"(model.kinematics = 'auto'
    support = [{on = 'column_xmin', x = 0, y = 0}]
    load = [{on = 'column_xmax', force = ['-critical / 2', 'critical * 1e-4']}]
    probe = [{name = 'tip', at = [100, 0.5]}])");
  BOOST_CHECK(is_close(record["tip.uy"], 2 * 1e-4 * 100 * pi * pi / 12, 0.015));
}

BOOST_AUTO_TEST_CASE(sliding_keeps_its_history_through_the_change, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("base", {8, 1, 1}, {-1, -1}, {7, 0});
    model.add_box("block", {3, 1, 1}, {0, 0}, {2, 1});
    const auto [automatic, finite] = both_ways(model, stack + R"(
      load = [{name = 'press', on = 'block_ymax', pressure = '1e-4 * young'}]
      rigid = [{name = 'grip', on = 'block_xmin', fy = 0}]
      step = [{increments = 1}, {increments = 2, set.grip.x = 0.06}, 
              {increments = 6, set.grip.x = 3, set.press.pressure = '2e-4 * young'}])");
    BOOST_TEST(automatic.outcome.finite_from.value_or(0) == 2.0);
    for (const char* column :
         {"c.fx", "c.dissipation", "c.max_slip", "floor.mz", "press.fy", "energy.external"})
      check_rows(automatic, finite, column, 0.01);
    BOOST_CHECK(automatic.warnings().find("slid") == std::string::npos);
  });
}

// Small kinematics stretches a body that turns. If that were carried over, it would ring.
BOOST_AUTO_TEST_CASE(spinning_body_passes_into_finite_kinematics_quietly, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("bar", {4, 1, 1}, {-2, -0.5}, {2, 0.5});
    const auto [automatic, finite] = both_ways(model, R"toml(
      initial = [{velocity = ['-y', 'x'`, 0`]}]
      probe = [{name = 'end', at = [2, 0`, 0`]}]
      step = [{kind = 'dynamic', duration = 0.016, increments = 4}, {kind = 'dynamic', duration = 1, increments = 10}])toml");
    BOOST_CHECK(automatic.outcome.finite_from > 0.0);
    for (const char* column : {"end.ux", "end.uy", "energy.kinetic"})
      check_rows(automatic, finite, column, 0.01);
    BOOST_CHECK(automatic["energy.elastic"] < 1e-3 * automatic["energy.kinetic"]);
  });
}

BOOST_AUTO_TEST_CASE(ring_spins_freely_on_a_round_support, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_quarter_ring("ring", {2, 6, 1}, 5, 10);
    const Record record = model.solve(R"(model.kinematics = 'auto'
      support = [{on = 'ring_xmax', normal = 0}]
      rigid = [{name = 'hub', on = 'ring_xmin', at = [0, 0`, 0`]}]
      step = [{set.hub.rz = 0.01}, {increments = 4, set.hub.rz = 1}])");
    BOOST_CHECK(record.outcome.finite_from == 1.0);
    BOOST_CHECK(is_near(record.last().stress_error(Symmetric{}), 0, 1e-4));
  });
}

BOOST_AUTO_TEST_CASE(gap_still_replaces_the_meshed_one) {
  for (const double meshed : {0.2, -0.1}) {
    Specimen model("plane_strain", Shape::quad4);
    model.add_box("base", {4, 1, 1}, {0, -1}, {4, 0});
    model.add_box("block", {3, 1, 1}, {0, meshed}, {4, meshed + 1});
    const auto [automatic, finite] = both_ways(model, R"(
      support = [{on = 'base_ymin', x = 0, y = 0}, {name = 'lid', on = 'block_ymax', x = 0, y = -0.01}]
      contact = [{name = 'c', between = ['block_ymin', 'base_ymax'], gap = 0.03}]
      step = [{increments = 1}, {increments = 8, set.lid.y = -0.07}])");
    BOOST_CHECK(automatic.outcome.finite_from > 1.0);
    BOOST_CHECK(is_close(automatic["c.normal_force"],
                         -steel_modulus * std::log(0.98) / 0.98 * 4 * depth, 1e-3));
    check_rows(automatic, finite, "lid.fy", 0.01);
  }
}

// Without friction two like leaves share the load, so each is Mattiasson's cantilever. They barely
// slide as the run becomes finite, and by more than half a cell in the end.
BOOST_AUTO_TEST_CASE(leaves_that_bend_keep_their_pairs_until_they_slide, *label("parallel")) {
  for_each({{"plane_stress", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    model.add_box("low", {40, 1, 1}, {0, -0.5}, {20, 0});
    model.add_box("top", {40, 1, 1}, {0, 0}, {20, 0.5});
    const std::string leaves = R"(model.kinematics = 'auto'
      support = [{on = 'low_xmin', x = 0, y = 0`, z = 0`}, {on = 'top_xmin', x = 0, y = 0`, z = 0`}]
      contact = [{name = 'c', between = ['top_ymin', 'low_ymax']}]
      load = [{name = 'w', on = 'top_xmax', force = [0, 0`, 0`]}]
      probe = [{name = 'tip', at = [20, 0.25`, 0`]}]
      step = [{name = 'bend', increments = 4, set.w.force = [0, '-0.2 * 2 * young * depth / 96 / 20^2'`, 0`]})";
    const std::string further =
        R"(, {name = 'more', increments = 8, set.w.force = [0, '-2 * young * depth / 96 / 20^2'`, 0`]})";
    const Record slight = model.solve(leaves + "]");
    BOOST_CHECK(slight.outcome.finite_from.has_value());
    BOOST_CHECK(is_close(slight["tip.uy"], -20 * 0.06636, 0.01));
    const Record far = model.is_3d() ? model.solve(leaves + further + "]")
                                     : check_relay(model, {leaves + further + "]"});
    BOOST_CHECK(is_close(far["tip.uy"], -20 * 0.30172, 0.02));
  });
}

// The grip is first loaded and then moved, so its reaction changes hands as the pairs are given up.
BOOST_AUTO_TEST_CASE(a_grip_goes_on_working_as_kept_pairs_start_to_slide, *label("parallel")) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("low", {40, 1, 1}, {0, -0.5}, {20, 0});
  model.add_box("top", {40, 1, 1}, {10, 0}, {30, 0.5});
  const auto [automatic, finite] = both_ways(model, R"(
    support = [{on = 'low_xmin', x = 0, y = 0}]
    contact = [{name = 'c', between = ['top_ymin', 'low_ymax'], friction = 0.3}]
    load = [{on = 'top_ymax', pressure = 'exp(-(x - 15)^2 / 4) * 20'},
            {on = 'low_ymin', pressure = 'exp(-(x - 15)^2 / 4) * 20'}]
    rigid = [{name = 'grip', on = 'top_xmax', fx = 0, y = 0, rz = 0}]
    step = [{increments = 1}, {increments = 4, set.grip.fx = '15 * depth'}, {increments = 10, set.grip.x = 0.3}])");
  BOOST_REQUIRE(automatic.outcome.finite_from.has_value());
  check_rows(automatic, finite, "energy.external", 0.01);
}

BOOST_AUTO_TEST_CASE(the_dropped_increment_leads_the_way_for_kept_pairs, *label("parallel")) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("low", {80, 2, 1}, {0, -0.5}, {20, 0});
  model.add_box("top", {80, 2, 1}, {10, 0}, {30, 0.5});
  const std::string lap = R"(
    support = [{name = 'root', on = 'low_xmin', x = 0, y = 0}]
    contact = [{name = 'c', between = ['top_ymin', 'low_ymax'], friction = 0.3}]
    load = [{on = 'top_ymax', pressure = 'exp(-(x - 15)^2 / 4) * 50'},
            {on = 'low_ymin', pressure = 'exp(-(x - 15)^2 / 4) * 50'}]
    rigid = [{name = 'grip', on = 'top_xmax', fx = '35 * depth', y = 0, rz = 0}]
    step = [{increments = 1}])";
  const auto [automatic, finite] = both_ways(model, lap);
  BOOST_REQUIRE(automatic.outcome.finite_from.has_value());
  check_rows(automatic, finite, "root.mz", 0.01);
  const long dropped = model.solve("model.kinematics = 'small'\n" + lap).outcome.newton_iterations;
  BOOST_TEST(automatic.outcome.newton_iterations - dropped <= finite.outcome.newton_iterations / 2);
}

// The lap's ends lie on lines of the other mesh, and creep across them. A contact that slides has
// points on all of a side.
BOOST_AUTO_TEST_CASE(an_edge_on_a_line_of_the_mesh_keeps_its_pairs, *label("parallel")) {
  Specimen model("plane_stress", Shape::quad8);
  model.add_box("low", {40, 1, 1}, {0, -0.5}, {20, 0});
  model.add_box("top", {40, 1, 1}, {10, 0}, {30, 0.5});
  const auto [automatic, finite] = both_ways(model, R"(
    support = [{name = 'root', on = 'low_xmin', x = 0, y = 0}]
    contact = [{name = 'c', between = ['top_ymin', 'low_ymax'], friction = 0.3}]
    load = [{on = 'top_ymax', pressure = 'x > 10 && x < 20 ? 20 : 0'},
            {on = 'low_ymin', pressure = 'x > 10 && x < 20 ? 20 : 0'}]
    rigid = [{name = 'grip', on = 'top_xmax', fx = 0, y = 0, rz = 0}]
    step = [{increments = 1}, {increments = 2, set.grip.fx = '-10 * depth'}])");
  BOOST_REQUIRE(automatic.outcome.finite_from.has_value());
  check_rows(automatic, finite, "root.mz", 0.01);
  BOOST_TEST(count(automatic.last().points()) == 2 * 20 + 1);
}

// The beam has turned, and drawn back by a cell, when it comes down on the corner of the stop.
BOOST_AUTO_TEST_CASE(kept_pairs_miss_no_touch, *label("parallel")) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("beam", {40, 1, 1}, {0, 0}, {20, 0.5});
  model.add_box("stop", {8, 2, 1}, {16, -5}, {18, -4});
  const auto [automatic, finite] = both_ways(model, R"(
    support = [{on = 'beam_xmin', x = 0, y = 0}, {name = 'floor', on = 'stop_ymin', x = 0, y = 0}]
    contact = [{name = 'c', between = ['beam', 'stop']}]
    load = [{on = 'beam_xmax', force = [0, '-2 * young * depth / 96 / 20^2']}]
    step = [{increments = 10}])");
  BOOST_TEST(finite["floor.fy"] > 0);
  check_rows(automatic, finite, "floor.fy", 0.01);
}

BOOST_AUTO_TEST_CASE(resumes_before_and_after_the_change, *label("parallel")) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("base", {6, 1, 1}, {-1, -1}, {5, 0});
  model.add_box("block", {3, 1, 1}, {0, 0}, {2, 1});
  const Record record = check_relay(model, {"model.kinematics = 'auto'" + stack + R"toml(
    load = [{name = 'press', on = 'block_ymax', pressure = '1e-4 * young * (1 + x / 5)'}]
    rigid = [{name = 'grip', on = 'block_xmin', fy = 0}]
    step = [{increments = 1}, {increments = 6, set.grip.x = 0.3, set.press.pressure = '2e-4 * young'}])toml"});
  BOOST_CHECK(record.outcome.finite_from > 1.0);
}

BOOST_AUTO_TEST_CASE(small_stays_small_and_says_when_it_has_slid_too_far) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("base", {8, 1, 1}, {-1, -1}, {7, 0});
  model.add_box("block", {3, 1, 1}, {0, 0}, {2, 1});
  const Record record = model.solve("model.kinematics = 'small'" + stack + R"(
    rigid = [{name = 'grip', on = 'block_ymax', fy = -1}]
    step = [{}, {set.grip.x = 3}])");
  BOOST_CHECK(!record.outcome.finite_from);
  BOOST_CHECK(mentions(record.warnings(), "too far for kinematics = \"small\""));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

#include <algorithm>

#include "specimen.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

const Specimens first_order{{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}};

double energy_of(const HistoryRow& row) {
  return row["energy.kinetic"] + row["energy.elastic"] - row["energy.external"];
}

/// A tilted square that spins and falls on a floor, again and again.
Record bounce(Specimen& model, double friction, int steps) {
  model.add_prism("die", {2, 2, 1}, [](const Vec3& unit) {
    return Vec3{0.96 * unit[0] - 0.28 * unit[1], 0.3 + 0.28 * unit[0] + 0.96 * unit[1], 0};
  });
  model.parameters.insert_or_assign("young", 2000);
  model.parameters.insert({{"mu", friction}, {"steps", steps}});
  return model.solve(R"(
    model.kinematics = 'finite'
    rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
    contact = [{name = 'hit', between = ['die', 'floor'], friction = 'mu'}]
    load = [{gravity = [0, -1`, 0`]}]
    initial = [{velocity = ['0.3 - 0.2 * y', '0.2 * x'`, 0`]}]
    step = [{kind = 'dynamic', duration = 'steps / 100', increments = 'steps'}])");
}

/// A mass of 5 on a spring of 20, with a period of π.
Record swing(Specimen& model, const std::string& steps) {
  model.add_box("bob", {1, 1, 1}, {0, 0}, {1, 1});
  return model.solve(
      "rigid = [{name = 'hook', on = 'bob_xmin', mass = 1, spring = {x = 20}}]\n"
      "load = [{name = 'push', on = 'bob_xmin', force = [2, 0`, 0`]}]\n" +
      steps);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(dynamics)

BOOST_AUTO_TEST_CASE(frictionless_bouncing_creates_no_energy) {
  for_each(first_order, [](Specimen& model) {
    const Record record = bounce(model, 0, 1000);
    const double scale = record["energy.initial"] + 0.3 * 2 * depth;
    double rise = 0;
    double drift = 0;
    int hits = 0;
    for (int i = 1; i < count(record.rows); ++i) {
      const HistoryRow& before = record.rows[i - 1];
      const HistoryRow& row = record.rows[i];
      rise = std::max(rise, energy_of(row) - energy_of(before));
      drift = std::max(drift, std::abs(row["momentum.x"] / record.rows[0]["momentum.x"] - 1));
      hits += row["hit.normal_force"] > 0 && before["hit.normal_force"] == 0 ? 1 : 0;
    }
    BOOST_CHECK_GE(hits, 4);
    BOOST_CHECK(mentions(record.warnings(), "energy.numerical"));
    BOOST_CHECK(is_near(rise, 0, 1e-9 * scale));
    BOOST_CHECK(is_near(drift, 0, 1e-8));
  });
}

BOOST_AUTO_TEST_CASE(free_flight_keeps_energy_and_angular_momentum, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("plank", {3, 1, 1}, {-1.5, -0.3}, {1.5, 0.3});
    model.parameters["young"] = 200;
    model.parameters["poisson"] = 0.3;
    const Record record = model.solve(R"(
      model.kinematics = 'finite'
      initial = [{velocity = ['1 - y', 'x'`, '0.5 * y'`]}]
      step = [{kind = 'dynamic', duration = 4, increments = 30}])");
    BOOST_CHECK(is_close(energy_of(record.rows.back()), record["energy.initial"], 1e-8));
    BOOST_CHECK_EQUAL(record.warnings(), "");
    BOOST_CHECK(is_close(record["momentum.x"], 2 * 1.8 * depth));
    // The moment of inertia, times an angular velocity of 1.
    BOOST_CHECK(is_close(record["momentum.rz"], 2 * 1.8 * depth * (9 + 0.36) / 12));
  });
}

BOOST_AUTO_TEST_CASE(a_collision_keeps_momentum, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("top", {3, 2, 1}, {0.3, 0.02}, {1.3, 1.02});
    model.add_box("low", {2, 2, 2}, {0, -1}, {1, 0});
    model.parameters["young"] = 2000;
    const Record record = model.solve(R"(
      model.kinematics = 'finite'
      contact = [{name = 'hit', between = ['top', 'low'], friction = 0.1}]
      initial = [{on = 'top', velocity = [0.5, -1`, 0`]}]
      probe = [{name = 'low', at = [0.5, -0.5`, 1`]}]
      step = [{kind = 'dynamic', duration = 0.2, increments = 40}])");
    for (const HistoryRow& row : record.rows) {
      BOOST_CHECK(is_close(row["momentum.x"], depth));
      BOOST_CHECK(is_close(row["momentum.y"], -2 * depth));
    }
    BOOST_CHECK_LT(record["low.vy"], -0.5);
    BOOST_CHECK_GT(record["energy.friction"], 0);
  });
}

BOOST_AUTO_TEST_CASE(a_thrown_block_spends_its_energy_on_friction, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("block", {3, 1, 1}, {0, 0}, {3, 0.5});
    const Record record = model.solve(R"(
      rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
      contact = [{between = ['block_ymin', 'floor'], friction = {static = 0.5, kinetic = 0.25}}]
      load = [{gravity = [0, -1`, 0`]}]
      initial = [{velocity = [0.1, 0`, 0`]}]
      probe = [{name = 'centre', at = [1.5, 0.25`, 1`]}]
      step = [{}, {kind = 'dynamic', duration = 0.6, increments = 30}, {}])");
    BOOST_CHECK(is_close(record["centre.ux"], 0.02, 0.01));
    BOOST_CHECK(is_close(record["energy.friction"], record["energy.initial"], 0.01));
    BOOST_CHECK_EQUAL(record["energy.kinetic"], 0);
  });
}

BOOST_AUTO_TEST_CASE(a_block_tips_over_an_edge_and_falls) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("table", {9, 2, 1}, {-2, -5}, {12, 0});
  model.add_box("block", {5, 2, 1}, {0, 0}, {10, 2});
  model.parameters["poisson"] = 0.3;
  const Record record = model.solve(R"(
    model.kinematics = 'finite'
    support = [{on = 'table_ymin', x = 0, y = 0}]
    contact = [{name = 'edge', between = ['block', 'table'], friction = 0.1}]
    load = [{gravity = [0, -10]}]
    initial = [{on = 'block', velocity = [6, 0]}]
    step = [{}, {kind = 'dynamic', duration = 3, increments = 120}])");
  BOOST_CHECK_EQUAL(record["edge.normal_force"], 0);
  BOOST_CHECK(is_close(record["energy.kinetic"] + record["energy.friction"],
                       record["energy.initial"] + record["energy.external"], 0.01));
}

BOOST_AUTO_TEST_CASE(kinetic_friction_above_static_is_refused, *label("parallel")) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("block", {3, 1, 1}, {0, 0}, {3, 1});
  for (const auto& [first, later] : {std::pair("0.4", "0.1"), {"0.1", "0.4"}, {"'x / 9'", "0.1"}}) {
    BOOST_CHECK(mentions(model.refusal(fmt::format(R"(
      rigid = [{{name = 'floor', shape = 'plane', at = [0, 0], normal = [0, 1]}}]
      contact = [{{name = 'c', between = ['block_ymin', 'floor'], friction = {{static = 0.3, kinetic = {}}}}}]
      step = [{{}}, {{set.c.friction.kinetic = {}}}])",
                                                   first, later)),
                         "above static friction"));
  }
}

BOOST_AUTO_TEST_CASE(a_spring_holds_on_every_path_and_swings, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    for (const char* path : {"direct", "condensed", "multigrid"}) {
      Specimen forced = model;
      BOOST_CHECK(is_close(swing(forced.on_path(path), "")["hook.x"], 0.1, 1e-6));
    }
    const Record record = swing(model, R"(
      step = [{}, {kind = 'dynamic', duration = 'pi / 2', increments = 40, set.push.force = [0, 0`, 0`]}])");
    BOOST_CHECK(is_close(record["hook.x"], -0.1, 1e-3));
  });
}

BOOST_AUTO_TEST_CASE(a_rigid_block_on_a_spring_sticks_and_slips) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("block", {2, 1, 1}, {0, 0}, {1, 0.25});
    model.parameters["young"] = 1e10;
    const Record record = model.solve(R"(
      rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]},
               {name = 'hook', on = 'block', spring = {x = 100}, fy = 0}]
      contact = [{between = ['block_ymin', 'floor'], friction = {static = 0.5, kinetic = 0.3}}]
      load = [{gravity = [0, -10`, 0`]}]
      step = [{}, {kind = 'dynamic', duration = 1.8, set.hook.x = '0.05 * step_time'}])");
    // One slip, in which the spring's end moves on, and its force falls from 5 to 1.
    const double slip_time = 0.2 * (pi - std::atan(4));
    BOOST_CHECK(is_close(record["hook.x"], 0.04 + 0.05 * slip_time, 0.01));
    BOOST_CHECK_LT(record.outcome.increments, 1000);
  });
}

BOOST_AUTO_TEST_CASE(rayleigh_damping_lets_a_vibration_decay) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("bar", {20, 1, 1}, {0, 0}, {pi / 2, 0.1});
    model.parameters["young"] = 2;  // the first mode has ω = 1
    for (const char* kind : {"mass", "stiffness"}) {
      const Record record = model.solve(fmt::format(R"(
        support = [{{on = 'bar_xmin', x = 0, y = 0`, z = 0`}}]
        initial = [{{velocity = ['sin(x)', 0`, 0`]}}]
        step = [{{kind = 'dynamic', duration = '2 * pi', increments = 100, damping.{} = 0.1}}])",
                                                    kind));
      BOOST_CHECK(is_close(record["energy.damping"] / record["energy.initial"],
                           1 - std::exp(-0.2 * pi), 0.005));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_moment_spins_a_rigid_body_up) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("wheel", {1, 1, 1}, {-0.5, -0.5}, {0.5, 0.5});
    model.parameters["own"] = 2 * depth / 6;
    const Record record = model.solve(fmt::format(R"(
      model.kinematics = 'finite'
      rigid = [{{name = 'hub', on = 'wheel', inertia = {}, mz = '1 + own'}}]
      step = [{{kind = 'dynamic', duration = 3}}])",
                                                  model.is_3d() ? "[1, 1, 1]" : "1"));
    BOOST_CHECK(is_close(record["hub.rz"], 4.5, 1e-3));
  });
}

BOOST_AUTO_TEST_CASE(a_compliant_layer_carries_a_weight_and_damps_a_drop, *label("parallel")) {
  for_each(every_kind(), [](Specimen& model) {
    model.add_box("block", {2, 1, 1}, {0, 0}, {2, 1});
    const std::string tables = R"(
      rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]
      contact = [{between = ['block_ymin', 'floor'], compliance = {stiffness = 200, exponent = 2, damping = 'damping'}}]
      probe = [{name = 'foot', at = [1, 0`, 1`]}]
    )";
    model.parameters["damping"] = 0;
    BOOST_CHECK(
        is_close(model.solve(tables + "load = [{gravity = [0, -1`, 0`]}]")["foot.uy"], -0.1));

    // For light damping the restitution is 1 - 2/3 damping × speed (Hunt and Crossley 1975).
    model.parameters["damping"] = 0.03;
    const Record record = model.solve(tables + R"(
      initial = [{velocity = [0, -1`, 0`]}]
      step = [{kind = 'dynamic', duration = 0.8, increments = 40}])");
    BOOST_CHECK(is_close(1 - record["foot.vy"], 0.02, 0.05));
  });
}

BOOST_AUTO_TEST_CASE(a_bond_takes_its_toughness_from_a_thrown_block) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("low", {1, 1, 1}, {0, -1}, {1, 0});
    model.add_box("top", {1, 1, 1}, {0, 0}, {1, 1});
    const Record record = model.solve(R"(
      support = [{on = 'low_ymin', x = 0, y = 0`, z = 0`}]
      contact = [{between = ['top_ymin', 'low_ymax'], bond = {normal_strength = 5, shear_strength = 5, normal_toughness = 0.5, shear_toughness = 0.5}}]
      initial = [{on = 'top', velocity = [0, 1`, 0`]}]
      step = [{kind = 'dynamic', duration = 0.4}])");
    BOOST_CHECK(is_close(record["energy.fracture"], 0.5 * depth, 0.01));
    BOOST_CHECK(is_close(record["energy.kinetic"], 0.5 * depth, 0.02));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

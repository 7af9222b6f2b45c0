// Wear, and jumps over cycles.

#include <fmt/format.h>

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

const std::string floor_plane =
    "rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}]\n";

/// Presses, and then moves `what` out and back by `stroke`.
std::string cycles_of(const std::string& what, double stroke, int cycles) {
  return fmt::format(R"(
    step = [{{increments = 1}}, {{name = 'out', increments = 1, set.{0} = {1}}},
            {{name = 'back', increments = 1, set.{0} = 0}},
            {{repeat = {{steps = ['out', 'back'], times = {2}}}}}])",
                     what, stroke, cycles - 1);
}

/// A pad that the floor rubs without friction. `top` loads it.
std::string rubbed_pad(double archard, const std::string& top) {
  return floor_plane + fmt::format(R"(
    contact = [{{name = 'sole', between = ['pad_ymin', 'floor'], wear = {{on = 'pad_ymin', archard = {}}}}}]
    support = [{{on = 'pad_xmin', x = 0}}`, {{on = 'pad_zmin', z = 0}}`{})",
                                   archard, top);
}
const std::string pressed = "]\nload = [{on = 'pad_ymax', pressure = 100}]";

double wear_error(const Stage& stage, int variable, double expected) {
  double error = stage.points().empty() ? HUGE_VAL : 0;
  for (const PointResult& point : stage.points())
    error = std::max(error, std::abs(point.state.at(variable) / expected - 1));
  return error;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(wear)

BOOST_AUTO_TEST_CASE(a_pad_wears_evenly_in_every_shape) {
  for_each(every_shape(), [](Specimen& model) {
    if (model.kind == "axisymmetric") return;
    model.add_box("pad", {2, 1, 1}, {0, 0}, {2, 1});
    const Record record =
        model.solve(rubbed_pad(1e-7, pressed) + cycles_of("floor.x", 0.01, 10000));
    BOOST_CHECK(is_near(wear_error(record.last(), 0, 1e-7 * 100 * 200), 0, 1e-8));
    BOOST_CHECK(is_close(record["sole.wear_volume"], 2e-3 * model.area(0, 2)));
    BOOST_CHECK_EQUAL(record.last().row.cycle, 10000);
    BOOST_CHECK_LT(record.outcome.computed_cycles, 30);
  });
}

BOOST_AUTO_TEST_CASE(both_sides_wear_on_meshes_that_differ, *label("parallel")) {
  for (const char* kinematics : {"small", "finite"}) {
    for_each({{"plane_strain", Shape::quad4}, {"plane_stress", Shape::tri6}, {"3d", Shape::hex8}},
             [&](Specimen& model) {
               model.add_box("pad", {5, 1, 1}, {0, 0}, {2, 1});
               model.add_box("base", {3, 1, 2}, {0, -1}, {2, 0});
               const Record record = model.solve(fmt::format(R"(model.kinematics = '{}'
        contact = [{{name = 'sole', between = ['pad_ymin', 'base_ymax'], wear = [{{on = 'pad_ymin', archard = 1e-5}}, {{on = 'base_ymax', archard = 3e-5}}]}}]
        support = [{{on = 'base_ymin', x = 0, y = 0`, z = 0`}}, {{name = 'top', on = 'pad', x = 0`, z = 0`}}]
        load = [{{on = 'pad_ymax', pressure = 100}}])",
                                                             kinematics) +
                                                 cycles_of("top.x", 1e-4, 5000));
               BOOST_CHECK(is_near(wear_error(record.last(), 1, 1e-3), 0, 2e-3));
               BOOST_CHECK(is_near(wear_error(record.last(), 2, 3e-3), 0, 2e-3));
               BOOST_CHECK(is_close(record["sole.wear_volume"], 4e-3 * model.area(0, 2), 1e-3));
               BOOST_CHECK_LT(record.outcome.computed_cycles, 40);
             });
  }
}

// Each place of the base is rubbed for the pad's length.
BOOST_AUTO_TEST_CASE(a_slider_leaves_a_track, *label("parallel")) {
  for (const char* side : {"pad_ymin", "base_ymax"}) {
    Specimen model("plane_strain", Shape::quad4);
    model.add_box("pad", {5, 1, 1}, {0.5, 0}, {1.5, 1});
    model.add_box("base", {24, 1, 1}, {0, -1}, {6, 0});
    const Record record = model.run(fmt::format(R"(model.kinematics = 'finite'
      contact = [{{name = 'sole', between = ['pad_ymin', 'base_ymax'], points_on = '{}', wear = {{on = 'base_ymax', archard = 1e-6}}}}]
      support = [{{on = 'base_ymin', x = 0, y = 0}}, {{name = 'top', on = 'pad', x = 0}}]
      load = [{{on = 'pad_ymax', pressure = 100}}]
      step = [{{}}, {{set.top.x = 4}}])",
                                                side));
    BOOST_REQUIRE_MESSAGE(record.outcome.status == Status::converged, record.outcome.message);
    BOOST_CHECK(is_close(record["sole.wear_volume"], 1e-4 * 4 * depth, 0.01));
    const BulkFields& bulk = record.last().bulk;
    for (int node = 0; node < count(bulk.positions); ++node) {
      if (std::abs(bulk.positions[node][0] - 3) < 1 && bulk.positions[node][1] == 0)
        BOOST_CHECK(is_close(bulk.state.back().components[0][node], 1e-4, 0.05));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_energy_law_takes_its_share_of_the_heat, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("pad", {6, 2, 1}, {0, 0}, {2, 0.5});
    const Record record = model.solve(floor_plane + R"(
      contact = [{name = 'sole', between = ['pad_ymin', 'floor'], friction = 0.3, wear = {on = 'pad_ymin', energy = 1e-7}}]
      support = [{on = 'pad_ymax', x = 0, y = -5e-4`, z = 0`}])" +
                                      cycles_of("floor.x", 2e-3, 300));
    BOOST_CHECK_GT(record["energy.friction"], 0);
    BOOST_CHECK(is_close(record["sole.wear_volume"], 1e-7 * record["energy.friction"]));
  });
}

BOOST_AUTO_TEST_CASE(a_held_pad_loses_its_pressure_across_stops, *label("parallel")) {
  for (const char* kinematics : {"small", "finite"}) {
    for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [&](Specimen& model) {
      model.add_box("pad", {3, 1, 1}, {0, 0}, {2, 1});
      const Record record =
          check_relay(model, {fmt::format("model.kinematics = '{}'\n", kinematics) +
                              rubbed_pad(0.5 / steel_modulus, ", {on = 'pad_ymax', y = -1e-4}]") +
                              cycles_of("floor.x", 0.002, 100)});
      const double lost = 21 * (1 - std::exp(-0.2));
      BOOST_CHECK(is_near(record.last().pressure_error(21 - lost), 0, 0.005 * lost));
      BOOST_CHECK_LT(record.outcome.computed_cycles, 20);
    });
  }
}

// What is left of the pad is stiffer, and stores less.
BOOST_AUTO_TEST_CASE(the_nodes_follow_a_deep_scar) {
  for (const char* kinematics : {"small", "finite"}) {
    const Specimens few{{"plane_stress", Shape::tri6}, {"3d", Shape::hex8}};
    for_each(kinematics == std::string("small") ? every_shape() : few, [&](Specimen& model) {
      if (model.kind == "axisymmetric") return;
      model.add_box("pad", {2, 2, 1}, {0, 0}, {2, 1});
      const Record record =
          model.solve(fmt::format("model.kinematics = '{}'\n", kinematics) +
                      rubbed_pad(1e-5, pressed) + cycles_of("floor.x", 0.01, 10000));
      BOOST_CHECK(is_near(wear_error(record.last(), 0, 0.2), 0, 1e-4));
      BOOST_CHECK(is_near(record.last().pressure_error(100), 0, 0.01));
      BOOST_CHECK(
          is_close(record["energy.elastic"], 5000 / steel_modulus * 0.8 * model.area(0, 2), 0.03));
      for (const Vec3& place : record.last().bulk.positions) BOOST_CHECK_GT(place[1], 0.18);
    });
  }
}

BOOST_AUTO_TEST_CASE(an_uneven_deep_scar_survives_stops, *label("parallel")) {
  for (const char* kinematics : {"small", "finite"}) {
    Specimen model("plane_strain", Shape::quad4);
    model.add_box("pad", {3, 2, 1}, {0, 0}, {2, 1});
    model.add_box("base", {4, 2, 1}, {0, -1}, {2, 0});
    const Record record = check_relay(model, {fmt::format(R"(model.kinematics = '{}'
      material = {{young = 1e4, poisson = 0.3, expansion = 1e-5}}
      temperature = [{{value = '20 * y'}}]
      contact = [{{name = 'sole', between = ['pad_ymin', 'base_ymax'], wear = [{{on = 'pad_ymin', archard = 2e-2}}, {{on = 'base_ymax', archard = 1e-2}}]}}]
      support = [{{on = 'base_ymin', x = 0, y = 0}}, {{name = 'top', on = 'pad_ymin', x = 0}}]
      load = [{{on = 'pad_ymax', pressure = '8 + 2 * x'}}])",
                                                          kinematics) +
                                              cycles_of("top.x", 0.002, 40)});
    BOOST_CHECK(is_close(record["sole.wear_volume"], 0.03 * 20 * depth * 0.16, 0.02));
    BOOST_CHECK_GT(std::abs(record.last().points().front().position[1]), 3e-3);
  }
}

// Friction tilts it, so that its trailing edge is open at the end of each cycle.
BOOST_AUTO_TEST_CASE(a_flat_punch_digs_a_trench, *label("parallel")) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("pad", {8, 3, 1}, {-1, 0}, {1, 3});
  model.add_box("base", {19, 4, 1}, {-3, -2}, {3, 0});
  const std::string punch = R"(
    contact = [{name = 'sole', between = ['pad', 'base'], friction = 0.5, wear = {on = 'base', archard = 1e-6}}]
    support = [{on = 'base_ymin', x = 0, y = 0}]
    rigid = [{name = 'grip', on = 'pad_ymax', fy = -200}])";
  const Record record = model.solve(punch + cycles_of("grip.x", 0.08, 100000));
  BOOST_CHECK(is_close(record["sole.wear_volume"], 2e-6 * record["energy.friction"], 1e-3));
  BOOST_CHECK(is_close(-record["grip.y"], record["sole.wear_volume"] / model.area(-1, 1), 0.02));
  BOOST_CHECK_GT(record["sole.max_wear"], 0.7);
  BOOST_CHECK_LT(record.outcome.computed_cycles, 70);

  std::string text = punch + cycles_of("grip.x", 0.08, 200);
  const Record jumped = model.solve(text);
  const Record all = model.solve(text.replace(text.find("times"), 0, "jump = false, "));
  for (int p = 0; p < count(all.last().points()); ++p)
    BOOST_CHECK(is_near(jumped.last().points()[p].state[0], all.last().points()[p].state[0],
                        0.01 * all["sole.max_wear"]));

  text = punch + cycles_of("grip.x", 0.08, 10);
  text.replace(text.find("1e-6"), 4, "2e-3");
  text.replace(text.find("0.5"), 3, "0");
  BOOST_CHECK(is_close(check_relay(model, {text})["grip.y"], -2e-3 * 50 * 1.6, 0.02));
}

BOOST_AUTO_TEST_CASE(a_coating_is_worn_through_at_its_own_thickness) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("pad", {2, 2, 1}, {0, 0}, {2, 0.1});
  model.add_box("back", {2, 2, 1}, {0, 0.1}, {2, 2});
  model.weld();
  const Record record = model.run(R"(
    material = [{young = 2e5, poisson = 0}, {name = 'paint', on = 'pad', young = 1e4, poisson = 0}]
    rigid = [{name = 'floor', shape = 'plane', at = [0, 0], normal = [0, 1]}]
    contact = [{name = 'sole', between = ['pad_ymin', 'floor'], wear = {on = 'pad_ymin', archard = 1e-5}}]
    support = [{on = 'back_ymax', x = 0}]
    load = [{on = 'back_ymax', pressure = 100}])" +
                                  cycles_of("floor.x", 0.01, 20000));
  BOOST_CHECK(mentions(record.outcome.message, "material \"paint\""));
  BOOST_CHECK(is_close(record["sole.max_wear"], 0.115, 0.2));
}

BOOST_AUTO_TEST_CASE(a_sliding_contact_settles_in_finite_kinematics) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("pad", {3, 1, 1}, {0.5, 0}, {1.5, 0.5});
  model.add_box("base", {5, 1, 1}, {0, -1}, {3, 0});
  const Record record = model.run(R"(model.kinematics = 'finite'
    contact = [{between = ['pad_ymin', 'base_ymax'], friction = 0.2}]
    support = [{on = 'base_ymin', x = 0, y = 0}]
    rigid = [{name = 'grip', on = 'pad_ymax', fy = -100}])" +
                                  cycles_of("grip.x", 0.4, 5000));
  BOOST_CHECK(is_close(record["energy.friction"], 20 * 0.8 * 5000, 0.01));
  BOOST_CHECK_LT(record.outcome.computed_cycles, 30);
}

BOOST_AUTO_TEST_CASE(settled_cycles_are_not_computed_again) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("pad", {2, 1, 1}, {0, 0}, {2, 1});
  const std::string pad = floor_plane + R"(
    contact = [{name = 'sole', between = ['pad_ymin', 'floor'], friction = 0.3}]
    support = [{on = 'pad', x = 0})" +
                          pressed;
  const Record record = model.solve(pad + cycles_of("floor.x", 0.01, 100000));
  BOOST_CHECK(is_close(record["energy.friction"], 30 * model.area(0, 2) * 2000));
  BOOST_CHECK_LT(record.outcome.computed_cycles, 40);
  BOOST_CHECK_EQUAL(model.solve(pad + cycles_of("floor.x", 0.01, 50)).outcome.computed_cycles, 50);
}

BOOST_AUTO_TEST_CASE(cycles_whose_load_drifts_are_all_computed) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("pad", {2, 1, 1}, {0, 0}, {2, 1});
  const Record record =
      model.solve(rubbed_pad(1e-7, "]\nload = [{on = 'pad_ymax', pressure = '10 * t'}]") +
                  cycles_of("floor.x", 0.01, 30));
  BOOST_CHECK_EQUAL(record.outcome.computed_cycles, 30);
  BOOST_CHECK(is_close(record["sole.max_wear"], 1e-7 * 0.01 * 5 * (61 * 61 - 1)));
}

BOOST_AUTO_TEST_CASE(a_body_that_is_worn_through_ends_the_run, *label("parallel")) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("pad", {4, 2, 1}, {0, 0}, {4, 0.2});
  const Record record = model.run(rubbed_pad(1e-4, pressed) + cycles_of("floor.x", 0.01, 5000));
  BOOST_CHECK(record.outcome.status == Status::not_converged);
  BOOST_CHECK(mentions(record.outcome.message, "\"pad_ymin\" is worn through"));
}

BOOST_AUTO_TEST_CASE(what_cannot_wear_is_refused) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("pad", {2, 1, 1}, {0, 0}, {2, 1});
  BOOST_CHECK(mentions(model.refusal(rubbed_pad(-1e-7, pressed)), "archard\" must be at least 0"));
  BOOST_CHECK(mentions(
      model.refusal(rubbed_pad(1e-7, pressed) + "\nstep = [{kind = 'dynamic', duration = 1}]"),
      "does not go with a dynamic step"));
  BOOST_CHECK(mentions(
      model.refusal(
          floor_plane +
          "contact = [{between = ['pad_ymin', 'floor'], wear = {on = 'floor', archard = 1}}]"),
      "rigid"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

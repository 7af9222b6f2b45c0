// Controls that are functions of time: no pulse goes unseen, and no bad value waits for its turn.

#include <algorithm>

#include "relay.h"
#include "stickslip/core/dense.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

const Specimens first_order{{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}};

/// It is pressed with 100, so it carries 30 sideways.
std::string pressed_block(Specimen& model, const std::string& steps) {
  if (model.mesh.points.empty()) model.add_box("block", {4, 1, 1}, {0, 0}, {10, 1});
  return R"(
    rigid = [{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]},
             {name = 'grip', on = 'block_ymax', fy = -100, fx = 0}]
    load = [{name = 'rub', on = 'block_ymax', traction = [0, 0`, 0`]}]
    contact = [{name = 'c', between = ['block_ymin', 'floor'], friction = 0.3}]
    step = [{}, )" +
         steps + "]";
}

std::string spike(double width) {
  return fmt::format("max(0, 1 - abs(step_time - 0.45) / {})", width);
}

double greatest(const Record& record, const std::string& column) {
  Vector values;
  for (const HistoryRow& row : record.rows) values.push_back(row[column]);
  return largest(values);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(pulses)

BOOST_AUTO_TEST_CASE(a_brief_force_meets_the_friction_limit, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    for (const double width : {1e-2, 1e-8}) {
      for (const char* rows : {"", "increments = 3,"}) {
        const Record record = model.run(pressed_block(
            model, fmt::format("{{{} set.grip.fx = '60 * {}'}}", rows, spike(width))));
        BOOST_REQUIRE(record.outcome.status == Status::no_equilibrium);
        BOOST_CHECK(is_close(record["grip.fx"], 30, 3e-3));
        BOOST_CHECK(mentions(record.outcome.message, "asks for 60"));
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(every_kind_of_control_and_pulse_is_seen) {
  Specimen model("plane_strain", Shape::quad4);
  const auto holds = [&](const std::string& changes) {
    return model.run(pressed_block(model, "{set.grip.fx = 20}, {" + changes + "}"))
               .outcome.status == Status::converged;
  };
  // With a factor of 1, each just reaches the limit.
  for (const char* changes : {
           "set.c.friction = '0.3 - 0.1 * {} * exp(-((step_time - 0.71) / 1e-4)^2)'",
           "set.c.pore_pressure = '{} * 100 / 3 / 20 * (abs(step_time - 0.3) < 1e-5)'",
           "set.grip.fx = '20 + 10 * {} * max(0, 1 - step_time / 1e-3)'",
           "set.grip.fx = '20 + 10 * {} * (step_time < 0.5) * 2 * step_time', increments = 2",
           "set.grip.fx = '20 + 10 * {} * sin(8 * pi * step_time)', increments = 4",
           "set.rub.traction = ['{} * (x > 5) * (abs(step_time - 0.6) < 1e-4)', 0]",
       }) {
    BOOST_TEST_INFO_SCOPE(changes);
    BOOST_CHECK(holds(fmt::format(fmt::runtime(changes), 0.97)));
    BOOST_CHECK(!holds(fmt::format(fmt::runtime(changes), 1.03)));
  }
}

// The light block is clamped with 1 and pushed with 0.1, so it slides once it has lost two thirds.
BOOST_AUTO_TEST_CASE(a_strong_place_does_not_hide_a_weak_pulse, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("heavy", {2, 1, 1}, {0, 0}, {10, 1});
    model.add_box("light", {2, 1, 1}, {20, 0}, {30, 1});
    model.parameters["young"] = 1e10;
    for (const auto& [rows, pulse] : {std::pair("", spike(0.01)),
                                      {"increments = 4,", spike(0.01)},
                                      {"", "max(0, 1 - step_time / 0.01)"}}) {
      for (const double loss : {0.63, 0.7}) {
        const Record record =
            model.run(fmt::format(R"(
          rigid = [{{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}}]
          load = [{{name = 'clamp', on = ['heavy_ymax', 'light_ymax'], pressure = 1}},
                  {{on = 'light_ymax', traction = [0.1, 0`, 0`]}}]
          contact = [{{between = ['heavy_ymin', 'floor'], friction = 0.3}},
                     {{between = ['light_ymin', 'floor'], friction = 0.3}}]
          step = [{{}}, {{{} set.clamp.pressure = '{} - (x > 15) * {} * {}'}}])",
                                  rows, "1 + (x < 15) * 1e5 * step_time", loss, pulse));
        BOOST_CHECK(record.outcome.status ==
                    (loss < 2.0 / 3 ? Status::converged : Status::no_equilibrium));
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(a_motion_between_two_rows_leaves_its_heat, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.parameters["young"] = 1e9;
    const std::string text =
        pressed_block(model, "{increments = 2, set.grip.x = '0.01 * " + spike(1e-3) + "'}");
    const Record record = model.is_3d() ? model.solve(text) : check_relay(model, {text});
    BOOST_CHECK_EQUAL(record.rows.back().increment, 2);
    BOOST_CHECK(is_close(record["energy.friction"], 30 * 0.02, 1e-3));
  });
}

BOOST_AUTO_TEST_CASE(a_load_that_rushes_past_is_followed, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("beam", {20, 1, 1}, {0, 0}, {10, 1});
    const Record record = model.solve(R"(
      support = [{name = 'bed', on = 'beam_ymin', x = 0, y = 0`, z = 0`}]
      load = [{on = 'beam_ymax', pressure = 'exp(-(x - 1e4 * (t - 0.3))^2)'}])");
    BOOST_CHECK(is_close(greatest(record, "bed.fy"), std::sqrt(pi) * depth, 1e-4));
    BOOST_CHECK_LT(record.outcome.increments, 400);
  });
}

BOOST_AUTO_TEST_CASE(a_blow_gives_its_impulse, *label("parallel")) {
  for_each(first_order, [](Specimen& model) {
    model.add_box("puck", {1, 1, 1}, {0, 0}, {1, 1});
    for (const std::string& blow :
         {"1e6 * " + spike(1e-6), std::string("1e4 * (step_time >= 0.5) * (step_time < 0.5001)")}) {
      for (const char* rows : {"", "increments = 4,"}) {
        const Record record = model.solve(fmt::format(R"(
          rigid = [{{name = 'hand', on = 'puck', fx = '{}'}}]
          step = [{{{} kind = 'dynamic'}}])",
                                                      blow, rows));
        BOOST_CHECK(is_close(record["momentum.x"], 1, 1e-4));
        BOOST_CHECK(*rows == 0 || record.outcome.increments == 4);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(a_row_has_the_impulse_of_all_its_time_steps, *label("parallel")) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("puck", {1, 1, 1}, {0, 0}, {1, 1});
  const Record record = check_relay(model, {R"(
    rigid = [{name = 'floor', shape = 'plane', at = [0, 0], normal = [0, 1]},
             {on = 'puck', fy = '-1000 * (abs(step_time - 0.3) < 1e-3)'}]
    contact = [{name = 'c', between = ['puck_ymin', 'floor']}]
    step = [{kind = 'dynamic', increments = 2}])"});
  BOOST_CHECK(is_close(0.5 * record.rows.at(0)["c.fy"], 2, 1e-6));
  BOOST_CHECK(is_close(0.5 * record.rows.at(0)["floor.fy"], 2, 1e-6));
}

BOOST_AUTO_TEST_CASE(a_brief_inflow_brings_its_volume) {
  Specimen model("plane_strain", Shape::quad8);
  model.add_box("soil", {1, 3, 1}, {0, 0}, {1, 3});
  const Record record = model.solve(fmt::format(R"(
    material = [{{young = 1000, poisson = 0.25, biot = 1, permeability = 1}}]
    fluid.viscosity = 1
    support = [{{on = 'soil_ymin', x = 0, y = 0}}]
    pore = [{{name = 'well', on = 'soil_ymax', inflow = '{}'}}]
    step = [{{kind = 'consolidation', increments = 2}}])",
                                                spike(1e-3)));
  BOOST_CHECK(is_close(record["well.volume"], 1e-3, 0.01));
}

BOOST_AUTO_TEST_CASE(a_bad_value_at_any_time_is_refused_at_once, *label("parallel")) {
  Specimen model("plane_strain", Shape::quad4);
  const auto refusal = [&](const std::string& steps) {
    return model.refusal(pressed_block(model, steps));
  };
  BOOST_CHECK(mentions(refusal("{set.grip.fx = '1e-3 / (step_time - 0.5)'}"), "0.5"));
  BOOST_CHECK(mentions(refusal("{set.c.friction = '0.3 - " + spike(1e-4) + "'}"), "negative"));
  BOOST_CHECK(mentions(refusal("{name = 'a', set.grip.fx = '1 / (t - 77.3)'},"
                               "{repeat = {steps = ['a'], times = 200}}"),
                       "77.3"));
  BOOST_CHECK(mentions(refusal("{name = 'a', set.c.friction = '1 - t / 1e6'},"
                               "{repeat = {steps = ['a'], times = 1000000}}"),
                       "negative"));
}

BOOST_AUTO_TEST_CASE(the_clock_runs_through_repeats) {
  Specimen model("plane_strain", Shape::quad4);
  const Record record = model.solve(pressed_block(model, R"(
    {name = 'wait'}, {repeat = {steps = ['wait'], times = 18}},
    {increments = 1, set.c.friction = '0.3 * (t - 20)', set.grip.x = 1})"));
  BOOST_CHECK(is_close(record["grip.fx"], 30));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

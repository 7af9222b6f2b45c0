// Rate-and-state friction in whole runs.

#include <fmt/format.h>

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

const std::string law =
    "friction = {static = 0.6, a = 0.01, b = 0.015, critical_slip = 1e-5, reference_rate = 1e-6}";

/// Two slabs whose shear stiffness is that of a spring of half the critical one, at a pressure
/// of 10.
std::string slider(const std::string& contact, double duration) {
  return fmt::format(R"(
    material = [{{young = 1e4, poisson = 0}}]
    initial = [{{stress = {{yy = -10, xy = 6}}}}]
    periodic = [{{between = [['top_xmin', 'low_xmin'], ['top_xmax', 'low_xmax']], shift = [0.2, 0`, 0`]}}]
    contact = [{{name = 'fault', between = ['top_ymin', 'low_ymax'], {}, {}}}]
    support = [{{on = 'low_ymin', x = 0, y = 0}}, {{on = 'top_ymax', x = '1e-6 * t + 1e-7', y = 0}}`, {{on = ['top', 'low'], z = 0}}`]
    step = [{{duration = {}}}])",
                     law, contact, duration);
}

void add_slabs(Specimen& model) {
  model.add_box("top", {6, 1, 1}, {0, 0}, {0.2, 1});
  model.add_box("low", {6, 1, 1}, {0, -1}, {0.2, 0});
}

/// A stiff pad on a floor that moves at these speeds along x and z, from steady sliding at 1e-6.
std::string dragged_pad(const std::string& more, double x, double z) {
  return fmt::format(R"(
    material = [{{young = 1e9, poisson = 0}}]
    rigid = [{{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`], x = '{} * t'`, z = '{} * t'`}}]
    contact = [{{name = 'sole', between = ['pad_ymin', 'floor'], {}}}]
    support = [{{on = 'pad_ymax', x = 0`, z = 0`}}]
    load = [{{name = 'weight', on = 'pad_ymax', pressure = 10}}]
    {})",
                     x, z, law, more);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(rate_state)

BOOST_AUTO_TEST_CASE(steady_friction_follows_the_speed_in_any_direction, *label("parallel")) {
  for (const std::string kinematics : {"small", "finite"}) {
    for_each(plane_and_3d(), [&](Specimen& model) {
      model.add_box("pad", {2, 1, 1}, {0, 0}, {2, 0.05});
      const Record record = model.solve(dragged_pad(
          "model.kinematics = '" + kinematics + "'\nstep = [{duration = 1e-3}, {duration = 20}]",
          model.is_3d() ? 6e-6 : 1e-5, 8e-6));
      const double steady = (0.6 - 0.005 * std::log(10)) * 10 * model.area(0, 2);
      BOOST_CHECK(is_close(record["sole.fx"], (model.is_3d() ? 0.6 : 1) * steady, 1e-4));
      BOOST_CHECK(is_near(record["sole.fz"], (model.is_3d() ? 0.8 : 0) * steady, 1e-4 * steady));
      BOOST_CHECK(is_close(record["sole.max_slip_rate"], 1e-5, 1e-2));
      BOOST_CHECK(is_near(record["energy.numerical"], 0, 1e-4 * record["energy.friction"]));
    });
  }
}

BOOST_AUTO_TEST_CASE(it_acts_on_the_effective_pressure_and_may_open, *label("parallel")) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("pad", {4, 1, 1}, {0, 0}, {2, 0.05});
  std::string text = dragged_pad(R"(step = [{duration = 1e-3, set.top.y = -5e-10},
      {duration = 100, set.sole.pore_pressure = 6}, {duration = 200}, {duration = 100, set.sole.pore_pressure = 20}])",
                                 1e-6, 0);
  text.replace(text.find("{on = 'pad_ymax'"), 1, "{name = 'top', y = 0, ");
  const Record record = model.solve(text);
  BOOST_CHECK(is_close(record.stages[2]["sole.fx"], 0.6 * 4 * model.area(0, 2), 1e-3));
  BOOST_CHECK_EQUAL(record["sole.area"], 0);
  BOOST_CHECK_EQUAL(record["sole.fx"], 0);
}

// The period is that of a spring slider, which is integrated apart for examples/spring_slider.
BOOST_AUTO_TEST_CASE(earthquakes_recur_and_survive_a_resumption, *label("parallel")) {
  for_each({{"plane_strain", Shape::quad4}}, [](Specimen& model) {
    add_slabs(model);
    const std::string text = slider("radiation_damping = 5", 1700);
    const Record record = model.solve(text);
    const std::vector<Event>& events = record.outcome.events;
    BOOST_REQUIRE_GE(events.size(), 3U);
    BOOST_CHECK(is_close(events.back().start - events.end()[-2].start, 359.93, 0.005));
    BOOST_CHECK(is_close(events.back().max_slip_rate, 0.095, 0.03));
    BOOST_CHECK(is_close(events.back().seismic_moment,
                         5e3 * events.back().max_slip * model.area(0, 0.2), 1e-3));
    BOOST_CHECK(is_near(record["energy.numerical"], 0, 1e-5 * record["energy.friction"]));

    const Record pieced = resumed_at(
        model, text, [](const HistoryRow& row) { return row["fault.max_slip_rate"] > 0.01; });
    if (!Comm::world().root()) return;
    BOOST_REQUIRE_EQUAL(pieced.outcome.events.size(), events.size());
    for (int k = 0; k < count(events); ++k) {
      BOOST_CHECK(is_close(pieced.outcome.events[k].start, events[k].start, 1e-3));
      BOOST_CHECK(is_close(pieced.outcome.events[k].max_slip, events[k].max_slip, 3e-3));
    }
  });
}

// The branch is pressed too hard to slip, so the slider keeps its period.
BOOST_AUTO_TEST_CASE(a_locked_branch_changes_no_earthquake, *label("parallel")) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("rock", {6, 8, 1}, {0, -1}, {0.2, 1});
  const Record record = model.run(fmt::format(R"(
    material = [{{young = 1e4, poisson = 0}}]
    initial = [{{stress = {{xx = -100, yy = -10, xy = 6}}}}]
    group = [{{name = 'main', where = 'abs(y) < 1e-6'}},
             {{name = 'splay', where = 'abs(x - 0.1) < 1e-6 && y > -1e-6 && y < 0.6'}}]
    contact = [{{name = 'fault', along = 'main', {}, radiation_damping = 5}},
               {{name = 'branch', along = 'splay', friction = {{static = 0.6, a = 0.01, b = 0, critical_slip = 1e-5, reference_rate = 1e-6}}}}]
    support = [{{on = 'rock_ymin', x = 0, y = 0}}, {{on = 'rock_ymax', x = '1e-6 * t + 1e-7', y = 0}},
               {{on = ['rock_xmin', 'rock_xmax'], y = 0}}]
    step = [{{duration = 1700}}])",
                                              law));
  BOOST_CHECK(record.outcome.status == Status::converged);
  const std::vector<Event>& events = record.outcome.events;
  BOOST_REQUIRE_GE(events.size(), 3U);
  BOOST_CHECK(is_close(events.back().start - events.end()[-2].start, 359.93, 0.005));
}

BOOST_AUTO_TEST_CASE(an_earthquake_without_damping_stops_the_run) {
  Specimen model("plane_strain", Shape::quad4);
  add_slabs(model);
  const Record record = model.run(slider("radiation_damping = 0", 1700));
  BOOST_CHECK(record.outcome.status == Status::not_converged);
  BOOST_CHECK(mentions(record.outcome.message, "runs away"));
}

BOOST_AUTO_TEST_CASE(what_cannot_be_solved_is_refused) {
  Specimen model("plane_strain", Shape::quad4);
  add_slabs(model);
  const auto with = [&](const std::string& from, const std::string& to) {
    std::string text = slider("radiation_damping = 5", 1);
    return model.refusal(text.replace(text.find(from), from.size(), to));
  };
  // G Dc / (b σ) is then 0.00333.
  BOOST_CHECK(mentions(with("1e-5", "1e-7"), "a spacing of 0.00111 or less"));
  BOOST_CHECK(mentions(with("a = 0.01", "a = 0"), "greater than 0"));
  BOOST_CHECK(mentions(with("a = 0.01", "a = '0.1 - x'"), "\"a\" is"));
  BOOST_CHECK(mentions(with("1e-5", "-1"), "greater than 0"));
  BOOST_CHECK(mentions(with("a = 0.01", "a = 0.01, kinetic = 0.5"), "takes no other law"));
  BOOST_CHECK(mentions(with("a = 0.01, ", ""), "needs \"a\""));
  BOOST_CHECK(mentions(with("damping = 5", "damping = 'auto'"), "no \"density\""));
  BOOST_CHECK(mentions(with("duration", "kind = 'dynamic', duration"), "a dynamic step"));
}

BOOST_AUTO_TEST_CASE(a_tie_slips_as_it_is_told, *label("parallel")) {
  for (const std::string side : {"top_ymin", "low_ymax"}) {
    for_each(plane_and_3d(), [&](Specimen& model) {
      model.add_box("top", {3, 1, 1}, {0, 0}, {2, 1});
      model.add_box("low", {2, 1, 2}, {0, -1}, {2, 0});
      const Record record = model.solve(R"(support = [{on = 'low_ymin', x = 0, y = 0`, z = 0`}]
        contact = [{between = ['top_ymin', 'low_ymax'], tied = true, slip = ['0.01 * t', 0`, 0`], points_on = ')" +
                                        side + R"('}]
        probe = [{name = 'corner', at = [2, 1`, 0`]}])");
      BOOST_CHECK(is_close(record["corner.ux"], 0.01));
    });
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

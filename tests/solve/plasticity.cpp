// Metals and soils that yield.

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

const Specimens bars{{"plane_stress", Shape::quad4},
                     {"axisymmetric", Shape::tri6},
                     {"3d", Shape::hex8},
                     {"3d", Shape::tet10}};

void add_pair(Specimen& model) {
  model.add_box("pad", {3, 2, 1}, {0.5, 0}, {1.5, 0.5});
  model.add_box("base", {4, 2, 1}, {0, -1}, {2, 0});
}

std::string pressed(const std::string& keys) {
  return "material = {young = 1000, poisson = 0.3, density = 1" + keys + R"(}
    support = [{on = 'base_ymin', x = 0, y = 0`, z = 0`}, {name = 'top', on = 'pad_ymax', x = 0, y = -0.002`, z = 0`}]
    contact = [{between = ['pad_ymin', 'base_ymax'], friction = 0.3}]
)";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(plasticity)

BOOST_AUTO_TEST_CASE(a_bar_follows_its_curve_and_unloads, *label("parallel")) {
  for_each(bars, [](Specimen& model) {
    model.add_box("pad", {2, 2, 1}, {0, 0}, {1, 1});
    const Record record = model.solve(rollers + R"(
      material = {young = 1000, poisson = 0.3, yield = [[1, 0], [1.4, 0.001], [1.6, 0.003]]}
      step = [{increments = 3, set.top.y = 0.0035}, {set.top.y = 0.002}, {set.top.y = -0.01}])");
    BOOST_CHECK(is_near(record.stages[0].stress_error({0, 1.5}), 0, 1e-8));
    BOOST_CHECK(is_near(record.stages[1].stress_error(Symmetric{}), 0, 1e-8));
    BOOST_CHECK(is_close(record.stages[1]["p.ux"], -0.001, 1e-8));
    BOOST_CHECK(is_close(record.stages[1]["energy.plastic"],
                         (1.2 + 1.45) * 0.001 * model.area(0, 1), 1e-8));
    BOOST_CHECK(is_near(record.last().stress_error({0, -1.6}), 0, 1e-8));
  });
}

BOOST_AUTO_TEST_CASE(at_finite_strain_the_curve_is_of_true_stress_and_strain) {
  for_each(bars, [](Specimen& model) {
    model.add_box("pad", {1, 1, 1}, {0, 0}, {1, 1});
    const Record record = model.solve("model.kinematics = 'auto'" + rollers + R"(
      material = {young = 1e7, poisson = 0.3, yield = [[100, 0], [700, 1]]}
      step = [{increments = 10, set.top.y = 1.5}])");
    BOOST_CHECK(
        is_close(record["top.fy"], (100 + 600 * std::log(2.5)) / 2.5 * model.area(0, 1), 2e-3));
  });
}

// In plane strain a hinge carries 2/√3 of σ h²/4, and unloads with the elastic stiffness.
BOOST_AUTO_TEST_CASE(two_layers_of_cells_have_the_plastic_moment, *label("parallel")) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    model.add_box("pad", {3, 2, 1}, {0, -0.5}, {1, 0.5});
    const Record record = model.solve(R"(
      material = {young = 1e6, poisson = 0.3, yield = 1}
      group = [{name = 'middle', kind = 'points', where = 'x < 1e-6 && abs(y) < 1e-6'}]
      support = [{on = 'pad_xmin', x = 0}, {on = 'middle', y = 0}, {name = 'end', on = 'pad_xmax', x = 0}
                 `, {on = 'pad_zmin', z = 0}, {on = 'pad_zmax', z = 0}`]
      step = [{increments = 8, set.end.x = '-1e-3 * y * t'},
              {increments = 1, set.end.x = '-0.999e-3 * y'}])");
    const double moment = record.stages[0]["end.mz"];
    BOOST_CHECK(is_close(moment, model.area(0, 1) / std::sqrt(12), 1e-4));
    BOOST_CHECK(is_close(moment - record["end.mz"], model.area(0, 1) / 12 / 0.91, 1e-6));
  });
}

BOOST_AUTO_TEST_CASE(a_run_that_never_yields_is_the_elastic_one, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    add_pair(model);
    const Record elastic = model.solve(pressed("") + "step = [{increments = 3}]");
    const Record record = model.solve(pressed(", yield = 100") + "step = [{increments = 3}]");
    BOOST_CHECK(is_close(record["top.fy"], elastic["top.fy"], 1e-12));
    BOOST_CHECK_EQUAL(record.outcome.newton_iterations, elastic.outcome.newton_iterations);
    BOOST_CHECK_EQUAL(record["energy.plastic"], 0);
  });
}

BOOST_AUTO_TEST_CASE(a_bar_yields_in_the_increment_in_which_a_platen_reaches_it) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("pad", {1, 1, 1}, {0, 0}, {1, 1});
  const Record record = model.solve(R"(
    material = {young = 1000, poisson = 0.3, yield = 1}
    support = [{on = 'pad_xmin', x = 0}, {on = 'pad_ymin', y = 0}]
    rigid = [{name = 'platen', shape = 'plane', at = [0, 1.01], normal = [0, -1], y = -0.02}]
    contact = [{between = ['pad_ymax', 'platen']}]
    step = [{increments = 10}])");
  for (int row = 5; row < 10; ++row)
    BOOST_CHECK(is_close(record.rows[row]["platen.fy"], -depth, 1e-8));
}

// It has no energy of its own at the end, so only a look in the middle of the step shows the flow.
BOOST_AUTO_TEST_CASE(a_long_ramp_yields_in_the_right_increment, *label("parallel")) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("pad", {2, 2, 1}, {0, 0}, {1, 1});
  const Record record = model.solve(R"(
    material = {young = 1000, poisson = 0.3, yield = 1}
    support = [{on = 'pad_xmin', x = 0}, {on = 'pad_ymin', y = 0}, {name = 'top', on = 'pad_ymax', y = 2e-4}]
    probe = [{name = 'p', at = [1, 1]}]
    step = [{increments = 8}, {increments = 40, set.top.y = -1.5e-3}])");
  double least = 0;
  for (const HistoryRow& row : record.rows) least = std::min(least, row["p.syy"]);
  BOOST_CHECK(is_close(least, -1, 1e-6));
}

BOOST_AUTO_TEST_CASE(a_pulse_within_an_increment_leaves_its_strain) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("pad", {1, 1, 1}, {0, 0}, {1, 1});
  const Record record = model.solve(rollers + R"toml(
    material = {young = 1000, poisson = 0.3, yield = 1}
    step = [{increments = 1, set.top.y = '0.0015 * max(0, 1 - 20 * abs(t - 0.3))'}])toml");
  BOOST_CHECK(is_close(record["p.syy"], -0.5, 1e-3));
}

BOOST_AUTO_TEST_CASE(a_cut_increment_leaves_no_plastic_strain) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("pad", {1, 1, 1}, {0, 0}, {1, 1});
  int refused = 0;
  model.accept = [&](double time) { return time < 1 || ++refused > 2; };
  const Record record = model.solve(rollers + R"(
    material = {young = 1000, poisson = 0.3, yield = [[1, 0], [101, 1]]}
    step = [{increments = 2, set.top.y = 0.012}])");
  BOOST_CHECK_GT(refused, 2);
  BOOST_CHECK(is_close(record["p.syy"], 2, 1e-8));
  BOOST_CHECK(is_close(record["energy.plastic"], 0.015 * model.area(0, 1), 1e-8));
}

BOOST_AUTO_TEST_CASE(survives_stops, *label("parallel")) {
  for (const char* kinematics : {"small", "finite"}) {
    for_each({{"plane_strain", Shape::tri6}, {"3d", Shape::hex8}}, [&](Specimen& model) {
      add_pair(model);
      const Record record = check_relay(
          model, {fmt::format("model.kinematics = '{}'\n", kinematics) +
                  pressed(", yield = 1.2, backstress = {modulus = 100, recall = 50}") + R"(
        step = [{increments = 4}, {increments = 2, set.top.x = 0.002}, {increments = 2, set.top.y = -0.002},
                {kind = 'dynamic', duration = 0.1, increments = 3, ramp = true, set.top.y = -0.004}])"});
      BOOST_CHECK_EQUAL(record.rows.front()["energy.plastic"], 0);
      BOOST_CHECK_GT(record["energy.plastic"], 0);
    });
  }
}

// The energy of a blow is far more than the bar can store, and its force is the yield force.
BOOST_AUTO_TEST_CASE(a_mass_is_stopped_by_the_plastic_work) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("pad", {1, 1, 1}, {0, 0}, {1, 1});
  const Record record = model.solve(R"(
    material = {young = 1000, poisson = 0.3, yield = 1, density = 1e-6}
    support = [{on = 'pad_xmin', x = 0}, {on = 'pad_ymin', y = 0}]
    rigid = [{name = 'hammer', shape = 'plane', at = [0, 1], normal = [0, -1], fy = 0, mass = 4}]
    contact = [{between = ['pad_ymax', 'hammer']}]
    initial = [{on = 'hammer', velocity = [0, -0.1]}]
    step = [{kind = 'dynamic', duration = 0.4, increments = 200}])");
  BOOST_CHECK(is_close(record["energy.plastic"], 0.02 - 0.0005 * depth, 0.01));
}

BOOST_AUTO_TEST_CASE(a_collapse_is_bracketed_and_named, *label("parallel")) {
  for_each(bars, [](Specimen& model) {
    model.add_box("pad", {2, 2, 1}, {0, 0}, {1, 1});
    const Record record = model.run(R"(model.kinematics = 'auto'
      material = {young = 1000, poisson = 0.3, yield = 1}
      support = [{on = 'pad_xmin', x = 0}, {on = 'pad_ymin', y = 0}`, {on = 'pad_zmin', z = 0}`]
      load = [{name = 'pull', on = 'pad_ymax', pressure = -1.7}])");
    BOOST_REQUIRE_MESSAGE(record.outcome.status == Status::no_equilibrium, record.outcome.message);
    BOOST_CHECK(is_close(record.outcome.limit->values.at(0).second, -1, 2e-3));
    BOOST_CHECK(mentions(record.outcome.message, "body \"pad\" collapses by plastic flow"));
  });
}

// In finite kinematics the tangent is negative there.
BOOST_AUTO_TEST_CASE(a_soil_collapses_in_compression, *label("parallel")) {
  for (const std::string kinematics : {"auto", "finite"}) {
    Specimen model("plane_strain", Shape::tri6);
    model.add_box("pad", {3, 3, 1}, {0, 0}, {1, 1});
    const Record record = model.run("model.kinematics = '" + kinematics + R"('
      material = {young = 1e4, poisson = 0.3, friction_angle = 30, dilation_angle = 30}
      initial = [{stress = {xx = -1, yy = -1, zz = -1}}]
      support = [{on = 'pad_xmin', x = 0}, {on = 'pad_ymin', y = 0}]
      load = [{name = 'ram', on = 'pad_ymax', pressure = 1}]
      step = [{set.ram.pressure = 4}])");
    BOOST_REQUIRE_MESSAGE(record.outcome.status == Status::no_equilibrium, record.outcome.message);
    BOOST_CHECK(is_close(record.outcome.limit->values.at(0).second, 3, 5e-3));
  }
}

// A cell that locks would bear ever more.
BOOST_AUTO_TEST_CASE(a_tube_collapses_at_its_limit_in_all_default_cells) {
  for_each({{"plane_strain", Shape::quad4},
            {"plane_strain", Shape::tri6},
            {"plane_strain", Shape::quad9},
            {"3d", Shape::hex8},
            {"3d", Shape::tet10},
            {"3d", Shape::wedge15}},
           [](Specimen& model) {
             const int cells = 8 / info(model.shape).order;
             model.add_quarter_ring("tube", {cells, cells, 1}, 1, 2);
             const Record record = model.run(R"(
      material = {young = 1000, poisson = 0.3, yield = 1}
      support = [{on = 'tube_ymin', y = 0}, {on = 'tube_ymax', x = 0}`, {on = ['tube_zmin', 'tube_zmax'], z = 0}`]
      load = [{name = 'inside', on = 'tube_xmin', pressure = 1}]
      step = [{increments = 4}])");
             BOOST_REQUIRE_MESSAGE(record.outcome.status == Status::no_equilibrium,
                                   record.outcome.message);
             BOOST_CHECK(is_close(record.outcome.limit->fraction,
                                  2 * std::log(2.0) / std::sqrt(3.0), 0.01));
           });
}

// Mohr-Coulomb has σ₁' = N σ₃' + 2 c √N, and a strain ratio of N(ψ), with N = (1 + sin)/(1 - sin).
BOOST_AUTO_TEST_CASE(soil_has_the_strength_and_the_dilation_of_mohr_coulomb) {
  for (const double dilation : {0.0, 10.0, 30.0}) {
    Specimen model("plane_strain", Shape::quad4);
    model.add_box("pad", {1, 1, 1}, {0, 0}, {1, 1});
    const Record record = model.solve(rollers + fmt::format(R"(
      material = {{young = 1e4, poisson = 0.3, cohesion = 1, friction_angle = 30, dilation_angle = {}, biot = 1}}
      initial = [{{stress = {{xx = -5, yy = -5, zz = -5}}, pore_pressure = 1}}]
      pore = [{{on = 'pad', pressure = 3}}]
      step = [{{increments = 5, set.top.y = -0.01}}, {{increments = 20, set.top.y = -0.05}},
              {{increments = 1, set.top.y = -0.06}}])",
                                                            dilation));
    BOOST_CHECK(is_close(-record["p.syy"] - 3, 3 * (5 - 3) + 2 * std::sqrt(3.0), 1e-5));
    const double sine = std::sin(dilation * pi / 180);
    BOOST_CHECK(
        is_close(record["p.ux"] - record.stages[1]["p.ux"], 0.01 * (1 + sine) / (1 - sine), 1e-5));
  }
}

BOOST_AUTO_TEST_CASE(bad_constants_are_refused_by_line) {
  Specimen model("plane_strain", Shape::quad4);
  const auto refusal = [&](const std::string& keys) {
    return model.refusal("material = {young = 9, poisson = 0.3, " + keys + "}");
  };
  const auto line_of = [](const std::string& message) {
    return std::stoi(message.substr(message.find(':') + 1));
  };
  const std::string falling = refusal("yield = [[2, 0],\n[3, 0.1],\n[2.5, 0.2]]");
  BOOST_CHECK(mentions(falling, "material \"material1\": \"yield\" falls from 3 to 2.5"));
  BOOST_CHECK_EQUAL(line_of(falling), line_of(refusal("yield = 0")) + 2);
  BOOST_CHECK(mentions(refusal("yield = [[2, 0], [3, 0.2], [4, 0.1]]"), "out of order"));
  BOOST_CHECK(
      mentions(refusal("yield = [[0, 2], [0.1, 3]]"), "a stress and then a plastic strain"));
  BOOST_CHECK(mentions(refusal("yield = [2, 3]"), "pairs"));
  BOOST_CHECK(mentions(refusal("yield = 2, backstress = [{modulus = 1, recal = 3}]"),
                       "Did you mean \"recall\""));
  BOOST_CHECK(
      mentions(refusal("friction_angle = 20, dilation_angle = 25"), "above the friction angle"));
  BOOST_CHECK(mentions(refusal("cohesion = 0"), "no strength"));
  BOOST_CHECK(mentions(refusal("yield = 2, cohesion = 1"), "Remove one of them"));
  BOOST_CHECK(mentions(refusal("backstress = [{modulus = 1}]"), "\"yield\" is missing"));
  BOOST_CHECK(mentions(refusal("dilation_angle = 5"), "above the friction angle"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

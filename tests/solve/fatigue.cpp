// Fatigue of whole bodies, and the stresses that a run reports.

#include <fmt/format.h>

#include "relay.h"
#include "stickslip/core/invariants.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

const std::string held_bar = R"(
  support = [{on = 'pad_xmin', x = 0}, {on = 'pad_ymin', y = 0}`, {on = 'pad_zmin', z = 0}`,
             {name = 'top', on = 'pad_ymax', y = 0}]
)";

}  // namespace

BOOST_AUTO_TEST_SUITE(fatigue)

BOOST_AUTO_TEST_CASE(a_bar_has_the_life_of_its_curve, *label("parallel")) {
  for_each({{"plane_stress", Shape::tri6}, {"axisymmetric", Shape::quad4}, {"3d", Shape::hex8}},
           [](Specimen& model) {
             model.add_box("pad", {2, 2, 1}, {0, 0}, {1, 1});
             const Record record = model.solve(held_bar + R"(
      material = {young = 2e5, poisson = 0.3}
      step = [{name = 'up', set.top.y = 2e-3}, {name = 'down', set.top.y = -1e-3},
              {repeat = {steps = ['up', 'down'], times = 1}}]
      fatigue = [{name = 'f', steps = ['up', 'down'], criterion = 'swt', curve = [[6, 1e3], [0.06, 1e7]]}])");
             const FatigueSummary& worst = record.outcome.fatigue.at(0);
             BOOST_CHECK(is_close(worst.value, 400 * 1.5e-3, 1e-6));
             BOOST_CHECK(is_close(worst.cycles, 1e5, 1e-5));
             BOOST_CHECK(is_near(worst.plane[1], 1, 1e-5));
           });
}

// The first pull leaves the bar between 1 and 0.2. Were it elastic, it would reach 3.
BOOST_AUTO_TEST_CASE(the_shaken_down_cycle_is_judged, *label("parallel")) {
  Specimen model("3d", Shape::hex8);
  model.add_box("pad", {2, 2, 1}, {0, 0}, {1, 1});
  const Record record = check_relay(model, {held_bar + R"(
    material = {young = 1000, poisson = 0.3, yield = 1}
    step = [{name = 'up', set.top.y = 3e-3}, {name = 'down', set.top.y = 2.2e-3},
            {repeat = {steps = ['up', 'down'], times = 2}}]
    fatigue = [{name = 'f', steps = ['up', 'down'], criterion = 'swt'}])"});
  BOOST_CHECK(is_close(record.outcome.fatigue.at(0).value, 4e-4, 1e-6));
  BOOST_CHECK_EQUAL(record.warnings(), "");
}

BOOST_AUTO_TEST_CASE(plastic_strain_counts_in_the_amplitude) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("pad", {1, 1, 1}, {0, 0}, {1, 1});
  const Record record = model.run(held_bar + R"(
    material = {young = 1000, poisson = 0.3, yield = 1}
    step = [{name = 'up', set.top.y = 3e-3}, {name = 'down', set.top.y = -3e-3},
            {repeat = {steps = ['up', 'down'], times = 1}}]
    fatigue = [{name = 'f', steps = ['up', 'down'], criterion = 'swt'}])");
  BOOST_CHECK(is_close(record.outcome.fatigue.at(0).value, 3e-3, 1e-5));
}

BOOST_AUTO_TEST_CASE(a_distance_reads_below_the_surface, *label("parallel")) {
  for_each({{"plane_stress", Shape::quad9}, {"3d", Shape::hex20}}, [](Specimen& model) {
    model.add_box("pad", {4, 2, 2}, {0, -1}, {4, 1});
    const Record record = model.solve(R"(
      support = [{on = 'pad_xmin', x = 0, y = 0`, z = 0`}]
      load = [{name = 'end', on = 'pad_xmax', pressure = 0}]
      step = [{name = 'bend', set.end.pressure = '100 * y'}, {name = 'rest', set.end.pressure = 0}]
      fatigue = [{name = 'f', steps = ['bend', 'rest'], criterion = 'findley', k = 0, distance = 0.3}])");
    BOOST_CHECK(is_close(record.outcome.fatigue.at(0).value, 70.0 / 4, 1e-5));
  });
}

// The pressure falls as exp(-n / 1000), and the damage of a cycle as its square.
BOOST_AUTO_TEST_CASE(damage_is_summed_while_wear_eases_the_stress, *label("parallel")) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("pad", {3, 1, 1}, {0, 0}, {2, 1});
  const Record record = check_relay(model, {R"(
    material = {young = 1e5, poisson = 0}
    rigid = [{name = 'floor', shape = 'plane', at = [0, 0], normal = [0, 1]}]
    contact = [{between = ['pad_ymin', 'floor'], wear = {on = 'pad_ymin', archard = 5e-7}}]
    support = [{on = 'pad_xmin', x = 0}, {name = 'top', on = 'pad_ymax', y = 0}]
    step = [{name = 'press', increments = 1, set.top.y = -1e-3}, {name = 'out', increments = 1, set.floor.x = 0.01},
            {name = 'back', increments = 1, set.floor.x = 0}, {name = 'lift', increments = 1, set.top.y = 0},
            {repeat = {steps = ['press', 'out', 'back', 'lift'], times = 399}}]
    fatigue = [{name = 'f', steps = ['press', 'out', 'back', 'lift'], criterion = 'findley', k = 0, curve = [[25, 250], [2.5, 25000]]}])"});
  BOOST_CHECK(is_close(record.outcome.fatigue.at(0).cycles, 500 * std::log(2.0), 0.01));
  BOOST_CHECK(is_close(record.outcome.fatigue.at(0).value, 25 * std::exp(-0.4), 0.005));
}

BOOST_AUTO_TEST_CASE(steps_that_do_not_close_are_refused) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("pad", {1, 1, 1}, {0, 0}, {1, 1});
  const auto refusal = [&](const std::string& steps) {
    return model.refusal(held_bar + fmt::format(R"(
      step = [{{name = 'a', set.top.y = 1e-3}}, {{name = 'b', set.top.y = -1e-3}}, {{name = 'c', set.top.y = 1e-3}}]
      fatigue = [{{name = 'f', steps = [{}], criterion = 'swt'}}])",
                                                steps));
  };
  BOOST_CHECK(mentions(refusal("'a', 'b'"), "is 0 before them and -0.001 after"));
  BOOST_CHECK(mentions(refusal("'a', 'c'"), "no closed cycle"));
}

BOOST_AUTO_TEST_CASE(constants_in_the_wrong_order_or_units_are_named) {
  Specimen model("plane_stress", Shape::quad4);
  model.add_box("pad", {1, 1, 1}, {0, 0}, {1, 1});
  const auto with = [&](const std::string& keys) {
    return held_bar + fmt::format(R"(
      step = [{{name = 'a', set.top.y = 1e-3}}, {{name = 'b', set.top.y = 0}}]
      fatigue = [{{name = 'f', steps = ['a', 'b'], {}}}])",
                                  keys);
  };
  BOOST_CHECK(
      mentions(model.run(with("criterion = 'swt', curve = [[1e4, 3], [1e7, 0.1]]")).warnings(),
               "far from its curve"));
  BOOST_CHECK(
      mentions(model.refusal(with("criterion = 'crossland', tension_limit = 2, shear_limit = 3")),
               "swapped"));
  BOOST_CHECK(mentions(
      model.refusal(with("criterion = 'swt', strain_life = {strength = 9e8, "
                         "strength_exponent = -0.1, ductility = 1, ductility_exponent = -0.6}")),
      "same units"));
}

BOOST_AUTO_TEST_CASE(each_body_has_its_peak_and_its_strain, *label("parallel")) {
  for_each({{"plane_stress", Shape::quad9}, {"3d", Shape::tet10}}, [](Specimen& model) {
    model.add_box("pad", {3, 2, 1}, {0, -1}, {4, 1});
    const Record record = model.solve(R"toml(
      support = [{on = 'pad_xmin', x = 0, y = 0`, z = 0`}]
      load = [{name = 'end', on = 'pad_xmax', pressure = '100 * y + 50'}]
      step = [{name = 'bend'}, {name = 'ease', set.end.pressure = -60}])toml");
    const auto& [body, mises, principal, stretch] = record.outcome.peaks.at(0);
    BOOST_CHECK_EQUAL(body, "pad");
    BOOST_CHECK(is_close(mises.value, 150, 1e-7) && mises.at[1] == 1 && mises.step == "bend");
    BOOST_CHECK(is_close(principal.value, 60, 1e-7) && principal.step == "ease");
    BOOST_CHECK(is_close(stretch.value, 60 / steel_modulus, 1e-7));
    BOOST_CHECK(is_near(mises.error, 0, 1e-6));
    for (const Symmetric& strain : record.last().bulk.strains)
      BOOST_CHECK(is_close(strain[0], 60 / steel_modulus, 1e-7));
  });
}

BOOST_AUTO_TEST_CASE(the_error_of_a_singular_peak_stays_as_the_cells_shrink) {
  const auto error = [](int cells, const std::string& load) {
    Specimen model("plane_strain", Shape::quad9);
    model.parameters["poisson"] = 0.3;
    model.add_box("pad", {cells, cells, 1}, {0, 0}, {1, 1});
    const Peak peak = model.solve(load).outcome.peaks.at(0).von_mises;
    return peak.error / peak.value;
  };
  const std::string smooth = R"toml(support = [{on = 'pad_ymin', y = 0}, {on = 'pad_xmin', x = 0}]
    load = [{on = 'pad_ymax', pressure = 'cos(3 * x)'}])toml";
  const std::string clamped = R"(support = [{on = 'pad_ymin', x = 0, y = 0}]
    load = [{on = 'pad_ymax', pressure = 1}])";
  BOOST_CHECK_LT(error(16, smooth), 0.4 * error(8, smooth));
  BOOST_CHECK_GT(error(16, clamped), 0.9 * error(8, clamped));
  BOOST_CHECK_GT(error(16, clamped), 0.1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

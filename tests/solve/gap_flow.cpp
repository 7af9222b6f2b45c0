// Fluids that follow the gap: the cubic law, and pressure penetration.

#include <fmt/format.h>

#include "relay.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

/// A thin layer on a floor, in which a pressure of 1 opens the gap by the aperture.
std::string soft_joint(const std::string& aperture, const std::string& more) {
  return fmt::format(R"(
    material = [{{young = 100, poisson = 0}}]
    fluid.viscosity = 1e-9
    rigid = [{{name = 'floor', shape = 'plane', at = [0, 0`, 0`], normal = [0, 1`, 0`]}}]
    contact = [{{name = 'joint', between = ['layer_ymin', 'floor'], aperture = {}}}]
    support = [{{on = 'layer_ymax', x = 0, y = 0`, z = 0`}}]
    {})",
                     aperture, more);
}

/// A pad that is squeezed to a pressure of 10, with a fluid at its left edge.
std::string gasket(const std::string& kinematics, const std::string& more) {
  return fmt::format(R"(model.kinematics = '{}'
    material = [{{young = 1e5, poisson = 0}}]
    contact = [{{name = 'seal', between = ['pad_ymin', 'base_ymax'], penetration = {{from = 'pad_xmin', pressure = 0}}}}]
    support = [{{name = 'top', on = 'pad_ymax', x = 0, y = -2e-4`, z = 0`}}, {{name = 'foot', on = 'base_ymin', x = 0, y = 0`, z = 0`}}]
    {})",
                     kinematics, more);
}

void add_gasket(Specimen& model) {
  model.add_box("pad", {4, 1, 1}, {0, 0}, {2, 1});
  model.add_box("base", {3, 1, 1}, {0, -1}, {2, 0});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(gap_flow)

BOOST_AUTO_TEST_CASE(a_joint_conducts_by_the_cube_of_its_width, *label("parallel")) {
  for (const std::string kinematics : {"small", "finite"}) {
    for_each({{"plane_strain", Shape::quad8}, {"3d", Shape::hex8}}, [&](Specimen& model) {
      model.add_box("layer", {40, 1, 1}, {0, 0}, {10, 0.01});
      const Record record =
          model.solve(soft_joint("1e-4", "model.kinematics = '" + kinematics + R"('
        pore = [{name = 'in', on = 'layer_xmin', pressure = 1}, {name = 'out', on = 'layer_xmax', pressure = 0}]
        step = [{increments = 1}])"));
      const double flow = depth * 1e4 * (16e-16 - 1e-16) / (48 * 1e-9 * 10);
      BOOST_CHECK(is_close(record["in.flow"], flow, kinematics == "small" ? 3e-3 : 2e-2));
      BOOST_CHECK(is_close(record["out.flow"], -record["in.flow"], 1e-6));
    });
  }
}

BOOST_AUTO_TEST_CASE(what_is_pumped_in_fills_the_gap, *label("parallel")) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("layer", {10, 1, 1}, {0, 0}, {10, 0.01});
  const std::string text =
      soft_joint("1e-4", R"(pore = [{name = 'in', on = 'layer_xmin', inflow = 1e-3}]
    step = [{kind = 'consolidation', increments = 4}, {kind = 'consolidation', duration = 1000, increments = 6, set.in.inflow = 0}])");
  const Record record = check_relay(model, {text});
  BOOST_CHECK(is_close(record["fluid.content"], 1e-3, 1e-6));
  for (const PointResult& point : record.last().points()) {
    BOOST_CHECK(is_close(point.gap, 1e-3 / model.area(0, 10), 1e-4));
    BOOST_CHECK(is_close(point.state.at(0), 1e-4 + point.gap));
  }
}

BOOST_AUTO_TEST_CASE(an_aperture_must_be_positive) {
  Specimen model("plane_strain", Shape::quad4);
  model.add_box("layer", {4, 1, 1}, {0, 0}, {10, 0.01});
  for (const char* aperture : {"0", "'1e-4 * (5 - x)'"})
    BOOST_CHECK(
        mentions(model.refusal(soft_joint(aperture, "pore = [{on = 'layer_xmin', pressure = 1}]")),
                 "greater than 0"));
}

BOOST_AUTO_TEST_CASE(a_gasket_leaks_at_its_contact_pressure, *label("parallel")) {
  for (const char* kinematics : {"small", "finite"}) {
    for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [&](Specimen& model) {
      add_gasket(model);
      const Record record = model.solve(gasket(
          kinematics, "step = [{}, {set.seal.penetration = 5}, {set.seal.penetration = 30}]"));
      BOOST_CHECK_EQUAL(record.stages[1]["seal.leaks"], 0);
      BOOST_CHECK(is_close(record.stages[1]["foot.fy"], 10 * model.area(0, 2), 0.02));
      const auto leak = std::find_if(record.rows.begin(), record.rows.end(),
                                     [](const HistoryRow& row) { return row["seal.leaks"] == 1; });
      BOOST_REQUIRE(leak != record.rows.end());
      BOOST_CHECK(is_close((*leak)["seal.penetration"], 10, 0.05));
      BOOST_CHECK(mentions(record.warnings(), "\"seal\" leaks"));
      BOOST_CHECK(is_close(record["foot.fy"], 30 * model.area(0, 2), 1e-3));
      BOOST_CHECK(is_close(record["top.fy"], -30 * model.area(0, 2), 1e-3));
      BOOST_CHECK(is_near(record.last().pressure_error(30), 0, 1e-6));
    });
  }
}

BOOST_AUTO_TEST_CASE(an_inlet_lies_on_a_side_and_apart_from_the_outlet) {
  Specimen model("plane_strain", Shape::quad4);
  add_gasket(model);
  const auto from = [&](const std::string& groups) {
    std::string text = gasket("small", "");
    return model.refusal(text.replace(text.find("'pad_xmin'"), 10, groups));
  };
  BOOST_CHECK(mentions(from("'pad_ymax'"), "shares no node"));
  BOOST_CHECK(mentions(from("'pad_xmin', to = 'pad_ymin'"), "nothing seals"));
}

BOOST_AUTO_TEST_CASE(a_penetration_survives_resumptions, *label("parallel")) {
  Specimen model("plane_strain", Shape::tri6);
  add_gasket(model);
  const Record record = check_relay(
      model,
      {gasket("small", "step = [{increments = 1}, {increments = 3, set.seal.penetration = 20}]")});
  BOOST_CHECK(is_close(record["foot.fy"], 20 * model.area(0, 2)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

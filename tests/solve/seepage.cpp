// Pore pressure in static steps: prescribed fields and steady flow.

#include "specimen.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

/// Two blocks 4 wide and 1 high, which meet at y = 0 and do not match.
void make_blocks(Specimen& model) {
  model.add_box("low", {3, 2, 2}, {0, -1}, {4, 0});
  model.add_box("top", {5, 2, 3}, {0, 0}, {4, 1});
}

const std::string pressed = R"(
  fluid.viscosity = 2
  support = [{on = 'low_ymin', x = 0, y = 0`, z = 0`}]
  load = [{on = 'top_ymax', pressure = 100}]
  step = [{increments = 1}]
)";

double flux_error(const Stage& stage, const Vec3& expected) {
  double error = 0;
  for (const Vec3& flux : stage.bulk.fluid_fluxes) error = std::max(error, norm(flux - expected));
  return Comm::world().max(error);
}

Specimens all_specimens() {
  Specimens specimens = every_shape();
  specimens.emplace_back("axisymmetric", Shape::quad4);
  specimens.emplace_back("axisymmetric", Shape::tri6);
  return specimens;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(seepage)

BOOST_AUTO_TEST_CASE(a_depleted_layer_compacts_and_the_rest_keeps_its_pressure,
                     *label("parallel")) {
  for_each(every_kind(), [](Specimen& model) {
    model.add_box("rock", {2, 6, 2}, {0, -3}, {2, 0});
    const Record record = model.solve(R"(
      material = [{young = 1000, poisson = 0.25, biot = 0.8}]
      group = [{name = 'layer', kind = 'body', where = 'abs(y + 1.5) < 0.6'}]
      initial = [{pore_pressure = 30}]
      pore = [{on = 'layer', pressure = 20}]
      support = [{on = 'rock_ymin', y = 0}, {on = ['rock_xmin', 'rock_xmax'], x = 0}`, {on = ['rock_zmin', 'rock_zmax'], z = 0}`]
      probe = [{name = 'in', at = [1, -1.1`, 1`]}, {name = 'out', at = [1, -0.9`, 1`]}])");
    const bool thin = model.kind == "plane_stress";
    const double strain = -8 * (thin ? 0.5 * 1.25 / 1000 : 1 / 1200.0);
    BOOST_CHECK(is_close(record["out.uy"], strain));
    BOOST_CHECK(is_close(record["in.pore_pressure"], 20));
    BOOST_CHECK(is_close(record["out.pore_pressure"], 30));
    BOOST_CHECK(is_close(record["in.sxx"], 8 * (thin ? 0.5 : 2 / 3.0)));
    BOOST_CHECK(is_near(record["in.syy"], 0, 1e-8));
    BOOST_CHECK(is_near(record["out.sxx"], 0, 1e-8));
    const BulkFields& bulk = record.last().bulk;
    for (int point = 0; point < count(bulk.positions); ++point)
      BOOST_CHECK(
          is_near(bulk.effective_stresses[point][1], 0.8 * bulk.pore_pressures[point], 1e-8));
  });
}

BOOST_AUTO_TEST_CASE(flow_crosses_a_contact_that_does_not_match, *label("parallel")) {
  for (const std::string path : {"condensed", "multigrid"}) {
    for_each(path == "condensed" ? all_specimens() : plane_and_3d(), [&](Specimen& model) {
      make_blocks(model);
      const Record record = model.on_path(path).solve(pressed + R"(
        material = [{young = 1e4, poisson = 0, permeability = 2, on = 'low'},
                    {young = 1e4, poisson = 0, permeability = 6, on = 'top'}]
        contact = [{between = ['top_ymin', 'low_ymax'], friction = 0.5}]
        pore = [{name = 'in', on = 'low_ymin', pressure = 40}, {name = 'out', on = 'top_ymax', pressure = 0}])");
      const auto pressure = [](const Vec3& at) { return 10 - (at[1] < 0 ? 30 : 10) * at[1]; };
      BOOST_CHECK_EQUAL(record.outcome.linear_solver, path);
      BOOST_CHECK(is_near(record.last().pore_pressure_error(pressure), 0, 1e-7));
      BOOST_CHECK(is_near(flux_error(record.last(), {0, 30, 0}), 0, 1e-7));
      BOOST_CHECK(is_close(record["in.flow"], 30 * model.area(0, 4)));
      BOOST_CHECK(is_close(record["out.flow"], -30 * model.area(0, 4)));
      for (const PointResult& point : record.last().points())
        BOOST_CHECK(is_close(point.pore_pressure, 10));
    });
  }
}

BOOST_AUTO_TEST_CASE(flow_passes_cuts_that_cross, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("low", {4, 4, 1}, {-2, -2}, {2, 2});
    model.parameters["inflow"] = 3 * model.area(-2, 2);
    const Record record = model.solve(R"(
      material = [{young = 1e4, poisson = 0, permeability = 1}]
      fluid.viscosity = 1
      group = [{name = 'a', where = 'abs(y) < 1e-6'}, {name = 'b', where = 'abs(x) < 1e-6 && y < 1.1'}]
      contact = [{along = 'a', tied = true}, {along = 'b', tied = true}]
      support = [{on = 'low_ymin', x = 0, y = 0`, z = 0`}]
      pore = [{on = 'low_ymin', inflow = 'inflow'}, {on = 'low_ymax', pressure = 1}])");
    BOOST_CHECK(is_near(
        record.last().pore_pressure_error([](const Vec3& at) { return 7 - 3 * at[1]; }), 0, 1e-8));
  });
}

BOOST_AUTO_TEST_CASE(a_sealed_contact_takes_the_chosen_sides_pressure, *label("parallel")) {
  for (const auto& choice : {std::pair("max", 40.0), {"mean", 25}, {"min", 10}, {"top", 10}}) {
    for_each(plane_and_3d(), [&](Specimen& model) {
      make_blocks(model);
      const Record record = model.solve(pressed + R"(
        material = [{young = 1e4, poisson = 0, permeability = 2, biot = 0}]
        pore = [{name = 'in', on = 'low_ymin', pressure = 40}, {on = 'top_ymax', pressure = 10}]
        [[contact]]
        between = ['top_ymin', 'low_ymax']
        friction = 0.5
        sealed = true
        pore_side = ')" + choice.first + "'");
      BOOST_CHECK(is_near(record["in.flow"], 0, 1e-9));
      BOOST_CHECK(is_near(record.last().pressure_error(100), 0, 1e-7));
      for (const PointResult& point : record.last().points())
        BOOST_CHECK(is_close(point.pore_pressure, choice.second));
      const PoreSideUse& use = record.outcome.pore_sides.at(0);
      BOOST_CHECK(is_close(use.difference, 30));
      BOOST_CHECK(is_near(use.share_of_a, (40 - choice.second) / 30, 1e-9));
    });
  }
}

BOOST_AUTO_TEST_CASE(a_fault_conducts_beside_the_rock, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("rock", {4, 2, 2}, {0, -1}, {4, 1});
    const Record record = model.solve(R"(
      material = [{young = 1e4, poisson = 0, permeability = 3}]
      fluid.viscosity = 2
      group = [{name = 'fault', where = 'abs(y) < 1e-6'}]
      contact = [{along = 'fault', friction = 1, transmissivity = 10}]
      support = [{on = 'rock_ymin', x = 0, y = 0`, z = 0`}]
      load = [{on = 'rock_ymax', pressure = 100}]
      pore = [{name = 'in', on = 'rock_xmin', pressure = 8}, {on = 'rock_xmax', pressure = 0}]
      step = [{increments = 1}])");
    BOOST_CHECK(is_close(record["in.flow"], (3 * 2 + 10) * depth));
    for (const PointResult& point : record.last().points())
      BOOST_CHECK(is_near(point.pore_pressure, 8 - 2 * point.position[0], 1e-8));
  });
}

// The fault is upright and 4 high, and the pressure at its foot is 8 above the hydrostatic one.
BOOST_AUTO_TEST_CASE(a_fault_in_tight_rock_is_fed_at_its_mouths, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("rock", {2, 4, 2}, {-1, 0}, {1, 4});
    const Record record = model.solve(R"(
      material = [{young = 1e4, poisson = 0, biot = 0, density = 0}]
      fluid = {viscosity = 2, density = 1}
      group = [{name = 'fault', where = 'abs(x) < 1e-6'}]
      contact = [{along = 'fault', friction = 1, transmissivity = 10}]
      support = [{on = 'rock_xmin', x = 0, y = 0`, z = 0`}]
      load = [{on = 'rock_xmax', pressure = 100}, {gravity = [0, -10`, 0`]}]
      pore = [{name = 'in', on = 'rock_ymin', pressure = 48}, {on = 'rock_ymax', pressure = 0}]
      step = [{increments = 1}])");
    BOOST_CHECK(is_close(record["in.flow"], 10 * depth));
    for (const PointResult& point : record.last().points())
      BOOST_CHECK(is_near(point.pore_pressure, 48 - 12 * point.position[1], 1e-8));
  });
}

BOOST_AUTO_TEST_CASE(a_spinning_fluid_comes_to_rest_in_a_paraboloid, *label("parallel")) {
  for_each({{"axisymmetric", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    model.add_box("rock", {4, 2, 2}, {0, 0}, {2, 1});
    const Record record = model.solve(R"(
      material = [{young = 1e4, poisson = 0, permeability = 1, density = 2}]
      fluid = {viscosity = 1, density = 0.5}
      group = [{name = 'origin', kind = 'points', where = 'x + y + z < 1e-6'}]
      support = [{on = 'rock_ymin', x = 0, y = 0`, z = 0`}]
      load = [{spin = {speed = 2, axis = [0, 1`, 0`]}}]
      pore = [{on = 'origin', pressure = 0}])");
    const auto pressure = [](const Vec3& at) { return at[0] * at[0] + at[2] * at[2]; };
    BOOST_CHECK(is_near(record.last().pore_pressure_error(pressure), 0, 1e-9));
    BOOST_CHECK(is_near(flux_error(record.last(), {}), 0, 1e-9));
  });
}

BOOST_AUTO_TEST_CASE(fluid_injected_into_a_contact_leaks_off_to_both_sides, *label("parallel")) {
  for_each(every_kind(), [](Specimen& model) {
    make_blocks(model);
    model.parameters["inflow"] = 20 * model.area(0, 4);
    const std::string tables = pressed + R"(
      material = [{young = 1e4, poisson = 0, permeability = 2}]
      contact = [{name = 'f', between = ['top_ymin', 'low_ymax'], friction = 0.5, transmissivity = 5}]
      pore = [{name = 'out', on = ['low_ymin', 'top_ymax'], pressure = 0}, {name = 'well', on = 'f', )";
    for (const char* control : {"inflow = 'inflow'}]", "pressure = 10}]"}) {
      const Record record = model.solve(tables + control);
      const auto pressure = [](const Vec3& at) { return 10 - 10 * std::abs(at[1]); };
      BOOST_CHECK(is_near(record.last().pore_pressure_error(pressure), 0, 1e-7));
      BOOST_CHECK(is_close(record["well.flow"], 20 * model.area(0, 4)));
      BOOST_CHECK(is_close(record["out.flow"], -20 * model.area(0, 4)));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_pore_on_a_contact_needs_no_porous_body, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    make_blocks(model);
    const Record record = model.solve(pressed + R"(
      contact = [{name = 'f', between = ['top_ymin', 'low_ymax'], friction = 0.5}]
      pore = [{on = 'f', pressure = '10 + x'}])");
    for (const PointResult& point : record.last().points())
      BOOST_CHECK(is_close(point.pore_pressure, 10 + point.position[0]));
  });
}

BOOST_AUTO_TEST_CASE(steps_switch_a_pore_between_pressure_and_inflow, *label("parallel")) {
  for_each(plane_and_3d(), [](Specimen& model) {
    model.add_box("low", {2, 2, 2}, {0, -1}, {4, 0});
    const Record record = model.solve(R"(
      material = [{young = 1e4, poisson = 0, permeability = 1}]
      fluid.viscosity = 1
      support = [{on = 'low_ymin', x = 0, y = 0`, z = 0`}]
      pore = [{name = 'w', on = 'low_ymin', pressure = 4}, {on = 'low_ymax', pressure = 0}]
      probe = [{name = 'p', at = [1, -1`, 1`]}]
      step = [{increments = 1}, {increments = 2, set.w.inflow = 64}, {increments = 2, set.w.pressure = 2},
              {increments = 2, set.w.pressure = 'free'}])");
    const std::vector<double> expected{4, 6, 8, 5, 2, 1, 0};
    for (int row = 0; row < count(expected); ++row)
      BOOST_CHECK(is_near(record.rows.at(row)["p.pore_pressure"], expected[row], 1e-8));
  });
}

BOOST_AUTO_TEST_CASE(a_pressure_that_nothing_determines_is_refused, *label("parallel")) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::tet10}}, [](Specimen& model) {
    make_blocks(model);
    const std::string permeable =
        "fluid.viscosity = 1\nmaterial = [{young = 1, poisson = 0, permeability = 1}]\n";
    const std::string drained = "pore = [{on = 'top_ymax', pressure = 0}]\n";
    const std::string contact = "[[contact]]\nbetween = ['top_ymin', 'low_ymax']\n";
    const std::string slow = "step = [{kind = 'consolidation'}]\n";
    BOOST_CHECK(mentions(model.refusal(permeable), "flow is steady in a static step"));
    BOOST_CHECK(mentions(model.refusal(permeable + drained + contact), "(accepted)"));
    BOOST_CHECK(
        mentions(model.refusal(permeable + drained + contact + "sealed = true"), "flow is steady"));
    BOOST_CHECK(mentions(model.refusal(permeable + slow), "(accepted)"));
    BOOST_CHECK(mentions(model.refusal(permeable + slow + "support = [{on = 'low', normal = 0}]"),
                         "cannot swell"));
    BOOST_CHECK(
        mentions(model.refusal(permeable + slow + contact + "sealed = true\ntransmissivity = 1"),
                 "but not leave it"));
    BOOST_CHECK(mentions(model.refusal(permeable + slow + "solver.linear = 'condensed'"),
                         "the condensed path cannot"));
    BOOST_CHECK(mentions(
        model.refusal(
            "material = [{young = 1, poisson = 0, biot = 1}]\npore = [{on = 'top', inflow = 1}]"),
        "nowhere to go"));
    BOOST_CHECK(mentions(model.refusal("material = [{young = 1, poisson = 0}, {young = 1, poisson "
                                       "= 0, biot = 1, on = 'low'}]\n" +
                                       drained),
                         "no corner of a porous cell"));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

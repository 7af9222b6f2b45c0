// Cells lock neither in bending nor near incompressibility.

#include "meshed_cases.h"

namespace stickslip::testing {

BOOST_AUTO_TEST_SUITE(locking)

// Timoshenko: P L³ / 3 E I + 6 P L / 5 G A. The cells are ten times as long as they are high.
BOOST_AUTO_TEST_CASE(one_layer_of_cells_bends_like_a_beam) {
  const Specimens specimens{
      {"plane_strain", Shape::quad4}, {"plane_stress", Shape::quad4}, {"3d", Shape::hex8}};
  for (const double poisson : {0.0, 0.3, 0.499}) {
    BOOST_TEST_INFO_SCOPE("poisson " << poisson);
    for_each(specimens, [&](Specimen& model) {
      model.add_box("beam", {10, 1, 1}, {0, -0.5}, {100, 0.5});
      model.parameters["poisson"] = poisson;
      const Record record = model.solve(R"(
        rigid = [{on = 'beam_xmin', flexible = true}]
        load = [{on = 'beam_xmax', force = [0, 1`, 0`]}]
        probe = [{name = 'tip', at = [100, 0`, 1`]}, {name = 'fibre', at = [50, -0.5`, 1`]}])");
      const double deflection =
          4e6 / (model.modulus() * depth) + 240 * (1 + poisson) / (steel_modulus * depth);
      BOOST_CHECK(is_close(record["tip.uy"], deflection, 0.01));
      BOOST_CHECK(is_close(record["fibre.sxx"], 6 * 50 / depth, 0.01));
    });
  }
}

// A simply supported plate sinks by (5 + ν) p R⁴ / 64 D (1 + ν).
BOOST_AUTO_TEST_CASE(one_layer_of_cells_bends_like_a_circular_plate) {
  for (const double poisson : {0.3, 0.499}) {
    Specimen model("axisymmetric", Shape::quad4);
    model.add_box("plate", {20, 1, 1}, {0, 0}, {100, 1});
    model.parameters["poisson"] = poisson;
    const Record record = model.solve(R"(
      support = [{on = 'plate_xmax', y = 0}]
      load = [{on = 'plate_ymax', pressure = 1e-3}]
      probe = [{name = 'centre', at = [0, 0.5]}])");
    const double rigidity = steel_modulus / (12 * (1 - poisson * poisson));
    BOOST_CHECK(is_close(record["centre.uy"],
                         -(5 + poisson) * 1e5 / (64 * rigidity * (1 + poisson)), 0.01));
  }
}

// Lamé, in plane strain: σ = A ∓ B / r² and u = (1 + ν) ((1 - 2 ν) A r + B / r) / E.
BOOST_AUTO_TEST_CASE(thick_cylinder_of_rubber_widens_under_pressure) {
  const Specimens specimens{
      {"plane_strain", Shape::quad4}, {"axisymmetric", Shape::quad4}, {"3d", Shape::hex8}};
  for_each(specimens, [](Specimen& model) {
    if (model.kind == "axisymmetric") {
      model.add_box("tube", {10, 2, 1}, {3, 0}, {9, 1});
    } else {
      model.add_quarter_ring("tube", {10, 12, 1}, 3, 9);
    }
    model.parameters["poisson"] = 0.499;
    const Record record = model.solve(R"(
      support = [{on = ['tube_ymin', 'tube_ymax'`, 'tube_zmin', 'tube_zmax'`], normal = 0}]
      load = [{on = 'tube_xmin', pressure = 8}]
      probe = [{name = 'bore', at = [3, 0`, 0`]}, {name = 'wall', at = [6, 0`, 0`]}])");
    BOOST_CHECK(is_close(record["bore.ux"], 1.499 * (0.002 * 3 + 27) / steel_modulus, 0.015));
    BOOST_CHECK(is_near(record["wall.sxx"], 1 - 81.0 / 36, 0.1));
    BOOST_CHECK(is_near(record[model.kind == "axisymmetric" ? "wall.szz" : "wall.syy"],
                        1 + 81.0 / 36, 0.1));
  });
}

// The same tube on tetrahedra that are nearly as large as its bore. At ν = 0.3 they miss by 2 %.
BOOST_AUTO_TEST_CASE(coarse_second_order_tetrahedra_do_not_lock,
                     *boost::unit_test::label("parallel")) {
  const std::string tube = R"(SetFactory("OpenCASCADE");
Cylinder(1) = {0, 0, 0, 0, 0, 20, 10, Pi / 2};
Cylinder(2) = {0, 0, 0, 0, 0, 20, 3, Pi / 2};
BooleanDifference(3) = { Volume{1}; Delete; }{ Volume{2}; Delete; };
Mesh.MeshSizeMin = 2.5;
Mesh.MeshSizeMax = 2.5;
)";
  for (const double poisson : {0.45, 0.49999}) {
    const HistoryRow row = solve_meshed("tube.geo", tube, R"(
      parameters.nu = 0
      material = [{young = 3, poisson = 'nu'}]
      group = [{name = 'ends', where = 'z < 1e-6 || z > 19.999'},
               {name = 'west', where = 'x < 1e-6'}, {name = 'south', where = 'y < 1e-6'},
               {name = 'bore', where = 'x^2 + y^2 < 3.01^2'}]
      support = [{on = 'ends', z = 0}, {on = 'west', x = 0}, {on = 'south', y = 0}]
      load = [{on = 'bore', pressure = 0.01}]
      probe = [{name = 'p', at = [3, 0, 10]}, {name = 'q', at = [5, 0, 10]}])",
                                        {fmt::format("nu={}", poisson)});
    const double a = 0.09 / 91;
    BOOST_CHECK(is_close(row["p.ux"], (1 + poisson) * a * (1 - 2 * poisson + 100.0 / 9), 0.05));
    BOOST_CHECK(is_close(row["q.syy"], 5 * a, 0.05));
  }
}

BOOST_AUTO_TEST_CASE(second_order_cells_give_the_stress_in_an_incompressible_tube) {
  const Specimens specimens{{"plane_strain", Shape::tri6},  {"plane_strain", Shape::quad8},
                            {"plane_strain", Shape::quad9}, {"axisymmetric", Shape::tri6},
                            {"axisymmetric", Shape::quad8}, {"3d", Shape::hex20},
                            {"3d", Shape::hex27},           {"3d", Shape::wedge15}};
  for_each(specimens, [](Specimen& model) {
    const bool axisymmetric = model.kind == "axisymmetric";
    if (axisymmetric) {
      model.add_box("tube", {8, 2, 1}, {3, 0}, {9, 1.5});
    } else {
      model.add_quarter_ring("tube", {8, 6, 1}, 3, 9);
    }
    const std::string tables = R"(
      support = [{on = ['tube_ymin', 'tube_ymax'`, 'tube_zmin', 'tube_zmax'`], normal = 0}]
      load = [{on = 'tube_xmin', pressure = 8}]
      probe = [{name = 'bore', at = [3, 0`, 0`]}, {name = 'wall', at = [6, 0`, 0`]}]
      step = [{increments = 1}])";
    const Record record = model.solve("material = [{young = 1e6, poisson = 0.49999}]" + tables);
    BOOST_CHECK(is_close(record["bore.ux"], 1.5 * 27e-6, 0.005));
    BOOST_CHECK(is_near(record["wall.sxx"], 1 - 81.0 / 36, 0.1));
    BOOST_CHECK(is_near(record[axisymmetric ? "wall.szz" : "wall.syy"], 1 + 81.0 / 36, 0.1));
  });
}

// A pure moment M on a plate of unit thickness gives the curvature 12 M (1 - ν²) / E.
BOOST_AUTO_TEST_CASE(the_cure_for_locking_keeps_second_order_cells_stiff_in_bending) {
  const Specimens specimens{{"plane_strain", Shape::quad8},
                            {"plane_strain", Shape::quad9},
                            {"plane_strain", Shape::tri6}};
  for_each(specimens, [](Specimen& model) {
    const bool triangles = model.shape == Shape::tri6;
    model.add_box("beam", {10, triangles ? 2 : 1, 1}, {0, -0.5}, {10, 0.5});
    model.parameters["poisson"] = 0.4999;
    const Record record = model.solve(R"(
      group = [{name = 'pin', kind = 'points', where = 'x^2 + y^2 < 1e-6'}]
      support = [{on = 'beam_xmin', x = 0}, {on = 'pin', y = 0}]
      load = [{on = 'beam_xmax', traction = ['-12 * y', 0]}]
      probe = [{name = 'tip', at = [10, 0]}])");
    BOOST_CHECK(is_close(record["tip.uy"], 600 / model.modulus(), triangles ? 0.02 : 1e-5));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

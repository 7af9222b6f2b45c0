// A `normal` support on a round surface is a bearing, also where the surface ends.

#include "meshed_cases.h"

namespace stickslip::testing {
namespace {

using boost::unit_test::label;

/// A turn of 0.01 about z.
const std::string turning = R"(
  support = [{on = 'ring_xmax', normal = 0}]
  rigid = [{name = 'shaft', on = 'ring_xmin', at = [0, 0`, 0`], rz = 0.01}])";

}  // namespace

BOOST_AUTO_TEST_SUITE(bearings)

BOOST_AUTO_TEST_CASE(open_uneven_arcs_cylinders_cones_and_spheres_let_the_body_turn,
                     *label("parallel")) {
  const std::array<std::function<double(double)>, 3> radii{
      [](double) { return 10; }, [](double z) { return 10 + 0.5 * z; },
      [](double z) { return std::sqrt(100 - z * z); }};
  const Specimens specimens{{"plane_strain", Shape::quad4},
                            {"plane_strain", Shape::tri6},
                            {"3d", Shape::hex8},
                            {"3d", Shape::tet10}};
  for (int surface = 0; surface < count(radii); ++surface) {
    for (const int layers : {1, 3}) {
      BOOST_TEST_INFO_SCOPE("surface " << surface << ", layers " << layers);
      for_each(specimens, [&](Specimen& model) {
        if (!model.is_3d() && (surface > 0 || layers > 1)) return;
        add_block(model.mesh, "ring", model.shape, {1, 6, layers}, [&](const Vec3& unit) {
          const double angle = 0.75 * unit[1] * (1 + unit[1]);
          const double z = model.is_3d() ? 1 + 4 * unit[2] : 0;
          const double radius = (0.5 + 0.5 * unit[0]) * radii[surface](z);
          return Vec3{radius * std::cos(angle), radius * std::sin(angle), z};
        });
        // Held fast, the bearing would give stresses of 2000.
        BOOST_CHECK(is_near(model.solve(turning).last().stress_error(Symmetric{}), 0, 1e-3));
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(unstructured_patches_let_the_body_turn) {
  const std::array<std::pair<std::string, std::string>, 3> bodies{
      {{"Cylinder(1) = {0, 0, 0, 0, 0, 5, 10, 1.5};", "x^2 + y^2 - 100"},
       {"Cone(1) = {0, 0, 0, 0, 0, 5, 10, 8, 1.5};", "x^2 + y^2 - (10 - 0.4 * z)^2"},
       {"Sphere(1) = {0, 0, 0, 10, 0, 0.6, 1.5};", "x^2 + y^2 + z^2 - 100"}}};
  for (const auto& [body, surface] : bodies) {
    for (const std::string order : {"1", "2"}) {
      BOOST_TEST_INFO_SCOPE(body << " at order " << order);
      const HistoryRow row = solve_meshed(
          "a.geo", "SetFactory(\"OpenCASCADE\");\nMesh.MeshSizeMax = 3;\n" + body + '\n',
          "group = [{name = 'seat', where = 'abs(" + surface + R"() < 1e-4'},
                    {name = 'core', kind = 'points', where = 'x^2 + y^2 < 25'}]
          material = [{young = 2e5, poisson = 0.3}]
          support = [{on = 'seat', normal = 0}]
          rigid = [{name = 'shaft', on = 'core', at = [0, 0, 0], rz = 0.01}])",
          {"mesh.order=" + order});
      BOOST_CHECK(is_near(row["shaft.mz"], 0, 1e-4));
    }
  }
}

// With ν = 0 a radial strain of -1e-3 is a uniform pressure of 1e-3 E in the plane.
BOOST_AUTO_TEST_CASE(an_open_arc_that_is_pushed_in_gives_a_uniform_stress) {
  for_each({{"plane_strain", Shape::quad4}, {"3d", Shape::hex8}}, [](Specimen& model) {
    model.add_quarter_ring("ring", {2, 6, 1}, 5, 10);
    const Record record = model.solve(R"(
      support = [{on = 'ring_xmax', normal = -0.01},
                 {on = ['ring_ymin', 'ring_ymax'`, 'ring_zmin'`], normal = 0}]
      load = [{on = 'ring_xmin', pressure = 210}])");
    BOOST_CHECK(is_near(record.last().stress_error({-210, -210, 0, 0, 0, 0}), 0, 1e-6));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

// Bodies of simplices go to second order, with their new nodes on the true surface.

#include <algorithm>

#include "checks.h"
#include "stickslip/mesh/blocks.h"
#include "stickslip/mesh/raise_simplices.h"

namespace stickslip::testing {
namespace {

const std::string cylinder = R"(SetFactory("OpenCASCADE");
Cylinder(1) = {0, 0, 0, 0, 0, 2, 2};
Mesh.MeshSizeMax = 0.8;
)";

Mesh raised(const std::string& script, bool knows_geometry, int refine = 0) {
  Mesh mesh = read_text("a.geo", script, {{}, 3, refine, 0, {}, knows_geometry});
  BOOST_TEST(raise_simplices(mesh));
  return mesh;
}

long number_of(const Mesh& mesh, Shape shape) {
  return std::count(mesh.cells.shapes.begin(), mesh.cells.shapes.end(), shape);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(raising)

BOOST_AUTO_TEST_CASE(only_bodies_with_simplices_are_raised) {
  Mesh mesh;
  add_block(mesh, "bricks", Shape::hex8, {2, 1, 1}, box_map({0, 0, 0}, {1, 1, 1}));
  BOOST_TEST(!raise_simplices(mesh));
  add_block(mesh, "tets", Shape::tet4, {1, 1, 1}, box_map({0, 0, 1}, {1, 1, 3}));
  BOOST_TEST(raise_simplices(mesh));
  BOOST_TEST(number_of(mesh, Shape::hex8) == 2);
  BOOST_TEST(number_of(mesh, Shape::tet10) == 6);
  BOOST_TEST(count(mesh.points) == 12 + 27);
  BOOST_CHECK_CLOSE(measure_of(mesh, "tets_xmin"), 2, 1e-10);
}

// Polygons of 7, 8 and 10 sides lack 13, 10 and 6 % of their circle.
BOOST_AUTO_TEST_CASE(the_coarsest_circles_become_round_and_a_hexagon_does_not) {
  const std::string head = "SetFactory(\"OpenCASCADE\");\nMesh.MeshSizeMin = 9;\n";
  for (const int sides : {7, 8, 10}) {
    const std::string coarse = head + "Mesh.MinimumCirclePoints = " + std::to_string(sides) + ";\n";
    for (const auto& [body, volume] : std::vector<std::pair<std::string, double>>{
             {"Disk(1) = {0, 0, 0, 2};\n", 9 * 4 * pi},
             {"Cylinder(1) = {0, 0, 0, 0, 0, 2, 2};\n", 27 * 8 * pi},
             {"Cylinder(1) = {0, 0, 0, 0, 0, 9, 2};\n", 27 * 36 * pi},
             {"Cone(1) = {0, 0, 0, 0, 0, 3, 3, 2};\n", 27 * 19 * pi}}) {
      BOOST_TEST_INFO_SCOPE(coarse + body);
      BOOST_CHECK_CLOSE(volume_of(raised(coarse + body, false)), volume, 0.7);
    }
  }
  const std::string hexagon = head + R"(
    For i In {1:6}
      Point(i) = {Cos(i * Pi / 3), Sin(i * Pi / 3), 0};
    EndFor
    For i In {1:6}
      Line(i) = {i, i % 6 + 1};
    EndFor
    Curve Loop(1) = {1:6}; Plane Surface(1) = {1}; Transfinite Curve{1:6} = 2;
  )";
  BOOST_CHECK_CLOSE(volume_of(raised(hexagon, false)), 9 * 1.5 * std::sqrt(3), 1e-8);
}

// The facets alone would lack 2 % or more of each volume.
BOOST_AUTO_TEST_CASE(round_bodies_become_round_with_or_without_their_geometry) {
  const std::string head = "SetFactory(\"OpenCASCADE\");\nMesh.MeshSizeMax = 0.8;\n";
  const std::vector<std::pair<std::string, double>> bodies{
      {cylinder, 27 * 8 * pi},
      {head + "Sphere(1) = {0, 0, 0, 2};\n", 27 * 32 * pi / 3},
      {head + "Cone(1) = {0, 0, 0, 0, 0, 3, 3, 2};\n", 27 * 19 * pi},
      {head + "Cylinder(1) = {0, 0, 0, 0, 0, 4, 2};\nCone(2) = {0, 0, 4, 0, 0, 0.6, 2, 1.8};\n"
              "BooleanUnion{ Volume{1}; Delete; }{ Volume{2}; Delete; }\n",
       27 * (16 + 0.2 * (4 + 3.6 + 3.24)) * pi},
      {head + "Disk(1) = {0, 0, 0, 2};\n", 9 * 4 * pi}};
  for (const auto& [script, volume] : bodies) {
    BOOST_TEST_INFO_SCOPE(script);
    for (const bool knows_geometry : {true, false})
      BOOST_CHECK_CLOSE(volume_of(raised(script, knows_geometry)), volume, 0.1);
  }
  BOOST_CHECK_CLOSE(volume_of(raised(cylinder, true, 1)), 27 * 8 * pi, 0.1);
}

BOOST_AUTO_TEST_CASE(flats_stay_flat_beside_a_shallow_kink) {
  for (const Shape shape : {Shape::tri3, Shape::tet4}) {
    Mesh mesh;
    add_block(mesh, "roof", shape, {5, 2, 3}, [](const Vec3& unit) {
      return Vec3{5 * unit[0], unit[1] * (2 - 0.2 * std::abs(5 * unit[0] - 2)), unit[2]};
    });
    raise_simplices(mesh);
    BOOST_CHECK_CLOSE(volume_of(mesh), 10 - 0.1 * (4 + 9), 1e-10);
  }
}

BOOST_AUTO_TEST_CASE(a_cell_that_the_geometry_would_fold_stays_straight) {
  Mesh mesh;
  add_block(mesh, "strip", Shape::tri3, {1, 1, 1}, box_map({0, 0, 0}, {1, 0.01, 0}));
  mesh.bulges = EdgeBulges{{{mesh.node_numbers[0], mesh.node_numbers[1]}, {0, 0.05, 0}}};
  raise_simplices(mesh);
  BOOST_CHECK_CLOSE(volume_of(mesh), 0.01, 1e-10);
}

BOOST_AUTO_TEST_CASE(a_body_with_pyramids_becomes_tetrahedra_without_a_crack) {
  const Mesh mesh = raised(R"(SetFactory("OpenCASCADE");
Box(1) = {0, 0, 0, 1, 1, 1};
Transfinite Curve{:} = 3;
Transfinite Surface{1};
Recombine Surface{1};
Extrude {-1, 0, 0} { Surface{1}; Layers{2}; Recombine; }
Physical Volume("body") = {1, 2};
Physical Surface("joint") = {1};
)",
                           true);
  BOOST_TEST(number_of(mesh, Shape::tet10) == mesh.cells.size());
  BOOST_CHECK_CLOSE(measure_of(mesh, "body"), 27 * 2, 1e-8);
  BOOST_CHECK_CLOSE(measure_of(mesh, "joint"), 9, 1e-8);
  BOOST_CHECK_CLOSE(surface_of(mesh), 9 * 10, 1e-8);
  const Adjacency adjacency(mesh.cells, count(mesh.points));
  for (int facet = 0; facet < mesh.facets.size(); ++facet)
    BOOST_TEST(adjacency.find(mesh.facets.shapes[facet], mesh.facets.nodes(facet)).has_value());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

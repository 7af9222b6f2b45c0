#include <gmsh.h>

#include "checks.h"
#include "stickslip/mesh/blocks.h"
#include "stickslip/mesh/write_msh.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

std::vector<Shape> cell_shapes() {
  std::vector<Shape> shapes;
  for (int shape = static_cast<int>(Shape::tri3); shape < shape_count; ++shape)
    shapes.push_back(static_cast<Shape>(shape));
  return shapes;
}

Mesh block(Shape shape, const BlockMap& map = box_map({0, 0, 0}, {2, 3, 5})) {
  Mesh mesh;
  add_block(mesh, "b", shape, {2, 3, 2}, map);
  return mesh;
}

Mesh reread(const Mesh& mesh, int refine = 0, int order = 0) {
  const Scratch scratch;
  write_msh(mesh, scratch.path() / "a.msh");
  return read_mesh(scratch.path() / "a.msh", {{}, 1, refine, order, {}});
}

void check_fills_box(const Mesh& mesh) {
  const bool solid = mesh.dimension == 3;
  BOOST_CHECK_CLOSE(volume_of(mesh), solid ? 30 : 6, 1e-10);
  BOOST_CHECK_CLOSE(surface_of(mesh), solid ? 62 : 10, 1e-10);
  BOOST_CHECK_CLOSE(measure_of(mesh, "b"), solid ? 30 : 6, 1e-10);
  BOOST_CHECK_CLOSE(measure_of(mesh, "b_xmax"), solid ? 15 : 3, 1e-10);
  BOOST_CHECK_CLOSE(measure_of(mesh, "b_ymin"), solid ? 10 : 2, 1e-10);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(shapes)

BOOST_AUTO_TEST_CASE(nodes_are_in_the_order_of_gmsh) {
  gmsh::initialize(0, nullptr, false);
  const std::array<int, shape_count> types{15, 1, 8,  2,  9, 3,  16, 10, 4,
                                           11, 5, 17, 12, 6, 18, 13, 7};
  for (int index = 1; index < shape_count; ++index) {
    const ShapeInfo& shape = info(static_cast<Shape>(index));
    std::string name;
    int dimension = 0;
    int order = 0;
    int nodes = 0;
    int corners = 0;
    std::vector<double> positions;
    gmsh::model::mesh::getElementProperties(types[index], name, dimension, order, nodes, positions,
                                            corners);
    BOOST_TEST_REQUIRE(shape.nodes == nodes, shape.name);
    BOOST_TEST((shape.dimension == dimension && shape.order == order && shape.corners == corners),
               shape.name);
    for (int i = 0; i < nodes * dimension; ++i) {
      // Gmsh's tensor directions run from -1 to 1.
      const int d = i % dimension;
      const bool tensor = dimension == 1 || shape.linear == Shape::quad4 ||
                          shape.linear == Shape::hex8 || (shape.linear == Shape::wedge6 && d == 2);
      BOOST_CHECK_SMALL(
          shape.positions[i / dimension][d] - (tensor ? (positions[i] + 1) / 2 : positions[i]),
          1e-14);
    }
  }
  gmsh::finalize();
}

BOOST_AUTO_TEST_CASE(sides_point_out_and_enclose_the_cell) {
  for (const Shape shape : cell_shapes()) {
    const ShapeInfo& cell = info(shape);
    double flux = 0;
    for (const ShapeInfo::Side& side : cell.sides) {
      BOOST_TEST_REQUIRE(count(side.nodes) == info(side.shape).nodes);
      const double cone = dot(area_vector(cell.positions, side.shape, side.nodes),
                              mean_position(cell.positions, side.nodes) - Vec3{0.1, 0.2, 0.3});
      BOOST_TEST(cone > 0, cell.name);
      flux += cone;
    }
    const std::map<Shape, double> volumes{{Shape::tri3, 0.5},     {Shape::quad4, 1},
                                          {Shape::tet4, 1.0 / 6}, {Shape::hex8, 1},
                                          {Shape::wedge6, 0.5},   {Shape::pyramid5, 4.0 / 3}};
    BOOST_CHECK_CLOSE(flux / cell.dimension, volumes.at(cell.linear), 1e-10);
  }
}

BOOST_AUTO_TEST_CASE(blocks_fill_their_box_and_survive_a_file) {
  for (const Shape shape : cell_shapes()) {
    BOOST_TEST_CONTEXT(info(shape).name) {
      check_fills_box(block(shape, box_map({2, 0, 0}, {0, 3, 5})));
      const Mesh mesh = block(shape);
      const Mesh copy = reread(mesh);
      check_fills_box(copy);
      BOOST_TEST(copy.cells.connectivity == mesh.cells.connectivity);
      for (int node = 0; node < count(mesh.points); ++node)
        BOOST_TEST(norm(copy.points[node] - mesh.points[node]) == 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_wholly_mirrored_piece_is_mended) {
  for (const Shape shape : cell_shapes()) {
    Mesh mesh = block(shape);
    for (Vec3& point : mesh.points) point[0] = -point[0];
    add_block(mesh, "upright", shape, {1, 1, 1}, box_map({1, 0, 0}, {2, 1, 1}));
    const Mesh mended = reread(mesh);
    BOOST_CHECK_CLOSE(volume_of(mended), mesh.dimension == 3 ? 31 : 7, 1e-10);
    BOOST_TEST(reread(mended).cells.connectivity == mended.cells.connectivity);
    BOOST_TEST(mended.cells.connectivity != mesh.cells.connectivity);
  }
}

BOOST_AUTO_TEST_CASE(refinement_conforms_and_keeps_groups_and_numbers) {
  for (const Shape shape : cell_shapes()) {
    if (shape == Shape::pyramid5) continue;
    BOOST_TEST_CONTEXT(info(shape).name) {
      const Mesh coarse = block(shape);
      const Mesh fine = reread(coarse, 2);
      check_fills_box(reread(fine));
      Mesh direct;
      add_block(direct, "b", shape, {8, 12, 8}, box_map({0, 0, 0}, {2, 3, 5}));
      BOOST_TEST(fine.cells.size() == direct.cells.size());
      BOOST_TEST(fine.points.size() == direct.points.size());
      BOOST_TEST(fine.cell_numbers.back() == coarse.cell_numbers.back());
      for (int node = 0; node < count(coarse.points); ++node) {
        BOOST_TEST((fine.node_numbers[node] == coarse.node_numbers[node] &&
                    norm(fine.points[node] - coarse.points[node]) == 0));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(refinement_follows_a_parabolic_side) {
  for (const Shape shape : cell_shapes()) {
    if (info(shape).order == 1) continue;
    const Mesh fine = reread(block(shape,
                                   [](const Vec3& u) {
                                     return Vec3{u[0], u[1] + u[0] * u[0] / 2, u[2]};
                                   }),
                             1);
    for (const Group& group : fine.groups) {
      if (group.name != "b_ymin") continue;
      for (const int facet : group.members) {
        for (const int node : fine.facets.nodes(facet))
          BOOST_CHECK_SMALL(fine.points[node][1] - std::pow(fine.points[node][0], 2) / 2, 1e-14);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(order_is_raised_and_lowered) {
  for (const auto& [first, second] : std::map<Shape, Shape>{{Shape::tri3, Shape::tri6},
                                                            {Shape::quad4, Shape::quad9},
                                                            {Shape::tet4, Shape::tet10},
                                                            {Shape::hex8, Shape::hex27},
                                                            {Shape::wedge6, Shape::wedge15}}) {
    const Mesh raised = reread(block(first), 0, 2);
    BOOST_TEST(info(raised.cells.shapes[0]).name == info(second).name);
    BOOST_TEST(raised.points.size() == block(second).points.size());
    check_fills_box(raised);
    const Mesh lowered = reread(raised, 0, 1);
    BOOST_TEST(lowered.cells.connectivity == block(first).cells.connectivity);
    check_fills_box(lowered);
  }
}

BOOST_AUTO_TEST_CASE(impossible_changes_are_refused) {
  check_refused([] { reread(block(Shape::pyramid5), 1); }, "refine is not supported for pyramids");
  check_refused([] { reread(block(Shape::pyramid5), 0, 2); },
                "order = 2 is not supported for pyramids");
  check_refused([] { reread(block(Shape::hex8), 12); }, "more than the limit");
}

BOOST_AUTO_TEST_SUITE_END()

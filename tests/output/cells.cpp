#include <vtkCell.h>

#include <numeric>

#include "output/reading.h"
#include "stickslip/output/vtk.h"
#include "support/files.h"

using namespace stickslip;
using namespace stickslip::testing;

namespace {

Grid reference_cell(Shape shape) {
  BulkFields fields;
  fields.positions = info(shape).positions;
  std::vector<int> nodes(fields.positions.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  fields.node_numbers.assign(nodes.begin(), nodes.end());
  for (const Vec3& at : fields.positions)
    fields.displacements.push_back({at[0] * at[2], at[2] * at[2], 0});
  fields.stresses.resize(nodes.size());
  fields.strains.resize(nodes.size());
  fields.stress_errors.resize(nodes.size());
  fields.cells.add(shape, nodes);
  fields.cell_bodies = fields.cell_materials = {0};
  const Scratch scratch;
  return read_grid(scratch.write("cell.vtu", bulk_files(fields).vtu));
}

Vec3 position(vtkCell& cell, int node) {
  Vec3 point;
  cell.GetPoints()->GetPoint(node, point.entries.data());
  return point;
}

Vec3 centre(vtkCell& cell) {
  Vec3 sum;
  for (int n = 0; n < cell.GetNumberOfPoints(); ++n) sum += position(cell, n);
  return sum / static_cast<double>(cell.GetNumberOfPoints());
}

}  // namespace

BOOST_AUTO_TEST_CASE(nodes_lie_at_the_parametric_coordinates_of_vtk) {
  for (int s = 0; s < shape_count; ++s) {
    const auto shape = static_cast<Shape>(s);
    BOOST_TEST_INFO_SCOPE(info(shape).name);
    const Grid grid = reference_cell(shape);
    const Grid corners = reference_cell(info(shape).linear);
    vtkCell& cell = *grid->GetCell(0);
    BOOST_TEST(cell.GetCellDimension() == info(shape).dimension);
    BOOST_REQUIRE_EQUAL(cell.GetNumberOfPoints(), shape == Shape::wedge15 ? 18 : info(shape).nodes);
    for (int n = 0; n < cell.GetNumberOfPoints(); ++n) {
      Vec3 expected;
      int part = 0;
      std::array<double, max_cell_nodes> weights{};
      corners->GetCell(0)->EvaluateLocation(part, cell.GetParametricCoords() + 3 * n,
                                            expected.entries.data(), weights.data());
      BOOST_TEST(norm(position(cell, n) - expected) < 1e-14, "node " << n);
      BOOST_CHECK_SMALL(
          point_value(grid, "displacement", cell.GetPointId(n), 0) - expected[0] * expected[2],
          1e-14);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_faces_that_vtk_finds_are_flat_and_point_outwards) {
  for (int s = 0; s < shape_count; ++s) {
    const auto shape = static_cast<Shape>(s);
    if (info(shape).dimension < 3) continue;
    BOOST_TEST_INFO_SCOPE(info(shape).name);
    const Grid grid = reference_cell(shape);
    vtkCell& cell = *grid->GetCell(0);
    BOOST_TEST(cell.GetNumberOfFaces() == count(info(shape).sides));
    for (int f = 0; f < cell.GetNumberOfFaces(); ++f) {
      vtkCell& face = *cell.GetFace(f);
      const Vec3 first = position(face, 0);
      const Vec3 normal = cross(position(face, 1) - first, position(face, 2) - first);
      BOOST_TEST(dot(normal, first - centre(cell)) > 0, "face " << f);
      for (int n = 0; n < face.GetNumberOfPoints(); ++n) {
        BOOST_TEST(std::abs(dot(normal, position(face, n) - first)) < 1e-14);
      }
    }
  }
}

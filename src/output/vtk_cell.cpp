#include "vtk_cell.h"

#include <vtkCellType.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace stickslip {
namespace {

/// The four corners and then the four mid-side nodes of a wedge's quadrilaterals, in Gmsh's order.
using Quadrilateral = std::array<int, 8>;
constexpr std::array<Quadrilateral, 3> wedge_sides{
    {{0, 1, 4, 3, 6, 10, 12, 8}, {0, 2, 5, 3, 7, 11, 13, 8}, {1, 2, 5, 4, 9, 11, 14, 10}}};

/// The serendipity functions at the centre.
double weight_of(int node) {
  return node < 4 ? -0.25 : 0.5;
}

template <class Value>
void add_centre(std::vector<Value>& values, const Quadrilateral& points) {
  if (values.empty()) return;
  Value centre{};
  for (int i = 0; i < 8; ++i) {
    if constexpr (std::is_same_v<Value, Symmetric>) {
      for (int c = 0; c < 6; ++c) centre[c] += weight_of(i) * values[points[i]][c];
    } else {
      centre += weight_of(i) * values[points[i]];
    }
  }
  values.push_back(centre);
}

int add_centre_point(BulkFields& fields, const Quadrilateral& points) {
  for (auto* values :
       {&fields.positions, &fields.displacements, &fields.velocities, &fields.fluid_fluxes})
    add_centre(*values, points);
  for (auto* values : {&fields.stresses, &fields.effective_stresses, &fields.strains})
    add_centre(*values, points);
  for (auto* values : {&fields.pore_pressures, &fields.stress_errors}) add_centre(*values, points);
  for (StateField& field : fields.state) {
    for (std::vector<double>& component : field.components) add_centre(component, points);
  }
  fields.node_numbers.push_back(0);
  return count(fields.positions) - 1;
}

}  // namespace

BulkFields with_full_wedges(BulkFields fields) {
  const Elements cells = std::exchange(fields.cells, {});
  std::map<Quadrilateral, int> centres;
  for (int c = 0; c < cells.size(); ++c) {
    std::vector<int> nodes(cells.nodes(c).begin(), cells.nodes(c).end());
    const bool lacks_centres = cells.shapes[c] == Shape::wedge15;
    for (int side = 0; lacks_centres && side < 3; ++side) {
      Quadrilateral points = wedge_sides[side];
      for (int& point : points) point = nodes[point];
      std::sort(points.begin(), points.begin() + 4);
      std::sort(points.begin() + 4, points.end());
      if (centres.count(points) == 0) centres[points] = add_centre_point(fields, points);
      nodes.push_back(centres[points]);
    }
    fields.cells.add(lacks_centres ? Shape::wedge18 : cells.shapes[c], nodes);
  }
  return fields;
}

const VtkCell& vtk_cell(Shape shape) {
  // VTK 9.1 wants the base of its plain wedges to face outwards, and 9.7 inwards. They agree on
  // Lagrange wedges.
  static const std::map<Shape, VtkCell> cells = {
      {Shape::point, {VTK_VERTEX, {0}}},
      {Shape::line2, {VTK_LINE, {0, 1}}},
      {Shape::line3, {VTK_QUADRATIC_EDGE, {0, 1, 2}}},
      {Shape::tri3, {VTK_TRIANGLE, {0, 1, 2}}},
      {Shape::tri6, {VTK_QUADRATIC_TRIANGLE, {0, 1, 2, 3, 4, 5}}},
      {Shape::quad4, {VTK_QUAD, {0, 1, 2, 3}}},
      {Shape::quad8, {VTK_QUADRATIC_QUAD, {0, 1, 2, 3, 4, 5, 6, 7}}},
      {Shape::quad9, {VTK_BIQUADRATIC_QUAD, {0, 1, 2, 3, 4, 5, 6, 7, 8}}},
      {Shape::tet4, {VTK_TETRA, {0, 1, 2, 3}}},
      {Shape::tet10, {VTK_QUADRATIC_TETRA, {0, 1, 2, 3, 4, 5, 6, 7, 9, 8}}},
      {Shape::hex8, {VTK_HEXAHEDRON, {0, 1, 2, 3, 4, 5, 6, 7}}},
      {Shape::hex20, {VTK_QUADRATIC_HEXAHEDRON, {0,  1, 2,  3,  4,  5,  6,  7,  8,  11,
                                                 13, 9, 16, 18, 19, 17, 10, 12, 14, 15}}},
      {Shape::hex27,
       {VTK_TRIQUADRATIC_HEXAHEDRON, {0,  1,  2,  3,  4,  5,  6,  7,  8,  11, 13, 9,  16, 18,
                                      19, 17, 10, 12, 14, 15, 22, 23, 21, 24, 20, 25, 26}}},
      {Shape::wedge6, {VTK_LAGRANGE_WEDGE, {0, 1, 2, 3, 4, 5}}},
      {Shape::wedge18,
       {VTK_LAGRANGE_WEDGE, {0, 1, 2, 3, 4, 5, 6, 9, 7, 12, 14, 13, 8, 10, 11, 15, 17, 16}}},
      {Shape::pyramid5, {VTK_PYRAMID, {0, 1, 2, 3, 4}}},
  };
  return cells.at(shape);
}

}  // namespace stickslip

#include "stickslip/solid/mesh_motion.h"

#include <algorithm>
#include <numeric>

#include "stickslip/algebra/sparse_lu.h"
#include "stickslip/core/invariants.h"
#include "stickslip/mesh/geometry.h"
#include "stickslip/solid/free_surface.h"

namespace stickslip {
namespace {

/// Nodes further from the scars than so many times their depth stay where they are.
constexpr double reach = 20;
/// The part of its meshed volume at which a cell is used up.
constexpr double least_volume = 0.05;
/// Normals span a direction if the squares of their parts along it add up to this.
constexpr double least_span = 0.05;

/// The shift of a node has `value` in the directions on which `held` projects.
struct ShiftCondition {
  Mat3 held;
  Vec3 value;
};

/// Where several patches meet, that which has worn most takes the depth.
ShiftCondition on_skin(const std::vector<NodePatch>& patches, double depth,
                       const Vector& face_depths) {
  Mat3 squares;
  Vec3 inward;
  double deepest = 0;
  for (const NodePatch& patch : patches) {
    const Vec3 normal = normalized(patch.normals);
    squares += outer(normal, normal);
    for (const int face : patch.faces) {
      if (face_depths[face] <= deepest) continue;
      deepest = face_depths[face];
      inward = -depth * normal;
    }
  }
  ShiftCondition condition;
  for (const auto& [square, axis] : principal_axes(squares)) {
    if (square < least_span) continue;
    condition.held += outer(axis, axis);
    condition.value += dot(axis, inward) / square * axis;
  }
  if (depth != 0) condition.held = Mat3::identity();
  return condition;
}

std::vector<ShiftCondition> shift_conditions(const Solid& solid, Vector depths) {
  const Model& model = solid.model();
  const double margin = reach * largest(depths);
  depths.resize(model.nodes.size());
  std::vector<BoundingBox> boxes(model.bodies.size());
  for (int node = 0; node < model.shared_nodes; ++node) {
    if (depths[node] == 0) continue;
    for (const double way : {-margin, margin})
      boxes[model.nodes[node].body].add(model.nodes[node].position + Vec3{way, way, way});
  }
  std::vector<int> cells(model.cells.size());
  std::iota(cells.begin(), cells.end(), 0);
  const Elements skin = skin_of(model, cells, true);
  Vector face_depths(skin.size());
  for (int f = 0; f < skin.size(); ++f) {
    for (const int node : skin.nodes(f))
      face_depths[f] += std::abs(depths[node]) / skin.nodes(f).size();
  }

  std::vector<ShiftCondition> conditions(model.nodes.size());
  for (const auto& [node, patches] : patches_of(model, skin))
    conditions[node] = on_skin(patches, depths[node], face_depths);
  const auto fix = [&](int node) {
    if (depths[node] == 0) conditions[node] = {Mat3::identity(), {}};
  };
  for (int node = 0; node < count(model.nodes); ++node) {
    const BoundingBox& box = boxes[model.nodes[node].body];
    const Vec3& place = model.nodes[node].position;
    for (int d = 0; d < 3; ++d) {
      if (place[d] < box.low[d] || place[d] > box.high[d]) fix(node);
    }
  }
  for (int contact = 0; contact < count(model.contacts); ++contact) {
    const ContactInput& input = solid.input().contacts[contact];
    for (const Region& side : model.contacts[contact]) {
      if ((input.tied || input.is_cut()) && side.dimension < model.dimension)
        std::for_each(side.nodes.begin(), side.nodes.end(), fix);
    }
  }
  return conditions;
}

std::vector<Vec3> gradients_in(const Mat3& jacobian, const ShapeValues& at) {
  const Mat3 inverted = inverse(jacobian);
  std::vector<Vec3> gradients = at.gradients;
  for (Vec3& gradient : gradients) gradient = inverted * gradient;
  return gradients;
}

Dense laplacian_of(const Cell& cell) {
  const ReferenceElement& reference = reference_element(cell.shape);
  Dense matrix(count(cell.positions), count(cell.positions));
  for (int q = 0; q < count(reference.rule); ++q) {
    const Mat3 jacobian = cell.jacobian(reference.at_rule[q]);
    const double volume = reference.rule[q].weight * determinant(jacobian);
    const std::vector<Vec3> gradients = gradients_in(jacobian, reference.at_rule[q]);
    for (int i = 0; i < count(gradients); ++i) {
      for (int j = 0; j < count(gradients); ++j)
        matrix(i, j) += volume * dot(gradients[i], gradients[j]);
    }
  }
  return matrix;
}

}  // namespace

std::vector<Vec3> receding_shifts(const Solid& solid, const Vector& depths) {
  const Model& model = solid.model();
  const std::vector<ShiftCondition> conditions = shift_conditions(solid, depths);
  std::vector<Entry> entries;
  const auto add_block = [&](int row, int column, const Mat3& block) {
    for (int d = 0; d < model.dimension; ++d) {
      for (int e = 0; e < model.dimension; ++e) {
        if (block[d][e] != 0)
          entries.push_back({solid.unknown(row, d), solid.unknown(column, e), block[d][e]});
      }
    }
  };
  const auto freedom = [&](int node) { return Mat3::identity() - conditions[node].held; };
  const auto is_free = [&](int node) { return model.owns(node) && norm(freedom(node)) > 0; };
  for (int cell = 0; cell < model.cells.size(); ++cell) {
    const Span<int> nodes = model.cells.nodes(cell);
    if (std::none_of(nodes.begin(), nodes.end(), is_free)) continue;
    const Dense laplacian = laplacian_of(solid.cell(cell));
    for (int i = 0; i < nodes.size(); ++i) {
      for (int j = 0; is_free(nodes[i]) && j < nodes.size(); ++j)
        add_block(nodes[i], nodes[j], laplacian(i, j) * freedom(nodes[i]));
    }
  }
  Vector shifts(solid.own_unknowns());
  for (int node = 0; node < count(model.nodes); ++node) {
    if (model.owns(node)) add_block(node, node, conditions[node].held);
    solid.set_at_node(shifts, node, conditions[node].value);
  }
  for (int scalar = 0; scalar < solid.border(); ++scalar)
    solid.add_at_scalar(entries, scalar, solid.scalar_unknown(scalar), 1);
  if (!SparseLu(solid.comm(), solid.own_unknowns(), entries).solve(entries, shifts))
    throw SystemError("the nodes of the worn bodies could not be moved.");
  return solid.localize(shifts).nodes;
}

Vector cell_heights(const Solid& solid) {
  const Model& model = solid.model();
  Vector inverses(model.shared_nodes);
  for (int index = 0; index < model.owned_cells; ++index) {
    const Cell cell = solid.cell(index);
    double height = HUGE_VAL;
    for (int i = 0; i < info(cell.shape).corners; ++i) {
      for (int j = 0; j < i; ++j)
        height = std::min(height, norm(cell.positions[i] - cell.positions[j]));
    }
    for (const int node : model.cells.nodes(index)) {
      if (node < model.shared_nodes) inverses[node] = std::max(inverses[node], 1 / height);
    }
  }
  solid.comm().max(inverses);
  for (double& value : inverses) value = 1 / value;
  return inverses;
}

bool has_crushed_cell(const Solid& solid) {
  const Model& model = solid.model();
  bool is_crushed = false;
  for (int index = 0; index < model.owned_cells; ++index) {
    const Cell cell = solid.cell(index);
    const Span<int> nodes = model.cells.nodes(index);
    Cell meshed = cell;
    for (int i = 0; i < nodes.size(); ++i) meshed.positions[i] = model.meshed_position(nodes[i]);
    for (const ShapeValues& at : reference_element(cell.shape).at_rule)
      is_crushed = is_crushed ||
                   determinant(cell.jacobian(at)) < least_volume * determinant(meshed.jacobian(at));
  }
  return solid.comm().any(is_crushed);
}

Vector convection(const ConstraintSet& constraints, const LocalValues& displacements,
                  const std::vector<Vec3>& shifts) {
  const Solid& solid = constraints.solid();
  const Model& model = solid.model();
  std::vector<Vec3> sums(model.nodes.size());
  Vector cells(sums.size());
  for (int index = 0; index < model.cells.size(); ++index) {
    const Cell cell = solid.cell(index);
    const ShapeValues& centre = reference_element(cell.shape).at_centre;
    const std::vector<Vec3> gradients = gradients_in(cell.jacobian(centre), centre);
    const Span<int> nodes = model.cells.nodes(index);
    Mat3 slope;
    for (int i = 0; i < nodes.size(); ++i)
      slope += outer(displacements.nodes[nodes[i]], gradients[i]);
    for (const int node : nodes) {
      sums[node] += slope * shifts[node];
      ++cells[node];
    }
  }
  Vector change(solid.own_unknowns());
  for (int node = 0; node < count(sums); ++node) {
    if (cells[node] > 0)
      solid.set_at_node(change, node,
                        (sums[node] - constraints.idle(node) * sums[node]) / cells[node]);
  }
  return change;
}

}  // namespace stickslip

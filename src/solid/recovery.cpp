#include "stickslip/solid/recovery.h"

#include <algorithm>
#include "stickslip/solid/element.h"
#include "stickslip/solid/initial_stress.h"
#include "stickslip/solid/temperatures.h"

namespace stickslip {
namespace {

/// Sums what the cells of one zone give at each of their nodes.
class Averages {
 public:
  Averages(const Solid& solid, const LocalValues& displacements, const LocalValues& velocities,
           const History& material, bool has_pores)
      : solid_(solid),
        displacements_(displacements),
        velocities_(velocities),
        material_(material),
        has_pores_(has_pores),
        first_copy_(solid.model().nodes.size(), -1) {
    for (const StateVariable& variable : material.variables()) {
      if (variable.is_written)
        fields_.state.push_back({variable.name, std::vector<Vector>(variable.size)});
    }
  }

  /// In their order. Ghost cells come last. They make no points, but complete the averages.
  void add_cell(int cell, const CellConditions& conditions) {
    const Model& model = solid_.model();
    const bool own = cell < model.owned_cells;
    const int zone = model.cell_settings[cell].zone;
    const Span<int> nodes = model.cells.nodes(cell);
    const Dense& to_nodes = reference_element(model.cells.shapes[cell]).to_nodes;
    const double* state = material_.at(next_point_);
    next_point_ += to_nodes.columns();
    const std::vector<Symmetric> stresses = total_stresses(
        solid_, cell, solid_.cell_displacements(cell, displacements_), conditions, state);
    std::vector<int> points(nodes.size());
    for (int i = 0; i < nodes.size(); ++i) {
      if (own && copy_of(nodes[i], zone) < 0) add_point(nodes[i], cell);
      const int point = points[i] = copy_of(nodes[i], zone);
      if (point < 0) continue;
      ++copies_[point].cells;
      for (int c = 0; c < 6; ++c) fields_.stresses[point][c] += stresses[i][c];
      add_state(point, to_nodes, i, state);
      if (!conditions.temperatures.empty()) temperatures_[point] = conditions.temperatures[i];
      if (conditions.pressures.empty()) continue;
      fields_.pore_pressures[point] = conditions.pressures[i];
      fields_.fluid_fluxes[point] += conditions.fluxes[i];
    }
    if (!own) return;
    fields_.cells.add(model.cells.shapes[cell], points);
    fields_.cell_bodies.push_back(model.nodes[nodes[0]].body);
    fields_.cell_materials.push_back(model.cell_materials[cell]);
  }

  BulkFields finish() && {
    fields_.has_pores = has_pores_;
    fields_.has_velocities = !velocities_.nodes.empty();
    for (int point = 0; point < count(copies_); ++point) {
      const Copy& copy = copies_[point];
      for (double& component : fields_.stresses[point]) component /= copy.cells;
      for (StateField& field : fields_.state) {
        for (Vector& component : field.components) component[point] /= copy.cells;
      }
      if (!has_pores_) continue;
      fields_.fluid_fluxes[point] = fields_.fluid_fluxes[point] / copy.cells;
      Symmetric& effective = fields_.effective_stresses.emplace_back(fields_.stresses[point]);
      for (int c = 0; c < 3; ++c)
        effective[c] += solid_.input().material(copy.material).biot * fields_.pore_pressures[point];
    }
    for (StateField& field : fields_.state) {
      const auto is_it = [&](const StateVariable& variable) {
        return variable.name == field.name && variable.is_magnitude;
      };
      if (std::none_of(material_.variables().begin(), material_.variables().end(), is_it)) continue;
      for (double& value : field.components[0]) value = std::max(value, 0.0);
    }
    if (!solid_.input().temperatures.empty())
      fields_.state.push_back({"temperature", {std::move(temperatures_)}});
    return std::move(fields_);
  }

 private:
  struct Copy {
    int zone;
    int material;
    int next;  // the same node in another zone
    int cells;
  };

  int copy_of(int node, int zone) const {
    int point = first_copy_[node];
    while (point >= 0 && copies_[point].zone != zone) point = copies_[point].next;
    return point;
  }

  void add_point(int node, int cell) {
    const Model& model = solid_.model();
    copies_.push_back(
        {model.cell_settings[cell].zone, model.cell_materials[cell], first_copy_[node], 0});
    first_copy_[node] = count(copies_) - 1;
    fields_.positions.push_back(model.nodes[node].position);
    fields_.node_numbers.push_back(model.nodes[node].number);
    fields_.displacements.push_back(displacements_.nodes[node]);
    if (!velocities_.nodes.empty()) fields_.velocities.push_back(velocities_.nodes[node]);
    fields_.stresses.emplace_back();
    temperatures_.emplace_back();
    for (StateField& field : fields_.state) {
      for (Vector& component : field.components) component.emplace_back();
    }
    if (!has_pores_) return;
    fields_.pore_pressures.emplace_back();
    fields_.fluid_fluxes.emplace_back();
  }

  void add_state(int point, const Dense& to_nodes, int node, const double* state) {
    for (StateField& field : fields_.state) {
      int place = material_.offset(field.name);
      for (Vector& component : field.components) {
        for (int q = 0; q < to_nodes.columns(); ++q)
          component[point] += to_nodes(node, q) * state[material_.width() * q + place];
        ++place;
      }
    }
  }

  const Solid& solid_;
  const LocalValues& displacements_;
  const LocalValues& velocities_;
  const History& material_;
  bool has_pores_;
  int next_point_ = 0;
  std::vector<int> first_copy_;
  std::vector<Copy> copies_;
  Vector temperatures_;
  BulkFields fields_;
};

}  // namespace

std::vector<Symmetric> total_stresses(const Solid& solid, int cell, const Vector& displacements,
                                      const CellConditions& conditions, const double* state) {
  const Initials& initials = solid.model().cell_settings[cell].initials;
  std::vector<Symmetric> initial;
  for (const int node : solid.model().cells.nodes(cell)) {
    if (initials.stress >= 0)
      initial.push_back(
          initial_stress(solid.input(), initials, solid.model().nodes[node].position));
  }
  return element_of(solid, cell, solid.input().finite)
      .stresses(displacements, state, conditions.pushes, initial,
                thermal_strains(solid, cell, conditions.temperatures));
}

BulkFields recover_fields(const Solid& solid, const LocalValues& displacements,
                          const History& material, const ConditionSource& conditions,
                          const LocalValues& velocities) {
  Averages averages(
      solid, displacements, velocities, material,
      conditions && (solid.input().has_porous_material() || !solid.input().pores.empty()));
  for (int cell = 0; cell < solid.model().cells.size(); ++cell)
    averages.add_cell(cell, conditions ? conditions(cell) : CellConditions{});
  return std::move(averages).finish();
}

}  // namespace stickslip

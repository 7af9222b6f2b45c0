#include "stickslip/solid/recovery.h"

#include <algorithm>

#include "stickslip/core/invariants.h"
#include "stickslip/solid/element.h"
#include "stickslip/solid/initial_stress.h"
#include "stickslip/solid/temperatures.h"

namespace stickslip {
namespace {

std::vector<Symmetric> stresses_of(const Element& element, const Solid& solid, int cell,
                                   const Vector& displacements, const CellConditions& conditions,
                                   const double* state) {
  const Initials& initials = solid.model().cell_settings[cell].initials;
  std::vector<Symmetric> initial;
  for (const int node : solid.model().cells.nodes(cell)) {
    if (initials.stress >= 0)
      initial.push_back(
          initial_stress(solid.input(), initials, solid.model().nodes[node].position));
  }
  return element.stresses(displacements, state, conditions.pushes, initial,
                          thermal_strains(solid, cell, conditions.temperatures));
}

/// The strain at which a sheet has no stress across it. `free` is the part that takes no stress.
double thickness_strain(const Material& law, const Symmetric& strain, const Symmetric& free) {
  const Symmetric& moduli = law.moduli(ModelKind::three_d)[2];
  double stress = 0;
  for (const int i : {0, 1, 3}) stress += (i == 3 ? 2 : 1) * moduli[i] * (strain[i] - free[i]);
  return free[2] - stress / moduli[2];
}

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
    const bool is_finite = solid_.input().finite;
    const Element element = element_of(solid_, cell, is_finite);
    const Vector moved = solid_.cell_displacements(cell, displacements_);
    const std::vector<Symmetric> stresses =
        stresses_of(element, solid_, cell, moved, conditions, state);
    std::vector<Symmetric> strains = element.strains(moved);
    if (solid_.section().kind == ModelKind::plane_stress)
      thin(cell, thermal_strains(solid_, cell, conditions.temperatures), state, strains);
    const Mat3 deformation = is_finite ? element.deformation(moved) : Mat3{};
    std::vector<int> points(nodes.size());
    for (int i = 0; i < nodes.size(); ++i) {
      if (own && copy_of(nodes[i], zone) < 0) add_point(nodes[i], cell);
      const int point = points[i] = copy_of(nodes[i], zone);
      if (point < 0) continue;
      ++copies_[point].cells;
      add_stress(point, stresses[i]);
      fields_.strains[point] = fields_.strains[point] + strains[i];
      if (is_finite) fields_.deformations[point] += deformation;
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
      fields_.strains[point] = 1.0 / copy.cells * fields_.strains[point];
      if (solid_.input().finite)
        fields_.deformations[point] = 1.0 / copy.cells * fields_.deformations[point];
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
    estimate_errors();
    return std::move(fields_);
  }

 private:
  struct Copy {
    int zone;
    int material;
    int next;  // the same node in another zone
    int cells;
    double scatter = 0;  // the sum of the squares of the cells' stresses about their mean
  };

  // Welford's update.
  void add_stress(int point, const Symmetric& stress) {
    Copy& copy = copies_[point];
    Symmetric& sum = fields_.stresses[point];
    if (copy.cells > 1) {
      const Symmetric miss = stress - 1.0 / (copy.cells - 1) * sum;
      copy.scatter += contracted(miss, miss) * (copy.cells - 1) / copy.cells;
    }
    sum = sum + stress;
  }

  void thin(int cell, const Dense& thermal, const double* state,
            std::vector<Symmetric>& strains) const {
    const Dense& to_nodes = reference_element(solid_.model().cells.shapes[cell]).to_nodes;
    const int plastic = material_.offset("plastic_strain");
    for (int i = 0; i < count(strains); ++i) {
      Symmetric free{};
      for (int q = 0; q < to_nodes.columns(); ++q) {
        for (int c = 0; c < 6; ++c) {
          if (thermal.rows() > 0)
            free[c] += to_nodes(i, q) * thermal(6 * q + c, 0) / (c < 3 ? 1 : 2);
          if (plastic >= 0) free[c] += to_nodes(i, q) * state[material_.width() * q + plastic + c];
        }
      }
      strains[i][2] = thickness_strain(*solid_.material(cell).law, strains[i], free);
    }
  }

  // A corner has one cell, and so no jump of its own.
  void estimate_errors() {
    const Model& model = solid_.model();
    Vector sums(solid_.local_unknowns());
    for (int cell = 0; cell < model.owned_cells; ++cell) {
      double square = 0;
      for (const int point : fields_.cells.nodes(cell))
        square = std::max(square, copies_[point].scatter / copies_[point].cells);
      for (const int node : model.cells.nodes(cell)) {
        sums[model.dimension * node] += std::sqrt(square);
        sums[model.dimension * node + 1] += 1;
      }
    }
    sums = solid_.ghosted(solid_.summed(sums));
    fields_.stress_errors.resize(copies_.size());
    for (int node = 0; node < count(first_copy_); ++node) {
      for (int point = first_copy_[node]; point >= 0; point = copies_[point].next)
        fields_.stress_errors[point] =
            sums[model.dimension * node] / sums[model.dimension * node + 1];
    }
  }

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
    fields_.strains.emplace_back();
    if (solid_.input().finite) fields_.deformations.emplace_back();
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
  return stresses_of(element_of(solid, cell, solid.input().finite), solid, cell, displacements,
                     conditions, state);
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

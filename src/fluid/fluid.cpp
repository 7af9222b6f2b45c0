#include "stickslip/fluid/fluid.h"

#include "parts.h"
#include "stickslip/solid/cell_kinematics.h"

namespace stickslip {
namespace {

void refuse_uneven_gravity(const Case& input) {
  for (const Pull& pull : pulls_of(input)) {
    for (const StepInput& step : input.steps) {
      const auto change = step.changes.find(pull.control);
      if (change == step.changes.end() || !change->second.value.uses_position()) continue;
      throw InputError(change->second.value.origin(),
                       "gravity that varies in space cannot act on a pore fluid in this version. "
                       "Make it uniform, or give [fluid] a \"density\" of 0.");
    }
  }
}

/// What the fluid in every cell is formed from.
struct FluidState {
  const Fluid& fluid;
  Vector pressures;  ///< localized, like the next
  Vector initial_pressures;
  Vector nominal;
  std::vector<Pull> pulls;
  std::vector<std::vector<bool>> loaded;
  const LocalValues* displacements;  ///< null in small kinematics

  CellConditions operator()(int cell) const {
    const Solid& solid = fluid.solid();
    const Model& model = solid.model();
    if (model.cell_settings[cell].compartment < 0) return {};
    const Porosity porosity(solid.input().material(model.cell_materials[cell]), solid.input());
    CellConditions result{fluid.space().cell_values(cell, pressures), {}, {}};
    result.pushes = fluid.space().cell_values(cell, initial_pressures);
    for (int i = 0; i < count(result.pushes); ++i)
      result.pushes[i] = porosity.biot * (result.pressures[i] - result.pushes[i]);

    result.fluxes.resize(result.pressures.size());
    if (porosity.mobility == 0) return result;
    const Dense& to_nodes = reference_element(model.cells.shapes[cell]).to_nodes;
    const std::vector<PressureSample> samples = cell_samples(solid, cell);
    Vector excess = result.pressures;
    for (const Pull& pull : pulls) {
      for (int i = 0; loaded[pull.load][cell] && i < count(excess); ++i) {
        const int node = model.cells.nodes(cell)[i];
        Vec3 position = model.nodes[node].position;
        if (displacements != nullptr && pull.component >= 0) position += displacements->nodes[node];
        excess[i] -= strength(pull, nominal) * still_pressure(solid.input(), pull, position);
      }
    }
    std::optional<CellKinematics> kinematics;
    if (displacements != nullptr) kinematics.emplace(solid.cell(cell), solid.section(), true);
    for (int q = 0; q < count(samples); ++q) {
      Vec3 drive;
      for (int a = 0; a < count(samples[q].gradients); ++a)
        drive -= excess[a] * samples[q].gradients[a];
      if (kinematics) {
        const Mat3 f = kinematics->deformation(q, solid.cell_displacements(cell, *displacements));
        drive = f * drive / determinant(f);
      }
      for (int i = 0; i < count(result.fluxes); ++i)
        result.fluxes[i] += porosity.mobility * to_nodes(i, q) * drive;
    }
    return result;
  }
};

}  // namespace

Fluid::Fluid(const Solid& solid, const ConstraintSet& constraints,
             const std::vector<Interface>& interfaces)
    : solid_(solid),
      space_(solid),
      contacts_(connect_contacts(solid, constraints, interfaces, space_)) {
  refuse_uneven_gravity(solid.input());
  matrices_ = assemble_flow(*this);
  for (int pore = 0; pore < count(solid.input().pores); ++pore)
    spots_.push_back(locate_pore(*this, pore));
  wet(interfaces);
}

void Fluid::wet(const std::vector<Interface>& interfaces) {
  Wetting wetting = wet_points(solid_, interfaces, space_, contacts_);
  rules_ = std::move(wetting.rules);
  sides_ = Matrix(solid_.comm(), own_unknowns(), 2 * count(rules_), wetting.entries);
}

int Fluid::own_pressures() const {
  return space_.own_unknowns() + (solid_.owns_border() ? count(contacts_.pressure_nodes) : 0);
}

int Fluid::own_unknowns() const {
  return own_pressures() + (solid_.owns_border() ? count(contacts_.links) : 0);
}

int Fluid::row_of(int unknown) const {
  const int row = unknown - space_.first_unknown();
  return row >= 0 && row < own_unknowns() ? row : -1;
}

std::vector<int> Fluid::holders(const std::vector<bool>& prescribed) const {
  std::vector<int> result(own_unknowns(), -1);
  for (int pore = count(spots_) - 1; pore >= 0; --pore) {
    if (!prescribed[solid_.input().pores[pore].control]) continue;
    for (const int row : spots_[pore].rows) result[row] = pore;
  }
  return result;
}

std::vector<bool> Fluid::inert_rows(StepInput::Kind kind) const {
  const Vector conductances = matrices_.conductance.diagonal();
  const Vector linked = matrices_.nonmortar_sides.transposed_times(Vector(own_unknowns(), 1));
  std::vector<bool> inert(own_unknowns());
  for (int row = 0; row < own_pressures(); ++row) {
    const bool stores = kind != StepInput::Kind::statics && row < space_.own_unknowns() &&
                        matrices_.storages[row] + matrices_.compliances[row] > 0;
    inert[row] = conductances[row] == 0 && linked[row] == 0 && !stores;
  }
  return inert;
}

Vector Fluid::free_rows(const std::vector<bool>& prescribed, StepInput::Kind kind) const {
  const std::vector<int> held = holders(prescribed);
  const std::vector<bool> inert = inert_rows(kind);
  Vector marks(own_unknowns());
  for (int row = 0; row < own_pressures(); ++row) marks[row] = held[row] < 0 && !inert[row] ? 1 : 0;
  return marks;
}

Matrix Fluid::storage_with_inertia(double duration) const {
  std::vector<Entry> entries =
      Matrix::with_diagonal(solid_.comm(), matrices_.storages).own_entries();
  for (int k = 0; k < count(matrices_.smoothing); ++k) {
    const auto& [row, column, value] = matrices_.smoothing[k];
    const double part =
        value / (1 + matrices_.smoothing_transits[k].value / (value * duration * duration));
    entries.push_back({row, column, part});
    entries.push_back({row, row, -part});
  }
  return {solid_.comm(), own_unknowns(), own_unknowns(), entries};
}

Vector Fluid::seepage(const Vector& nominal, const std::optional<Vector>& displacement) const {
  Vector sum(own_unknowns());
  for (const Pull& pull : pulls_of(solid_.input()))
    add(sum, strength(pull, nominal), matrices_.seepages.at(pull.control));
  if (!displacement) return sum;
  for (const auto& [control, lift] : matrices_.lifts)
    add(sum, nominal[control], lift * *displacement);
  return sum;
}

std::vector<Vec3> Fluid::unit_weights(const Vector& nominal) const {
  std::vector<Vec3> weights(solid_.model().cells.size());
  for (const Pull& pull : pulls_of(solid_.input())) {
    if (pull.component < 0) continue;
    for (const int cell : solid_.model().load_cells[pull.load])
      weights[cell][pull.component] += solid_.input().fluid.density * nominal[pull.control];
  }
  return weights;
}

ConditionSource Fluid::source(const Vector& pressures, const Vector& nominal,
                              const LocalValues* displacements) const {
  return FluidState{
      *this,        space_.localize(pressures), space_.localize(matrices_.initial_pressures),
      nominal,      pulls_of(solid_.input()),   loaded_cells(solid_.model()),
      displacements};
}

}  // namespace stickslip

#include "stickslip/solid/temperatures.h"

#include <algorithm>

#include "stacked.h"
#include "stickslip/fem/reference.h"
#include "stickslip/solid/element.h"

namespace stickslip {
namespace {

/// The engineering strain of one degree.
Symmetric expansion_along(const Vec3& expansion, const Material& law) {
  const std::optional<Orthotropy>& orthotropy = law.constants().orthotropy;
  const Mat3 axes = orthotropy ? orthotropy->axes : Mat3::identity();
  Mat3 e;
  for (int d = 0; d < 3; ++d) e += expansion[d] * outer(axes[d], axes[d]);
  return {e[0][0], e[1][1], e[2][2], 2 * e[0][1], 2 * e[1][2], 2 * e[0][2]};
}

/// The factor that takes `pattern` to `values` on all ranks, if there is one.
std::optional<double> multiple_of(const Comm& comm, const Vector& pattern, Vector values) {
  double square = dot(pattern, pattern);
  double product = pattern.empty() ? 0 : dot(pattern, values);
  double size = largest(values);
  comm.sum_each(square, product);
  const double factor = square > 0 ? product / square : 0;
  add(values, -factor, pattern);
  double miss = largest(values);
  comm.max_each(size, miss);
  return miss <= 1e-13 * size ? std::optional(factor) : std::nullopt;
}

}  // namespace

std::vector<int> warmed_nodes(const Solid& solid, int table) {
  const Model& model = solid.model();
  std::vector<int> nodes;
  for (int cell = 0; cell < model.cells.size(); ++cell) {
    if (model.cell_settings[cell].temperature == table)
      nodes.insert(nodes.end(), model.cells.nodes(cell).begin(), model.cells.nodes(cell).end());
  }
  std::sort(nodes.begin(), nodes.end());
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

Dense thermal_strains(const Solid& solid, int cell, const Vector& temperatures) {
  const MaterialInput& material = solid.material(cell);
  if (temperatures.empty() || !material.expansion) return {};
  const ReferenceElement& reference = reference_element(solid.model().cells.shapes[cell]);
  Dense strains(6 * count(reference.rule), 1);
  Symmetric unit = expansion_along(*material.expansion, *material.law);
  for (int q = 0; q < count(reference.rule); ++q) {
    const ShapeValues& at = reference.at_rule[q];
    if (const auto local =
            material.orthotropy ? material.law->at(solid.cell(cell).position(at)) : nullptr)
      unit = expansion_along(*material.expansion, *local);
    const double temperature = dot(at.values, temperatures);
    for (int i = 0; i < 6; ++i) strains(6 * q + i, 0) = temperature * unit[i];
  }
  return strains;
}

Temperatures::Temperatures(const Solid& solid)
    : solid_(solid), patterns_(solid.input().temperatures.size()) {
  for (int table = 0; table < count(patterns_); ++table)
    nodes_.push_back(warmed_nodes(solid, table));
}

Vector Temperatures::in_cell(int cell, const ValuesByControl& values) const {
  const int table = solid_.model().cell_settings[cell].temperature;
  if (table < 0) return {};
  const std::vector<int>& nodes = nodes_[table];
  const Vector& all = values[solid_.input().temperatures[table].control];
  Vector own;
  for (const int node : solid_.model().cells.nodes(cell))
    own.push_back(all[std::lower_bound(nodes.begin(), nodes.end(), node) - nodes.begin()]);
  return own;
}

ThermalLoad Temperatures::integrate(int table, const ValuesByControl& values) const {
  const Model& model = solid_.model();
  Vector forces(solid_.local_unknowns());
  double energy = 0;
  for (int cell = 0; cell < model.owned_cells; ++cell) {
    if (model.cell_settings[cell].temperature != table) continue;
    const Dense strain = strains(cell, values);
    if (strain.rows() == 0) continue;
    const ThermalStrains steady{strain, strain};
    const Vector held(solid_.dimension() * model.cells.nodes(cell).size());
    CellTrial trial{held, held};
    trial.with_tangent = false;
    trial.thermal = &steady;
    const CellResponse response = elastic_element_of(solid_, cell).respond(trial);
    solid_.add_cell_forces(cell, response.forces, {}, forces);
    energy += response.energy;
  }
  for (double& force : forces) force *= -1;
  return {solid_.summed(forces), solid_.comm().sum(energy)};
}

std::shared_ptr<const ThermalLoad> Temperatures::load(const ValuesByControl& values) const {
  if (patterns_.empty()) return nullptr;
  ThermalLoad sum{Vector(solid_.own_unknowns())};
  for (int table = 0; table < count(patterns_); ++table) {
    const Vector& own = values[solid_.input().temperatures[table].control];
    auto& [pattern, load] = patterns_[table];
    const std::optional<double> multiple = multiple_of(solid_.comm(), pattern, own);
    if (!multiple) patterns_[table] = {own, integrate(table, values)};
    const double factor = multiple.value_or(1);
    add(sum.forces, factor, load.forces);
    sum.energy += factor * factor * load.energy;
  }
  return std::make_shared<ThermalLoad>(std::move(sum));
}

}  // namespace stickslip

#include "stickslip/solid/bulk.h"

#include <algorithm>

#include "stacked.h"
#include "stickslip/solid/stiffness.h"

namespace stickslip {
namespace {

/// How much of the stress of an increment's change of strain a rule adds to that at its end.
double lead_of(const StressRule& rule) {
  return rule.viscosity - (rule.is_mean ? rule.elasticity / 2 : 0);
}

/// The part of a displacement that strains nothing if all nodes have it.
Vec3 translation_in(const Section& section, Vec3 displacement) {
  if (section.axisymmetric()) displacement[0] = 0;
  return displacement;
}

void subtract_linear_part(const Dense& stiffness, const Section& section, const CellTrial& trial,
                          CellResponse& response) {
  Vector to = trial.to;
  Vector change = trial.to;
  add(change, -1, trial.from);
  // A translation would only add rounding.
  const Vec3 shift = translation_in(section, {to[0], to[1], to[2]});
  for (int k = 0; k < count(to); ++k) to[k] -= shift[k % section.dimension()];
  const Vector of_end = stiffness * to;
  const Vector of_change = stiffness * change;
  add(response.forces, -trial.rule.elasticity, of_end);
  add(response.forces, -lead_of(trial.rule), of_change);
  response.energy -= dot(of_end, to) / 2;
  response.viscous_work -= dot(of_change, change);
  if (response.tangent.rows() > 0)
    add(response.tangent, -trial.rule.elasticity - lead_of(trial.rule), stiffness);
}

/// The load vector has the work of a cell's forces `at_rest` on its bolts as they were meshed.
void add_turned_bolts(const Solid& solid, int cell, const Vector& at_rest,
                      const std::vector<Vec3>& axes, Vector& local) {
  if (at_rest.empty()) return;
  for (const auto& [scalar, offset] : solid.bolt_offsets(cell, axes))
    local[solid.local_place(solid.scalar_unknown(scalar))] += dot(offset, at_rest);
  for (const auto& [scalar, offset] : solid.bolt_offsets(cell))
    local[solid.local_place(solid.scalar_unknown(scalar))] -= dot(offset, at_rest);
}

/// The work of a cell's forces on the turning of the shortening that its bolts had at `from`.
double turning_work(const Solid& solid, int cell, const LocalValues& from, const LocalValues& to,
                    const Vector& forces) {
  double work = 0;
  for (const auto& [scalar, offset] : solid.bolt_offsets(cell, to.bolt_axes))
    work += from.scalars[scalar] * dot(offset, forces);
  for (const auto& [scalar, offset] : solid.bolt_offsets(cell, from.bolt_axes))
    work -= from.scalars[scalar] * dot(offset, forces);
  return work;
}

}  // namespace

History initial_material_state(const Solid& solid) {
  int points = 0;
  for (const Shape shape : solid.model().cells.shapes)
    points += count(reference_element(shape).rule);
  return {material_variables(solid.input()), points};
}

Bulk::Bulk(const Solid& solid, bool is_finite)
    : solid_(solid), is_linear_(!is_finite && solid.is_linear()) {
  const Model& model = solid.model();
  for (int cell = 0; cell < (is_linear_ ? model.owned_cells : model.cells.size()); ++cell)
    cells_.push_back(element_of(solid, cell, is_finite));
  if (is_finite) return;
  if (is_linear_) {
    stiffness_ = assemble_stiffness(solid);
  } else {
    assemble_elastic_range();
  }
  bodies_.assign(solid.own_unknowns(), -1);
  for (int node = 0; node < count(model.nodes); ++node) {
    if (!model.owns(node)) continue;
    std::fill_n(&bodies_[solid.unknown(node, 0) - solid.first_unknown()], solid.dimension(),
                model.nodes[node].body);
  }
  for (int bolt = 0; solid.owns_border() && bolt < count(model.bolts); ++bolt) {
    bodies_[solid.scalar_unknown(solid.bolt_scalar(bolt)) - solid.first_unknown()] =
        model.nodes[model.bolts[bolt].nodes.front()].body;
  }
}

void Bulk::assemble_elastic_range() {
  CellSum& sum = sum_.emplace(solid_);
  for (int cell = 0; cell < count(cells_); ++cell) {
    const Material& law = *solid_.material(cell).law;
    is_in_range_.push_back((law.is_linear() || law.is_plastic()) &&
                           solid_.bolt_offsets(cell).empty());
    if (is_in_range_.back() && sum.needs(cell)) sum.add(cell, cells_[cell].stiffness());
  }
  StiffnessTerms range = sum.take();
  stiffness_ = Matrix(solid_.comm(), *range.pattern, range.values);
  range_values_ = std::move(range.values);
}

Bulk::Terms Bulk::respond(const Trial& trial) {
  Terms terms = is_linear_ ? multiply(trial) : sum_cells(trial);
  Vector sums = terms.viscous_work;
  const std::array totals{&terms.stored, &terms.dissipated, &terms.turning_work, &terms.unaccounted,
                          &terms.thermal_work};
  for (const double* total : totals) sums.push_back(*total);
  solid_.comm().sum(sums);
  std::copy_n(sums.begin(), terms.viscous_work.size(), terms.viscous_work.begin());
  for (int i = 0; i < count(totals); ++i) *totals[i] = sums[terms.viscous_work.size() + i];
  terms.greatest_force = solid_.comm().max(terms.greatest_force);
  return terms;
}

std::optional<CellResponse> Bulk::respond_cell(int cell, CellTrial trial) {
  const Element& element = cells_[cell];
  if (is_in_range_.empty() || !is_in_range_[cell]) return element.respond(trial);
  const bool is_plastic = solid_.material(cell).law->is_plastic();
  if (trial.thermal == nullptr &&
      (!is_plastic || (element.is_virgin(trial.state) && element.yield_use(trial.to, {}) < 1)))
    return std::nullopt;
  trial.with_tangent = trial.with_tangent && is_plastic;
  CellResponse response = element.respond(trial);
  const auto [known, is_new] = cell_stiffnesses_.try_emplace(cell);
  if (is_new) known->second = element.stiffness();
  subtract_linear_part(known->second, solid_.section(), trial, response);
  return response;
}

Bulk::Terms Bulk::sum_cells(const Trial& trial) {
  const Model& model = solid_.model();
  if (trial.with_tangent && !sum_) sum_.emplace(solid_);
  Terms terms =
      stiffness_.handle() == nullptr
          ? Terms{Vector(solid_.own_unknowns()), {}, trial.state, 0, 0, Vector(trial.rules.size())}
          : multiply(trial);
  Vector forces(solid_.local_unknowns());
  const double duration = std::max(0.0, trial.duration);  // a snap-back turns the clock back
  for (int cell = 0, point = 0; cell < count(cells_); point += cells_[cell++].points()) {
    const Vector from = solid_.cell_displacements(cell, trial.from.local);
    const Vector to = solid_.cell_displacements(cell, trial.to.local);
    const int body = body_of(model, cell);
    Vector pushes = trial.rises.empty() ? Vector() : trial.rises[cell];
    if (!pushes.empty()) add(pushes, 1, cells_[cell].initial_pushes());
    const ThermalStrains thermal = trial.thermal ? trial.thermal(cell) : ThermalStrains{};
    const std::optional<CellResponse> found = respond_cell(
        cell, {from, to, trial.rules[body], trial.state.at(point), terms.state.at(point),
               pushes.empty() ? nullptr : &pushes, trial.with_tangent, duration,
               thermal.to.rows() > 0 ? &thermal : nullptr});
    if (!found) continue;
    const CellResponse& response = *found;
    if (response.tangent.rows() > 0) sum_->add(cell, response.tangent, trial.to.local.bolt_axes);
    if (cell >= model.owned_cells) continue;
    terms.stored += response.energy;
    terms.dissipated += response.dissipated;
    terms.unaccounted += response.unaccounted;
    terms.thermal_work += response.thermal_work;
    terms.viscous_work[body] += response.viscous_work;
    terms.greatest_force = std::max({terms.greatest_force, largest(response.forces),
                                     largest(response.at_rest), response.thermal_force});
    add_turned_bolts(solid_, cell, response.at_rest, trial.to.local.bolt_axes, forces);
    solid_.add_cell_forces(cell, response.forces, trial.to.local.bolt_axes, forces);
    terms.turning_work +=
        turning_work(solid_, cell, trial.from.local, trial.to.local, response.forces);
  }
  add(terms.forces, 1, solid_.summed(forces));
  if (!trial.with_tangent) return terms;
  terms.stiffness = sum_->take();
  const Vector factors = row_factors(trial.rules);
  const std::vector<int>& starts = terms.stiffness.pattern->starts;
  for (int row = 0; row < count(factors); ++row) {
    for (int k = starts[row]; k < starts[row + 1]; ++k)
      terms.stiffness.values[k] += factors[row] * range_values_[k];
  }
  return terms;
}

Vector Bulk::without_translations(const Configuration& configuration) const {
  const Model& model = solid_.model();
  Vector rest = configuration.displacement;
  for (int node = 0; node < count(model.nodes); ++node) {
    const int anchor = model.bodies[model.nodes[node].body].anchors.front();
    solid_.add_at_node(rest, node,
                       -translation_in(solid_.section(), configuration.local.nodes[anchor]));
  }
  return rest;
}

Bulk::Terms Bulk::multiply(const Trial& trial) const {
  const Vector to = without_translations(trial.to);
  Vector change = to;
  add(change, -1, without_translations(trial.from));
  const Vector of_change = stiffness_ * change;
  Terms terms{stiffness_ * to, {}, trial.state, 0, 0, Vector(trial.rules.size())};
  terms.stored = dot(terms.forces, to) / 2;
  terms.greatest_force = std::max(largest(terms.forces), largest(of_change));
  for (int i = 0; i < count(to); ++i) {
    if (bodies_[i] < 0) continue;
    const StressRule& rule = trial.rules[bodies_[i]];
    terms.forces[i] = rule.elasticity * terms.forces[i] + lead_of(rule) * of_change[i];
    terms.viscous_work[bodies_[i]] += change[i] * of_change[i];
  }
  if (!trial.with_tangent || !is_linear_) return terms;
  const Vector factors = row_factors(trial.rules);
  stiffness_.for_each([&](const Entry& entry) {
    const double factor = factors[entry.row - solid_.first_unknown()];
    if (factor != 0)
      terms.stiffness.entries.push_back({entry.row, entry.column, factor * entry.value});
  });
  return terms;
}

Vector Bulk::row_factors(const std::vector<StressRule>& rules) const {
  Vector factors(bodies_.size());
  for (int i = 0; i < count(factors); ++i) {
    if (bodies_[i] >= 0) factors[i] = rules[bodies_[i]].elasticity + lead_of(rules[bodies_[i]]);
  }
  return factors;
}

Vector Bulk::tangent_times(const std::vector<StressRule>& rules, const Vector& change) const {
  return products(row_factors(rules), stiffness_ * change);
}

std::optional<Bulk::Place> Bulk::inverted_cell(const LocalValues& displacements) const {
  const Model& model = solid_.model();
  int first = -1;
  for (int cell = 0; cell < model.owned_cells; ++cell) {
    if ((first < 0 || model.cell_indices[cell] < model.cell_indices[first]) &&
        cells_[cell].is_inverted(solid_.cell_displacements(cell, displacements)))
      first = cell;
  }
  const double index = first < 0 ? HUGE_VAL : model.cell_indices[first];
  const double least = solid_.comm().min(index);
  if (std::isinf(least)) return std::nullopt;
  std::vector<Place> mine;
  if (index == least) {
    const Cell cell = solid_.cell(first);
    mine.push_back({model.nodes[model.cells.nodes(first)[0]].number, body_of(model, first),
                    cell.position(reference_element(cell.shape).at_centre)});
  }
  return solid_.comm().all_gather(mine).front();
}

double Bulk::greatest_gradient(const Vector& displacements) const {
  const LocalValues local = solid_.localize(displacements);
  double most = 0;
  for (int cell = 0; cell < solid_.model().owned_cells; ++cell)
    most = std::max(most, cells_[cell].greatest_gradient(solid_.cell_displacements(cell, local)));
  return solid_.comm().max(most);
}

std::vector<Vector> Bulk::weighted_strains(const LocalValues& displacements) const {
  std::vector<Vector> strains(solid_.model().owned_cells);
  for (int cell = 0; cell < count(strains); ++cell)
    strains[cell] = cells_[cell].weighted_strains(solid_.cell_displacements(cell, displacements));
  return strains;
}

}  // namespace stickslip

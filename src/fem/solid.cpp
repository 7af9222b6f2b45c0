#include "stickslip/fem/solid.h"

#include <algorithm>

#include "stickslip/fem/face.h"
#include "stickslip/materials/material.h"

namespace stickslip {

Solid::Solid(const Comm& comm, const Case& input, const Model& model)
    : comm_(comm),
      input_(input),
      model_(model),
      section_{input.kind, input.thickness, input.revision} {
  for (int rigid = 0; rigid < count(input.rigids); ++rigid) {
    const std::optional<Vec3>& at = input.rigids[rigid].at;
    reference_points_.push_back(at ? *at : centroid(model, model.rigids[rigid], section_));
  }
  for (int bolt = 0; bolt < count(input.bolts); ++bolt) {
    bolt_axes_.push_back(input.bolts[bolt].axis);
    for (const int cell : model.bolt_cells[bolt]) bolts_of_cell_.emplace(cell, bolt);
  }

  std::vector<int> local;
  for (int node = 0; node < count(model.nodes); ++node) {
    for (int d = 0; d < dimension(); ++d) local.push_back(unknown(node, d));
  }
  for (int scalar = 0; scalar < border(); ++scalar) local.push_back(scalar_unknown(scalar));
  to_local_ = Matrix::picking(comm, own_unknowns(), local);
  own_places_.resize(own_unknowns());
  for (int place = 0; place < count(local); ++place) {
    const int own = local[place] - first_unknown();
    (own >= 0 && own < own_unknowns() ? own_places_[own] : other_places_[local[place]]) = place;
  }
}

int Solid::control_of(int scalar) const {
  if (scalar >= bolt_scalar(0)) return input_.bolts[scalar - bolt_scalar(0)].control;
  return has_motion(input_.kind, scalar % 6) ? input_.rigids[scalar / 6].controls[scalar % 6] : -1;
}

void Solid::add_at_node(Vector& vector, int node, const Vec3& value) const {
  if (!model_.owns(node)) return;
  for (int d = 0; d < dimension(); ++d) vector[unknown(node, d) - first_unknown()] += value[d];
}

void Solid::add_at_scalar(Vector& vector, int scalar, double value) const {
  if (owns_border()) vector[dimension() * model_.owned_nodes + scalar] += value;
}

void Solid::add_at_node(std::vector<Entry>& entries, int node, int column,
                        const Vec3& value) const {
  if (!model_.owns(node)) return;
  for (int d = 0; d < dimension(); ++d) {
    if (value[d] != 0) entries.push_back({unknown(node, d), column, value[d]});
  }
}

void Solid::add_at_scalar(std::vector<Entry>& entries, int scalar, int column, double value) const {
  if (owns_border() && value != 0) entries.push_back({scalar_unknown(scalar), column, value});
}

LocalValues Solid::localize(const Vector& vector) const {
  const Vector values = to_local_ * vector;
  LocalValues local{std::vector<Vec3>(model_.nodes.size()),
                    Vector(values.end() - border(), values.end() - border() + scalars())};
  for (int node = 0; node < count(local.nodes); ++node) {
    for (int d = 0; d < dimension(); ++d) local.nodes[node][d] = values[dimension() * node + d];
  }
  return local;
}

void Solid::set_at_node(Vector& vector, int node, const Vec3& value) const {
  if (!model_.owns(node)) return;
  for (int d = 0; d < dimension(); ++d) vector[unknown(node, d) - first_unknown()] = value[d];
}

Vec3 Solid::at_rigid(const Vector& vector, int rigid, int first_motion) const {
  if (!owns_border()) return {};
  const double* values =
      &vector[scalar_unknown(rigid_scalar(rigid, first_motion)) - first_unknown()];
  return {values[0], values[1], values[2]};
}

void Solid::set_at_rigid(Vector& vector, int rigid, int first_motion, const Vec3& value) const {
  for (int d = 0; owns_border() && d < 3; ++d) {
    if (has_motion(input_.kind, first_motion + d))
      vector[scalar_unknown(rigid_scalar(rigid, first_motion + d)) - first_unknown()] = value[d];
  }
}

void Solid::add_at_rigid(std::vector<Entry>& entries, int rigid, int first_motion,
                         const Mat3& block) const {
  const int first = scalar_unknown(rigid_scalar(rigid, first_motion));
  for (int i = 0; owns_border() && i < 9; ++i)
    entries.push_back({first + i / 3, first + i % 3, block[i / 3][i % 3]});
}

Vec3 Solid::rigid_displacement(int rigid, int motion, const Vec3& position) const {
  return has_motion(input_.kind, motion) ? unit_motion(motion, position - reference_points_[rigid])
                                         : Vec3{};
}

Cell Solid::cell(int index) const {
  Cell result{model_.cells.shapes[index], {}};
  result.positions.reserve(model_.cells.nodes(index).size());
  for (const int node : model_.cells.nodes(index))
    result.positions.push_back(model_.nodes[node].position);
  return result;
}

bool Solid::is_linear() const {
  return !input_.finite && std::all_of(input_.materials.begin(), input_.materials.end(),
                                       [&](const MaterialInput& given) {
                                         return given.law->is_linear() ||
                                                (given.law->is_plastic() && !input_.has_yielded);
                                       });
}

bool Solid::has_plasticity() const {
  return std::any_of(input_.materials.begin(), input_.materials.end(),
                     [](const MaterialInput& given) { return given.law->is_plastic(); });
}

bool Solid::may_creep() const {
  return std::any_of(input_.materials.begin(), input_.materials.end(),
                     [](const MaterialInput& given) {
                       return !given.law->variables().empty() && !given.law->is_plastic();
                     });
}

std::vector<std::pair<int, Vector>> Solid::bolt_offsets(int cell,
                                                        const std::vector<Vec3>& axes) const {
  std::vector<std::pair<int, Vector>> offsets;
  const Span<int> nodes = model_.cells.nodes(cell);
  for (auto [use, end] = bolts_of_cell_.equal_range(cell); use != end; ++use) {
    const int bolt = use->second;
    Vector offset(dimension() * nodes.size());
    for (int i = 0; i < nodes.size(); ++i) {
      if (place_in(model_.bolts[bolt], nodes[i]) < 0) continue;
      for (int d = 0; d < dimension(); ++d)
        offset[dimension() * i + d] = -(axes.empty() ? bolt_axes_ : axes)[bolt][d];
    }
    offsets.emplace_back(bolt_scalar(bolt), std::move(offset));
  }
  return offsets;
}

Vector Solid::cell_displacements(int cell, const LocalValues& displacements) const {
  Vector values;
  values.reserve(dimension() * model_.cells.nodes(cell).size());
  for (const int node : model_.cells.nodes(cell)) {
    for (int d = 0; d < dimension(); ++d) values.push_back(displacements.nodes[node][d]);
  }
  for (const auto& [scalar, offset] : bolt_offsets(cell, displacements.bolt_axes))
    add(values, displacements.scalars[scalar], offset);
  return values;
}

void Solid::add_cell_forces(int cell, const Vector& forces, const std::vector<Vec3>& bolt_axes,
                            Vector& local) const {
  const Span<int> nodes = model_.cells.nodes(cell);
  for (int i = 0; i < count(forces); ++i)
    local[dimension() * nodes[i / dimension()] + i % dimension()] += forces[i];
  for (const auto& [scalar, offset] : bolt_offsets(cell, bolt_axes))
    local[local_place(scalar_unknown(scalar))] += dot(offset, forces);
}

}  // namespace stickslip

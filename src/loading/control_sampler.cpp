#include "stickslip/loading/control_sampler.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "stickslip/contact/initial_state.h"
#include "stickslip/fem/face.h"
#include "stickslip/solid/follower.h"

namespace stickslip {
namespace {

using Mode = Control::Mode;
using Role = ControlTarget::Role;

double gap_at(const ContactPoint& point, double gap) {
  return point.parting * (gap < 0 ? point.spread * gap : gap);
}

/// The places of all ranks, in an order that does not depend on their number.
std::vector<Vec3> gathered(const Comm& comm, const std::vector<Vec3>& own) {
  std::vector<Vec3> all = comm.all_gather(own);
  std::sort(all.begin(), all.end(),
            [](const Vec3& a, const Vec3& b) { return a.entries < b.entries; });
  return all;
}

std::vector<Vec3> load_places(const Solid& solid, int load) {
  const Model& model = solid.model();
  const Region& region = model.loads[load];
  std::vector<Vec3> places;
  for (int f = 0; f < region.faces.size(); ++f) {
    const Face face(model, region.faces, f);
    for (const QuadraturePoint& point : face_rule(face.shape, 2))
      places.push_back(face.at(point.position).position);
  }
  if (!places.empty()) return places;
  for (const int node : region.nodes) places.push_back(model.nodes[node].position);
  if (!places.empty()) return places;
  for (const int cell : model.load_cells[load]) {
    if (cell >= model.owned_cells) continue;
    const Span<int> nodes = model.cells.nodes(cell);
    Vec3& centre = places.emplace_back();
    for (const int node : nodes) centre += model.nodes[node].position / nodes.size();
  }
  return gathered(solid.comm(), places);
}

}  // namespace

ControlSampler::ControlSampler(const Solid& solid,
                               const std::vector<std::vector<DirichletConstraint>>& dirichlet,
                               const std::vector<Interface>& interfaces, const Fluid* fluid)
    : solid_(solid),
      dirichlet_(dirichlet),
      interfaces_(interfaces),
      fluid_(fluid),
      targets_(control_targets(solid)) {}

Vector ControlSampler::meshed_gaps(int contact) const {
  Vector gaps;
  for (const ContactPoint& point : interfaces_[contact].points)
    gaps.push_back(solid_.input().contacts[contact].is_joined() ? 0 : gap_at(point, point.gap));
  return gaps;
}

Vector ControlSampler::initial_pore_pressures(int contact) const {
  if (solid_.input().initials.empty()) return {};
  Vector pressures;
  for (const PointStart& start : point_starts(solid_, contact, interfaces_[contact]))
    pressures.push_back(start.pore_pressure);
  return pressures;
}

Vector ControlSampler::sample_contact(const ControlTarget& target, const Control& given,
                                      const Clock& clock) const {
  const Field& field = given.value;
  if (given.mode == Mode::free && target.role == Role::law) return {};
  if (given.mode == Mode::free)
    return target.role == Role::gap ? meshed_gaps(target.table)
                                    : initial_pore_pressures(target.table);
  if (target.role == Role::cohesion && !field.uses_position() && field({}, clock) == 0) return {};
  Vector values;
  for (const ContactPoint& point : interfaces_[target.table].points) {
    if (target.role == Role::gap && !point.is_seated) {
      values.push_back(point.gap);
      continue;
    }
    const Node& node = solid_.model().nodes[point.place()];
    const double value = field(solid_.model().meshed_position(point.place()), clock);
    values.push_back(target.role == Role::gap ? gap_at(point, value) : value);
    if (value >= 0 || (target.role != Role::friction && target.role != Role::cohesion)) continue;
    throw InputError(
        field.origin(),
        fmt::format("it is {:g} at node {}. {} cannot be negative; use max(0, ...).", value,
                    node.number, target.role == Role::friction ? "Friction" : "Cohesion"));
  }
  return values;
}

Vector ControlSampler::sample_pore(const ControlTarget& target, const Control& given,
                                   const Clock& clock) const {
  if (!is_prescribed(given)) return {given.mode == Mode::free ? 0 : given.value({}, clock)};
  Vector values;
  solid_.comm().agree([&] {
    for (const Vec3& position : fluid_->spots()[target.table].positions)
      values.push_back(given.value(position, clock));
  });
  return values;
}

Vector ControlSampler::sample(int control, const Control& given, const Clock& clock) const {
  const ControlTarget& target = targets_[control];
  const Field& field = given.value;
  const bool is_given = given.mode != Mode::free;
  Vector values;
  switch (target.role) {
    case Role::none:
      break;
    case Role::support:
      for (const DirichletConstraint& constraint : dirichlet_[control])
        values.push_back(is_given ? field(solid_.model().meshed_position(constraint.node), clock)
                                  : 0);
      break;
    case Role::scalar:
    case Role::uniform:
    case Role::spin:
      values.push_back(is_given ? field({}, clock) : 0);
      break;
    case Role::load:
      if (is_given && (field.uses_position() || field({}, clock) != 0))
        values = target.is_uniform ? Vector{field({}, clock)} : target.nodal->forces(field, clock);
      break;
    case Role::follower:
      return pressure_samples(solid_, target.table, field, clock);
    case Role::pore:
      return sample_pore(target, given, clock);
    case Role::temperature:
      if (!field.uses_position()) return Vector(target.nodes.size(), field({}, clock));
      solid_.comm().agree([&] {
        for (const int node : target.nodes)
          values.push_back(field(solid_.model().meshed_position(node), clock));
      });
      break;
    default:
      solid_.comm().agree([&] { values = sample_contact(target, given, clock); });
  }
  return values;
}

std::vector<Vec3> ControlSampler::places(int control, const Control& given) const {
  const ControlTarget& target = targets_[control];
  if (!given.value.uses_position()) return {Vec3{}};
  const std::vector<Node>& nodes = solid_.model().nodes;
  std::vector<Vec3> found;
  switch (target.role) {
    case Role::none:
    case Role::scalar:
    case Role::uniform:
    case Role::spin:
      return {Vec3{}};
    case Role::support:
      for (const DirichletConstraint& constraint : dirichlet_[control])
        found.push_back(nodes[constraint.node].position);
      return gathered(solid_.comm(), found);
    case Role::load:
    case Role::follower:
      return load_places(solid_, target.table);
    case Role::temperature:
      for (const int node : target.nodes) {
        if (solid_.model().owns(node)) found.push_back(nodes[node].position);
      }
      return gathered(solid_.comm(), found);
    case Role::pore:
      if (!is_prescribed(given)) return {Vec3{}};
      return gathered(solid_.comm(), fluid_->spots()[target.table].positions);
    default:
      for (const ContactPoint& point : interfaces_[target.table].points)
        found.push_back(nodes[point.place()].position);
      return points_of(target.table).all_gather(found);
  }
}

double ControlSampler::typical(const Vector& values) const {
  Vector sums{std::accumulate(values.begin(), values.end(), 0.0),
              static_cast<double>(values.size())};
  solid_.comm().sum(sums);
  return sums[0] / std::max(1.0, sums[1]);
}

// An overlap in the mesh is an interference fit, and comes in over the first step as a `gap` does.
Vector ControlSampler::values_at_rest(int control) const {
  const ControlTarget& target = targets_[control];
  const Control& given = solid_.input().controls[control];
  const Control& first = solid_.input().steps[0].changes.at(control);
  Vector values;
  switch (target.role) {
    case Role::support:
      return Vector(dirichlet_[control].size());
    case Role::scalar:
    case Role::uniform:
    case Role::spin:
      return Vector(1);
    case Role::temperature:
      return Vector(target.nodes.size());
    case Role::gap:
      values = meshed_gaps(target.table);
      for (int p = 0; p < count(values); ++p) {
        const bool is_meshed =
            given.mode == Mode::free || !interfaces_[target.table].points[p].is_seated;
        values[p] = is_meshed ? std::max(0.0, values[p]) : 0;
      }
      return values;
    case Role::friction:
    case Role::cohesion:
    case Role::law:
      return sample(control, first, {});
    case Role::pore_pressure:
      return initial_pore_pressures(target.table);
    case Role::pore:
      if (!is_prescribed(first)) return Vector(1);
      for (const int row : fluid_->spots()[target.table].rows)
        values.push_back(fluid_->matrices().initial_pressures[row]);
      return values;
    default:
      return values;
  }
}

// An initial stress stands in balance with the loads of the tables.
ControlValues ControlSampler::at_rest() const {
  const Case& input = solid_.input();
  ControlValues controls{{}, ValuesByControl(targets_.size()), Vector(targets_.size())};
  for (int control = 0; control < count(targets_); ++control) {
    const ControlTarget& target = targets_[control];
    const Control& given = input.controls[control];
    const bool is_load = (target.role == Role::load || target.role == Role::follower ||
                          target.role == Role::spin || target.role == Role::scalar) &&
                         given.mode == Mode::value &&
                         !is_prescribed(input.steps[0].changes.at(control));
    if (is_load && input.has_initial_stress()) {
      controls.values[control] = sample(control, given, {});
      if (!given.value.uses_position()) controls.nominal[control] = given.value();
    } else {
      controls.values[control] = values_at_rest(control);
      if (target.role == Role::pore || target.role == Role::pore_pressure)
        controls.nominal[control] = typical(controls.values[control]);
    }
  }
  return controls;
}

}  // namespace stickslip

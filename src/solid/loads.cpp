#include "stickslip/solid/loads.h"

#include <algorithm>
#include <numeric>

#include "adaptive_rule.h"

namespace stickslip {
namespace {

using Kind = LoadInput::Kind;
using Intensity = std::function<double(const Vec3&)>;

/// Returns the volume of this rank's own loaded cells.
double load_cells(const Solid& solid, int index, int component, const Intensity& intensity,
                  Vector& forces) {
  const LoadInput& load = solid.input().loads[index];
  const Model& model = solid.model();
  double own_volume = 0;
  for (const int c : model.load_cells[index]) {
    const Cell cell = solid.cell(c);
    const ReferenceElement& reference = reference_element(cell.shape);
    const double density =
        load.kind == Kind::force
            ? 1
            : solid.input().material(model.cell_materials[c]).density.value_or(0);
    for (int q = 0; q < count(reference.rule); ++q) {
      const ShapeValues& at = reference.at_rule[q];
      const Vec3 position = cell.position(at);
      const double volume = reference.rule[q].weight * determinant(cell.jacobian(at)) *
                            solid.section().depth(position);
      const Vec3 arm = position - load.at;
      const Vec3 direction =
          load.kind == Kind::spin ? arm - dot(arm, load.axis) * load.axis : Vec3::axis(component);
      const Vec3 force = volume * density * intensity(position) * direction;
      for (int i = 0; i < count(at.values); ++i)
        solid.add_at_node(forces, model.cells.nodes(c)[i], at.values[i] * force);
      if (c < model.owned_cells) own_volume += volume;
    }
  }
  return own_volume;
}

void load_faces(const Solid& solid, int index, int component, const Intensity& intensity,
                bool adapts, Vector& forces) {
  const Elements& faces = solid.model().loads[index].faces;
  const bool pressure = solid.input().loads[index].kind == Kind::pressure;
  for (int f = 0; f < faces.size(); ++f) {
    const Span<int> nodes = faces.nodes(f);
    if (std::none_of(nodes.begin(), nodes.end(),
                     [&](int node) { return solid.model().owns(node); }))
      continue;
    const Face face(solid.model(), faces, f);
    for (const auto& [xi, weight] :
         adapts ? adaptive_rule(face, intensity) : face_rule(face.shape)) {
      const Face::Sample sample = face.at(xi);
      const Vec3 direction =
          pressure ? -sample.normal() : norm(sample.normal()) * Vec3::axis(component);
      const Vec3 force =
          weight * solid.section().depth(sample.position) * intensity(sample.position) * direction;
      for (int i = 0; i < face.size; ++i)
        solid.add_at_node(forces, nodes[i], sample.values[i] * force);
    }
  }
}

void spread_force(const Solid& solid, int index, int component, const Intensity& intensity,
                  bool adapts, Vector& forces) {
  const Region& region = solid.model().loads[index];
  const Vector shares = node_shares(solid.model(), region, solid.section());
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  // On the axis, faces have no area and each node has a share of 1.
  const bool has_area =
      region.dimension + 1 == solid.dimension() && shares != Vector(shares.size(), 1);
  if (adapts && has_area) {
    const Intensity traction = [&](const Vec3& position) { return intensity(position) / total; };
    return load_faces(solid, index, component, traction, true, forces);
  }
  const Vector parts = node_shares(solid.model(), region, solid.section(), intensity);
  for (int i = 0; i < count(parts); ++i)
    solid.add_at_node(forces, region.nodes[i], parts[i] / total * Vec3::axis(component));
}

/// The rigids with a mass of their own, if the load is gravity on everything.
std::vector<int> weighed_rigids(const Solid& solid, int load) {
  const Case& input = solid.input();
  if (input.loads[load].kind != Kind::gravity || !input.loads[load].on.groups.empty()) return {};
  std::vector<int> rigids;
  for (int rigid = 0; rigid < count(input.rigids); ++rigid) {
    if (input.rigids[rigid].mass > 0) rigids.push_back(rigid);
  }
  return rigids;
}

/// Then its one component pushes in every direction.
bool is_scalar(const LoadInput& load) {
  return load.kind == Kind::pressure || load.kind == Kind::spin;
}

/// On all of this rank's unknowns.
Vector load_forces(const Solid& solid, int load, int component, const Field& field,
                   const Clock& clock) {
  const Region& region = solid.model().loads[load];
  const bool total = solid.input().loads[load].kind == Kind::force;
  const Intensity intensity = [&](const Vec3& position) { return field(position, clock); };
  const bool adapts = field.uses_position() && solid.input().revision != Revision::first;
  Vector forces(solid.own_unknowns());
  double volume = 0;
  solid.comm().agree([&] {
    if (region.nodes.empty()) {
      volume = load_cells(solid, load, component, intensity, forces);
    } else if (solid.input().loads[load].kind == Kind::nodal_force) {
      for (const int node : region.nodes)
        solid.add_at_node(forces, node,
                          intensity(solid.model().nodes[node].position) * Vec3::axis(component));
    } else if (total) {
      spread_force(solid, load, component, intensity, adapts, forces);
    } else {
      load_faces(solid, load, component, intensity, adapts, forces);
    }
  });
  for (const int rigid : weighed_rigids(solid, load)) {
    solid.add_at_scalar(forces, Solid::rigid_scalar(rigid, component),
                        solid.input().rigids[rigid].mass * intensity(solid.reference_point(rigid)));
  }
  if (total && region.nodes.empty()) {
    volume = solid.comm().sum(volume);
    for (double& force : forces) force /= volume;
  }
  return forces;
}

}  // namespace

int load_components(const Solid& solid, int load) {
  return is_scalar(solid.input().loads[load]) ? 1 : solid.dimension();
}

NodalLoad::NodalLoad(const Solid& solid, int load, int component)
    : solid_(&solid), load_(load), component_(component) {
  const Model& model = solid.model();
  std::vector<int> nodes = model.loads[load].nodes;
  for (const int cell : model.load_cells[load])
    nodes.insert(nodes.end(), model.cells.nodes(cell).begin(), model.cells.nodes(cell).end());
  std::sort(nodes.begin(), nodes.end());
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  for (const int node : nodes) {
    for (int d = 0; model.owns(node) && d < solid.dimension(); ++d) {
      if (d == component || is_scalar(solid.input().loads[load]))
        rows_.push_back(solid.unknown(node, d) - solid.first_unknown());
    }
  }
  for (const int rigid : weighed_rigids(solid, load)) {
    const int unknown = solid.scalar_unknown(Solid::rigid_scalar(rigid, component));
    if (solid.owns_border()) rows_.push_back(unknown - solid.first_unknown());
  }
  std::sort(rows_.begin(), rows_.end());
}

Vector NodalLoad::forces(const Field& field, const Clock& clock) const {
  return pick(load_forces(*solid_, load_, component_, field, clock));
}

Vector NodalLoad::pick(const Vector& own) const {
  Vector picked(own.empty() ? 0 : rows_.size());
  for (int i = 0; i < count(picked); ++i) picked[i] = own[rows_[i]];
  return picked;
}

void NodalLoad::add_to(Vector& own, double factor, const Vector& forces) const {
  for (int i = 0; i < count(forces); ++i) own[rows_[i]] += factor * forces[i];
}

Vec3 NodalLoad::resultant(const Vector& forces) const {
  const bool has_all_directions = is_scalar(solid_->input().loads[load_]);
  Vec3 sum;
  for (int i = 0; i < count(forces); ++i)
    sum[has_all_directions ? rows_[i] % solid_->dimension() : component_] += forces[i];
  return sum;
}

Vec3 follower_resultant(const Solid& solid, int load, const Vector& pressures,
                        const std::vector<Vec3>& displacements) {
  const Elements& faces = solid.model().loads[load].faces;
  Vec3 sum;
  auto pressure = pressures.begin();
  for (int f = 0; f < faces.size() && !pressures.empty(); ++f) {
    Face face(solid.model(), faces, f);
    for (int a = 0; a < face.size; ++a) face.positions[a] += displacements[faces.nodes(f)[a]];
    for (const auto& [xi, weight] : face_rule(face.shape)) {
      const Face::Sample sample = face.at(xi);
      sum += -weight * *pressure++ * solid.section().depth(sample.position) * sample.normal();
    }
  }
  return sum;
}

}  // namespace stickslip

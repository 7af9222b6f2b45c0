#include "stickslip/solid/loads.h"

#include <numeric>

#include "stickslip/solid/face.h"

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
            : solid.input().materials[model.cell_materials[c]].density.value_or(0);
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
                Vector& forces) {
  const Elements& faces = solid.model().loads[index].faces;
  const bool pressure = solid.input().loads[index].kind == Kind::pressure;
  for (int f = 0; f < faces.size(); ++f) {
    const Span<int> nodes = faces.nodes(f);
    if (std::none_of(nodes.begin(), nodes.end(),
                     [&](int node) { return solid.model().owns(node); }))
      continue;
    const Face face(solid.model(), faces, f);
    for (const auto& [xi, weight] : face_rule(face.shape)) {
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

void spread_force(const Solid& solid, const Region& region, int component,
                  const Intensity& intensity, Vector& forces) {
  const Vector shares = node_shares(solid.model(), region, solid.section());
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  const Vector parts = node_shares(solid.model(), region, solid.section(), intensity);
  for (int i = 0; i < count(parts); ++i)
    solid.add_at_node(forces, region.nodes[i], parts[i] / total * Vec3::axis(component));
}

}  // namespace

Vector load_forces(const Solid& solid, int load, int component, const Field& field,
                   const Clock& clock) {
  const Region& region = solid.model().loads[load];
  const bool total = solid.input().loads[load].kind == Kind::force;
  const Intensity intensity = [&](const Vec3& position) { return field(position, clock); };
  Vector forces(solid.own_unknowns());
  double volume = 0;
  solid.comm().agree([&] {
    if (region.nodes.empty()) {
      volume = load_cells(solid, load, component, intensity, forces);
    } else if (total) {
      spread_force(solid, region, component, intensity, forces);
    } else {
      load_faces(solid, load, component, intensity, forces);
    }
  });
  const LoadInput& input = solid.input().loads[load];
  const bool on_all_masses = input.kind == Kind::gravity && input.on.groups.empty();
  for (int rigid = 0; on_all_masses && rigid < count(solid.input().rigids); ++rigid) {
    if (const double mass = solid.input().rigids[rigid].mass; mass > 0)
      solid.add_at_scalar(forces, Solid::rigid_scalar(rigid, component),
                          mass * intensity(solid.reference_point(rigid)));
  }
  if (total && region.nodes.empty()) {
    volume = solid.comm().sum(volume);
    for (double& force : forces) force /= volume;
  }
  return forces;
}

}  // namespace stickslip

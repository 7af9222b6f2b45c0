#include "stickslip/solid/initial_stress.h"

#include <algorithm>

#include "stickslip/fem/face.h"
#include "stickslip/mesh/topology.h"
#include "stickslip/solid/cell_kinematics.h"

namespace stickslip {
namespace {

/// What takes the place of the initial traction on a face.
struct Replaced {
  std::array<bool, 4> held{};  ///< x, y, z, normal
  int flexible_grip = -1;
  std::vector<std::pair<const SupportInput*, int>>
      along_axes;  ///< supports that have their own, and keys

  Vec3 kept(Vec3 traction, const Vec3& normal, const Vec3& position) const {
    for (const auto& [support, key] : along_axes) {
      const Vec3 direction = support->direction(key, position);
      traction -= dot(traction, direction) * direction;
    }
    if (held[3]) traction -= dot(traction, normal) * normal;
    for (int d = 0; d < 3; ++d) traction[d] = held[d] ? 0 : traction[d];
    return traction;
  }
};

using Replacements = std::map<std::vector<int>, Replaced>;

std::vector<int> key_of(Span<int> nodes) {
  std::vector<int> key(nodes.begin(), nodes.end());
  std::sort(key.begin(), key.end());
  return key;
}

Replacements replacements(const Solid& solid, const std::vector<bool>& prescribed) {
  const Case& input = solid.input();
  const Model& model = solid.model();
  Replacements result;
  const auto mark = [&](const Region& region, const std::array<bool, 4>& held, int grip = -1) {
    for (int f = 0; f < region.faces.size(); ++f) {
      Replaced& replaced = result[key_of(region.faces.nodes(f))];
      for (int key = 0; key < 4; ++key) replaced.held[key] = replaced.held[key] || held[key];
      replaced.flexible_grip = std::max(replaced.flexible_grip, grip);
    }
  };
  for (const Region& region : model.loads) mark(region, {true, true, true});
  for (int rigid = 0; rigid < count(input.rigids); ++rigid) {
    const bool stiff = !input.rigids[rigid].flexible;
    mark(model.rigids[rigid], {stiff, stiff, stiff}, stiff ? -1 : rigid);
  }
  for (int support = 0; support < count(input.supports); ++support) {
    const SupportInput& about = input.supports[support];
    const Region& region = model.supports[support];
    std::array<bool, 4> held{};
    for (int key = 0; key < 4; ++key) {
      if (!prescribed[about.controls[key]]) continue;
      held[key] = !about.axes || key == 3;
      for (int f = 0; !held[key] && f < region.faces.size(); ++f)
        result[key_of(region.faces.nodes(f))].along_axes.emplace_back(&about, key);
    }
    mark(region, held);
  }
  return result;
}

// Body forces do not load the enhanced strains, so a stress that balances them must not either.
Vector cell_forces(const Solid& solid, int cell) {
  const Cell geometry = solid.cell(cell);
  const CellKinematics kinematics(geometry, solid.section(), false);
  Dense stresses(6 * kinematics.points(), 1);
  for (int q = 0; q < kinematics.points(); ++q) {
    const Symmetric stress =
        initial_stress(solid.input(), solid.model().cell_settings[cell].initials,
                       geometry.position(reference_element(geometry.shape).at_rule[q]));
    for (int i = 0; i < 6; ++i) stresses(6 * q + i, 0) = kinematics.volumes()[q] * stress[i];
  }
  return kinematics.forces(stresses, Vector(kinematics.unknowns()));
}

/// `scalars` gets this rank's part of the forces on them.
void add_inner_forces(const Solid& solid, int cell, Vector& forces, Vector& scalars) {
  const Model& model = solid.model();
  const Vector parts = cell_forces(solid, cell);
  for (int k = 0; k < count(parts); ++k) {
    solid.add_at_node(forces, model.cells.nodes(cell)[k / solid.dimension()],
                      parts[k] * Vec3::axis(k % solid.dimension()));
  }
  if (cell >= model.owned_cells) return;
  for (const auto& [scalar, offset] : solid.bolt_offsets(cell))
    scalars[scalar] += dot(offset, parts);
}

// A flexible grip's faces keep their traction, and the grip carries only the rest of its load.
void add_face_forces(const Solid& solid, const SideNodes& side, const Initials& initials,
                     const Replaced& replaced, InitialForces& forces, Vector& scalars) {
  Elements one;
  one.add(side.shape, side.nodes());
  const Face face(solid.model(), one, 0);
  for (const auto& [xi, weight] : face_rule(face.shape)) {
    const Face::Sample sample = face.at(xi);
    const Vec3 whole =
        weight * solid.section().depth(sample.position) *
        (as_matrix(initial_stress(solid.input(), initials, sample.position)) * sample.normal());
    const Vec3 kept = replaced.kept(whole, normalized(sample.normal()), sample.position);
    for (int i = 0; i < face.size; ++i) {
      if (!solid.model().owns(side.nodes()[i])) continue;
      solid.add_at_node(forces.kept, side.nodes()[i], sample.values[i] * kept);
      forces.size += sample.values[i] * norm(whole);
      for (int motion = 0; replaced.flexible_grip >= 0 && motion < 6; ++motion) {
        scalars[Solid::rigid_scalar(replaced.flexible_grip, motion)] -=
            sample.values[i] *
            dot(kept, solid.rigid_displacement(replaced.flexible_grip, motion, face.positions[i]));
      }
    }
  }
}

void add_scalars(const Solid& solid, Vector parts, Vector& forces) {
  solid.comm().sum(parts);
  for (int scalar = 0; scalar < count(parts); ++scalar)
    solid.add_at_scalar(forces, scalar, parts[scalar]);
}

}  // namespace

Symmetric initial_stress(const Case& input, const Initials& initials, const Vec3& position) {
  Symmetric stress{};
  if (initials.stress < 0) return stress;
  if (const auto& fields = input.initials[initials.stress].stress) {
    for (int c = 0; c < 6; ++c) stress[c] = (*fields)[c](position);
  }
  return stress;
}

KeptPart kept_part(const Solid& solid, const std::vector<bool>& prescribed) {
  return [replaced = replacements(solid, prescribed)](Span<int> face, const Vec3& traction,
                                                      const Vec3& normal, const Vec3& position) {
    const auto found = replaced.find(key_of(face));
    return found == replaced.end() ? traction : found->second.kept(traction, normal, position);
  };
}

double initial_pore_pressure(const Case& input, const Initials& initials, const Vec3& position) {
  if (initials.pore_pressure < 0) return 0;
  const std::optional<Field>& field = input.initials[initials.pore_pressure].pore_pressure;
  return field ? (*field)(position) : 0;
}

double effective_biot(const MaterialInput& material, ModelKind kind) {
  if (kind != ModelKind::plane_stress) return material.biot;
  return material.biot * ((1 - 2 * material.poisson) / (1 - material.poisson));
}

// A rank has all the cells around its own nodes, so it can tell which of their faces are skin.
InitialForces initial_forces(const Solid& solid, const std::vector<bool>& prescribed) {
  const Model& model = solid.model();
  InitialForces forces{Vector(solid.own_unknowns()), Vector(solid.own_unknowns())};
  if (!solid.input().has_initial_stress()) return forces;
  const Adjacency adjacency(model.cells, count(model.nodes));
  const Replacements replaced = replacements(solid, prescribed);
  Vector inner_scalars(solid.scalars());
  Vector kept_scalars(solid.scalars());
  solid.comm().agree([&] {
    for (int cell = 0; cell < model.cells.size(); ++cell) {
      const Initials& initials = model.cell_settings[cell].initials;
      if (initials.stress < 0) continue;
      // The output needs it at the nodes, and a bad value must show before that.
      for (const int node : model.cells.nodes(cell))
        initial_stress(solid.input(), initials, model.nodes[node].position);
      add_inner_forces(solid, cell, forces.inner, inner_scalars);
      for (int side = 0; side < adjacency.sides(cell); ++side) {
        if (adjacency.across({cell, side})) continue;
        const SideNodes face(model.cells, {cell, side});
        const auto found = replaced.find(key_of(face.nodes()));
        add_face_forces(solid, face, initials, found == replaced.end() ? Replaced{} : found->second,
                        forces, kept_scalars);
      }
    }
  });
  add_scalars(solid, inner_scalars, forces.inner);
  add_scalars(solid, kept_scalars, forces.kept);
  forces.size = solid.comm().sum(forces.size);
  return forces;
}

}  // namespace stickslip

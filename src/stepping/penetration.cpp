#include "stickslip/stepping/penetration.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "stickslip/core/archive.h"
#include "stickslip/fem/face.h"
#include "stickslip/nonlinear/contact_maps.h"

namespace stickslip {
namespace {

/// A node with less than this part of the greatest contact force bears nothing.
constexpr double negligible_force = 1e-8;

}  // namespace

Penetration::Penetration(const Setup& setup) : setup_(setup) {
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    if (const std::optional<PenetrationInput>& fluid = setup.input.contacts[contact].penetration)
      seals_.push_back({contact, fluid->control,
                        Flood(setup.model, setup.input, contact, setup.interfaces[contact].side)});
  }
  std::set<std::vector<int>> taken;
  for (int side = 0; side < 2; ++side) {
    for (Seal& seal : seals_) {
      const Elements& faces = (side == 0 ? seal.flood.side() : seal.flood.other_side()).faces;
      for (int f = 0; f < faces.size(); ++f)
        seal.is_own[side].push_back(
            taken.emplace(faces.nodes(f).begin(), faces.nodes(f).end()).second);
      seal.committed.faces.resize(seal.flood.side().faces.size());
    }
  }
}

// Any contact holds the fluid back, whichever of its sides has the points.
std::vector<bool> Penetration::bearing_nodes(const System& system, const State& state) const {
  std::vector<Vec3> tractions = state.iterate.tractions;
  std::fill(tractions.begin() + setup_.contact_points(), tractions.end(), Vec3{});
  const std::vector<Vec3> forces =
      setup_.solid
          .localize(state.forces ? forces_by(setup_.solid, state.forces->force_map, tractions)
                                 : system.contact_forces(tractions))
          .nodes;
  double greatest = state.loads->total_force / setup_.model.shared_nodes;
  for (int node = 0; node < setup_.model.shared_nodes; ++node)
    greatest = std::max(greatest, norm(forces[node]));
  std::vector<bool> bears(setup_.model.shared_nodes);
  for (int node = 0; node < count(bears); ++node)
    bears[node] = norm(forces[node]) > negligible_force * greatest;
  return bears;
}

void Penetration::start(const System& system, const State& from, double time) {
  if (std::exchange(repeated_time_, std::nullopt) == time) return;
  const std::vector<bool> bears = bearing_nodes(system, from);
  for (Seal& seal : seals_) {
    seal.before = seal.flood.reach(bears);
    const bool has_fluid = from.loads->controls.values[seal.control][0] != 0;
    seal.tried.faces = has_fluid ? seal.flood.wet_faces(seal.before, seal.committed.vented)
                                 : std::vector<bool>(seal.committed.faces.size());
    seal.tried.leaks = false;
    seal.tried.vented.clear();
    // Faces that slide keep to the nearest. Others keep to those of the mesh.
    if (setup_.input.finite) {
      seal.tried.facing = seal.flood.facing_faces(from.iterate.configuration->local.nodes);
    } else if (seal.tried.facing.empty()) {
      seal.tried.facing = seal.flood.facing_faces(std::vector<Vec3>(setup_.model.shared_nodes));
    }
  }
}

void Penetration::press(const ControlValues& controls, bool is_try, CoupledLoads& loads) const {
  for (const Seal& seal : seals_) {
    const Wetness& wet = is_try ? seal.tried : seal.committed;
    const double pressure = controls.values[seal.control][0];
    if (wet.leaks) loads.leaking.push_back(seal.contact);
    for (int side = 0; pressure != 0 && side < (wet.facing.empty() ? 1 : 2); ++side) {
      auto& [faces, pressures] = loads.wet_faces.emplace_back(
          WetFaces{&(side == 0 ? seal.flood.side() : seal.flood.other_side()).faces, {}});
      for (int f = 0; f < faces->size(); ++f) {
        for (int q = 0; q < count(face_rule(faces->shapes[f])); ++q) {
          const bool is_wet = wet.faces[side == 0 ? f : wet.facing[pressures.size()]];
          pressures.push_back(is_wet && seal.is_own[side][f] ? pressure : 0);
        }
      }
    }
  }
}

bool Penetration::confirms(const System& system, const State& to,
                           const std::function<bool()>& cut) {
  const ControlValues& controls = to.loads->controls;
  const std::vector<bool> bears = bearing_nodes(system, to);
  bool has_spread = false;
  for (Seal& seal : seals_) {
    const double pressure = controls.values[seal.control][0];
    if (pressure == 0) continue;
    const Flood::Reach reach = seal.flood.reach(bears);
    if (!seal.tried.leaks && seal.flood.leaks(seal.before, seal.committed.leaks, reach)) {
      if (!seal.has_warned && cut()) return false;
      has_spread = seal.tried.leaks = true;
      seal.tried.vented =
          seal.committed.leaks ? seal.committed.vented : seal.flood.outside(seal.before);
      if (!std::exchange(seal.has_warned, true))
        warnings_.push_back(
            fmt::format("contact \"{}\" leaks at time {:.4g}, under a pressure of {:.4g}.",
                        setup_.input.contacts[seal.contact].name, controls.clock.time, pressure));
    }
    const std::vector<bool> faces = seal.flood.wet_faces(reach, seal.tried.vented);
    for (int f = 0; f < count(faces); ++f) {
      if (faces[f] && !seal.tried.faces[f]) has_spread = seal.tried.faces[f] = true;
    }
  }
  if (has_spread) repeated_time_ = controls.clock.time;
  return !has_spread;
}

void Penetration::commit() {
  for (Seal& seal : seals_) seal.committed = seal.tried;
}

void Penetration::serialize(const Archive& archive) {
  for (Seal& seal : seals_) {
    archive[std::to_string(seal.contact)].serialize(
        "vented faces facing leaks has_warned", seal.committed.vented, seal.committed.faces,
        seal.committed.facing, seal.committed.leaks, seal.has_warned);
  }
}

}  // namespace stickslip

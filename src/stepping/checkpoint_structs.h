#pragma once

#include "stickslip/checkpoint/layout.h"
#include "stickslip/dynamics/dynamic_state.h"
#include "stickslip/stepping/energy_balance.h"

// What plain structs serialize in a checkpoint. Calls are collective.
namespace stickslip {

void serialize_members(const Archive& archive, Energies& energies);
void serialize_members(const Archive& archive, const Setup& setup, EnergyBalance& balance);
/// The state of the interface laws, and the retired points.
void serialize_interface(const Archive& archive, const Setup& setup, State& state,
                         EnergyBalance& balance);
void serialize_members(const Archive& archive, const Setup& setup, const Layout& layout,
                       NodalForces& forces);
void serialize_members(const Archive& archive, const Setup& setup, const Layout& layout,
                       DynamicState& motion);

/// For a part of a State, which may be absent.
template <class Part, class Members>
void serialize_shared(const Archive& archive, std::shared_ptr<const Part>& part,
                      const Members& members) {
  bool exists = part != nullptr;
  archive.serialize("exists", exists);
  if (!exists) return;
  Part copy = archive.restores() ? Part() : *part;
  members(archive, copy);
  if (archive.restores()) part = std::make_shared<const Part>(std::move(copy));
}

}  // namespace stickslip

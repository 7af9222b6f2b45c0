#pragma once

#include "stickslip/solve/results.h"
#include "stickslip/stepping/load_builder.h"

// What faults and the fluids in contacts add to the results. Calls are collective.
namespace stickslip {

void add_fault_columns(const Setup& setup, const State& state, const EnergyBalance& balance,
                       NamedValues& row);
/// This rank's part of what the wedge map adds to the force on a contact's side A, and to its
/// moment about the origin. `stretches` multiply the pressures of its points.
Vector wedge_resultant(const System& system, const State& state, int contact,
                       const Vector& stretches);
/// These two take the points of this rank.
void add_apertures(const Setup& setup, std::vector<ContactResult>& contacts);
/// A penetrating fluid counts as a pore pressure at the nodes that it wets all round.
void add_penetration(const Setup& setup, const State& state, std::vector<ContactResult>& contacts);

/// Notes the contacts whose sides differ more than before.
void raise_pore_sides(const Setup& setup, const PoreSides& sides, const State& state,
                      std::vector<PoreSideUse>& uses);

}  // namespace stickslip

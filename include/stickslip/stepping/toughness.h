#pragma once

#include "stickslip/laws/bond.h"
#include "stickslip/stepping/energy_balance.h"

namespace stickslip {

inline std::optional<BondPoint> bond_at(const State& state, int point) {
  return bond_among(state.loads->laws_at(point), state.interface_at(point));
}
/// Zero where there is no bond.
double damage_at(const State& state, int point);

// The rest are collective.

/// Sets EnergyBalance::toughnesses from the increment that led from `before` to `after`, which
/// belong to the two states.
void measure_toughness(const Setup& setup, const State& from, const State& to,
                       const EnergyBalance& before, EnergyBalance& after);

/// The columns of a bonded contact in the history.
std::vector<std::pair<const char*, double>> crack_totals(const Setup& setup, const State& state,
                                                         const EnergyBalance& balance, int contact);

/// Why a contact's cells are too large for its cohesive zone. That shows only once a crack has
/// a front, since the zone's length depends on the mode.
std::optional<std::string> judge_cohesive_zone(const Setup& setup, const State& state, int contact);

}  // namespace stickslip

#pragma once

#include "stickslip/stepping/energy_balance.h"

// Wear widens the gap of each contact point, and leaves the bulk to WornShape. The depth stays with
// the point while its partner does. Otherwise it goes to the nodes of the side, as a track. Calls
// are collective, and lists by point are of this rank's contact points.

namespace stickslip {

using SideDepths = std::array<double, 2>;  ///< of A and B

/// What a point has done in an increment, per meshed area.
struct WearWork {
  double pressed = 0;  ///< the pressure times the slip
  double heat = 0;
  double travel = 0;
};

struct WearGain {
  std::vector<SideDepths> points;
  Vector tracks;
};

/// The depth of each side for a unit of pressure and slip, were the point to slip.
SideDepths wear_factors(const Setup& setup, const LoadState& loads, int point);

/// Takes depths at the points to where they are kept.
WearGain deposited(const Setup& setup, const State& state, std::vector<SideDepths> depths);
void add_wear(const Setup& setup, const WearGain& gain, EnergyBalance& balance);
void book_wear(const Setup& setup, const State& from, const State& to,
               const std::vector<WearWork>& rubbings, EnergyBalance& balance);

/// By point, where the sides lie in a state.
std::vector<SideDepths> wear_depths(const Setup& setup, const State& state,
                                    const EnergyBalance& balance);
/// The sum of both, less `receded_gaps`: what wear adds to the gaps that the pairing finds.
Vector worn_gaps(const Setup& setup, const State& state, const EnergyBalance& balance);
/// What sliding points find of the wear, as the nodes have moved by it.
Vector receded_gaps(const Setup& setup, const State& state);

/// The track of what some points of a contact hold.
Vector track_of(const Setup& setup, int contact, const Interface& interface,
                const EnergyBalance& balance, const std::vector<bool>& is_wanted);
/// All wear as a track.
Vector whole_track(const Setup& setup, const EnergyBalance& balance);

}  // namespace stickslip

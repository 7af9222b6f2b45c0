#pragma once

#include "stickslip/stepping/energy_balance.h"

namespace stickslip {

/// What small kinematics has found for a try that finite kinematics must make again.
struct Preview {
  double time;
  /// The first two terms of the displacement's series, less those of the committed state.
  std::array<Vector, 2> travel;
  std::vector<Vec3> tractions;  ///< by contact point
};

/// Where Newton's method starts on the way from `state` to `loads`, if they lie on that try's way.
std::optional<Iterate> previewed_iterate(const Preview& preview, const State& state,
                                         const LoadState& loads);

/// Where Newton's method starts on the way from `state` to `loads`. If the load goes on as it did
/// from `earlier`, which may be empty, that trend foretells most changes of status. If it turns,
/// all closed points start stuck. Collective.
Iterate guess_iterate(const Setup& setup, const State& earlier, const State& state,
                      const EnergyBalance& balance, const LoadState& loads);

}  // namespace stickslip

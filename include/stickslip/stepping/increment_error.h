#pragma once

#include "stickslip/stepping/energy_balance.h"

namespace stickslip {

// Those that take a Setup are collective.

/// The last increment's error over what is allowed; it ended at `fraction` of a step that began
/// with `at_start`, and covered `size` of it.
double error_ratio(const Energies& at_start, const Energies& before, const EnergyBalance& after,
                   double fraction, double size);

/// What becomes of that error in finite kinematics. Where the surfaces pass over each other, points
/// close and open all the time, and an increment may carry them about a cell.
double sliding_error(const Setup& setup, const State& from, const State& to,
                     const EnergyBalance& before, const EnergyBalance& after, double error);

/// Whether no point of a linear model changes its status, or its way of slip, if all goes on for
/// `times` as long as the increment between the two states. The laws' bounds are convex, so it is
/// enough to look at the end.
bool stays_linear(const Setup& setup, const State& from, const State& to,
                  const EnergyBalance& after, double times);

/// The error of the materials' state, over what is allowed.
double material_error(const Solid& solid, const Energies& at_start, const Energies& before,
                      const State& state, const EnergyBalance& after, double fraction);

}  // namespace stickslip

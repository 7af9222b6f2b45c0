#pragma once

#include "stickslip/nonlinear/increment.h"

namespace stickslip {

/// Loads below this fraction of the forces on an unconstrained mode count as rounding in the mesh.
constexpr double undriven_fraction = 1e-6;

/// A bent line of closed points resists turning about it, and a dented floor sliding, with levers
/// of under this part of the motion. Such a motion is too soft for Newton's method, which
/// overshoots in it.
constexpr double hinge_lever = 0.01;

// All but the first of these are collective.

/// By constraint point: a matrix that is positive on the jumps which it resists in its status.
std::vector<Mat3> resisted_directions(const Increment& increment, const Evaluation& evaluation);

/// An orthonormal basis of the rigid-body modes that no constraint point resists in its present
/// state, but for levers below `least_lever`.
std::vector<Vector> unconstrained_modes(const Increment& increment, const Evaluation& evaluation,
                                        double least_lever = 0);

/// The same for constraint points that resist the jumps on which these matrices are positive.
std::vector<Vector> unresisted_modes(const NewtonSystem& problem, const std::vector<Mat3>& resisted,
                                     double least_lever = 0);

struct ModeSearch {
  std::vector<Vector> unconstrained;  ///< afterwards
  Vector mechanism;  ///< a motion that the load drives and nothing stops, if there is one
};

/// Moves unconstrained bodies along their load until a gap closes or a slip turns round, so that
/// the next Jacobian holds them. It updates the iterate and its evaluation.
ModeSearch search_rigid_modes(Increment& increment, Iterate& iterate, Evaluation& evaluation,
                              double least_lever = 0);

/// Makes the Jacobian regular in the unconstrained modes.
Dense holding_springs(const NewtonSystem& problem, const std::vector<Vector>& unconstrained);

/// Takes out of a converged state the mean motion that nothing resists and nothing drives. A
/// Corrector lets none arise.
/// Returns the sum of such motions, less those that friction balances; empty if there are none.
Vector remove_drift(Increment& increment, State& state, Evaluation& evaluation);

}  // namespace stickslip

#pragma once

#include "stickslip/nonlinear/system.h"

namespace stickslip {

// Of a state with a Solution, these need no displacement vector. They are collective.

double elastic_energy(const System& system, const State& state);

/// That of a force vector, given in the unknowns q, on the displacement less the motions.
double work_of(const System& system, const Vector& reduced, const State& state);

/// For a state that was in balance under other kinematics or another pairing, as the next
/// increment's work must take it so.
void take_as_balanced(const ConstraintSet& constraints, NodalForces& forces);

/// Of an increment, for the loads, the reactions and changes of gap. Statics takes the trapezoidal
/// rule, and a time step its mean forces. Of `numerical` and `contact`, which need nodal forces, a
/// time step gets only the second.
Works works_between(const System& system, const State& from, const State& to);

}  // namespace stickslip

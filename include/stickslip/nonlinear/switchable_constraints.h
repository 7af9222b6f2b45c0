#pragma once

#include "stickslip/contact/coupling.h"
#include "stickslip/nonlinear/setup.h"

namespace stickslip {

/// A scalar that steps switch between loaded and prescribed stays free in the stiffness matrix. A
/// constraint point of its own holds it while it is prescribed, so that a switch needs no new
/// factorisation. A rigid's spring is such a point too.
struct SwitchableConstraint {
  int scalar;
  int control;
  int point;      ///< -1 on all ranks but the last
  double length;  ///< the constraint point's jump for a unit of the scalar
  bool is_spring = false;
};

/// The controls that are prescribed from this pass on, for as long as the supports stay the same.
std::vector<bool> lastingly_prescribed(const Setup& setup, int pass,
                                       const std::vector<bool>& prescribed);

/// Adds a constraint point for each scalar that `constraints` leave free but some step prescribes.
std::vector<SwitchableConstraint> add_switchable_constraints(const Setup& setup,
                                                             const ConstraintSet& constraints,
                                                             Coupling& coupling);

Law switchable_law(bool is_closed);

bool same_supports(const Setup& setup, const std::vector<bool>& a, const std::vector<bool>& b);

}  // namespace stickslip

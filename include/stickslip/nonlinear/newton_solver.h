#pragma once

#include <list>

#include "stickslip/contact/coupling.h"
#include "stickslip/fem/basis.h"
#include "stickslip/fem/rigid_body_modes.h"
#include "stickslip/linear/choice.h"
#include "stickslip/nonlinear/setup.h"

namespace stickslip {

/// The equation of a constraint point whose jump is zero in the directions of a projector, and
/// whose traction is zero in the others.
Equation holding(const ConstraintPoint& point, const Mat3& directions);

/// The combinations of the modes' means that give 1 for their own mode and 0 for all others.
/// Collective.
Matrix unit_means(const Solid& solid, const RigidBodyModes& modes);

/// A Newton system, and the path that solves it. Calls are collective.
class NewtonSolver {
 public:
  /// Unless it `may_condense`, it takes another path even if the case asks for that one.
  NewtonSolver(Setup& setup, bool may_condense);
  NewtonSolver(const NewtonSolver&) = delete;
  NewtonSolver& operator=(const NewtonSolver&) = delete;

  NewtonSystem system;

  /// Chosen when it is first wanted.
  ChosenPath& path();

  /// Of the iterate that the path gave last, with the part of the modes.
  Vector unknowns(const Iterate& iterate);

  /// Gives the system this rank's constraint points.
  void set_points(const std::vector<ConstraintPoint>& points);

  // These three set the system's matrices, in this order. The maps are in the unknowns q.
  /// It is per area, and serves as the gap Jacobian too.
  void set_force_map(std::vector<Entry> force_map);
  /// Only for a nonlinear model, in which it may differ. It then stays until it is set again.
  void set_gap_jacobian(std::vector<Entry> gap_jacobian);
  /// `stiffness` is before the change of basis, and `typical` a typical diagonal entry of it.
  void set_stiffness(const ConstraintSet& constraints, const Basis& basis,
                     const StiffnessTerms& stiffness, double typical, const RigidBodyModes& modes);
  /// Finds how the modes move the system's columns. Returns that for the output functionals: a
  /// functional, a mode and a value each.
  std::vector<Entry> set_modes(const RigidBodyModes& modes);

 private:
  Setup& setup_;
  bool may_condense_;
  bool has_gap_jacobian_ = false;
  std::unique_ptr<ChosenPath> path_;
};

/// Keeps the last few linear systems with their factors, as time steps come back to the same sizes.
class SolverCache {
 public:
  /// The one whose `key` is the same to rounding. If there is none, `make` is called.
  NewtonSolver& find(const Vector& key, const std::function<std::unique_ptr<NewtonSolver>()>& make);

 private:
  std::list<std::pair<Vector, std::unique_ptr<NewtonSolver>>> solvers_;  ///< the last used first
};

}  // namespace stickslip

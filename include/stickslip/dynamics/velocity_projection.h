#pragma once

#include "stickslip/dynamics/impulse_laws.h"

namespace stickslip {

/// The directions in which a law held each jump fast, and by body 1 if it touches another.
struct ActiveSet {
  std::vector<Mat3> directions;
  Vector bodies;
};

/// Collective.
ActiveSet active_set(const System& system, const Evaluation& evaluation, const NodalForces& forces);

/// The midpoint rule turns round the velocity of whatever a contact or a support stops, and keeps
/// it alternating from then on. That is the chatter of the pressure. This projects the velocities
/// on those that the supports and the active set allow, and takes out of the bodies that touch what
/// the time step cannot resolve. A pore fluid that is too stiff for the time step would chatter
/// too, so it gets the rate of swelling that it had on average in that. Calls are collective.
class VelocityProjection {
 public:
  explicit VelocityProjection(const System& system);

  struct Energies {
    double work = 0;  ///< of what is held
    double loss = 0;
    double heat = 0;  ///< the part of the loss that is friction's
  };
  /// Where there are `laws`, they replace the active set, and the impulses join the `forces`.
  /// Without them it is the start of a step. `travel` is that of the time step.
  Energies project(const State& state, const LoadState& loads, const ActiveSet& active,
                   ImpulseLaws* laws, NodalForces& forces, DynamicState& motion,
                   const Vector* travel = nullptr);

 private:
  struct Task;
  struct Result;
  NewtonSolver& solver_for(const Task& task);
  std::optional<Result> filter(const Task& task, const std::vector<Equation>& equations);
  Vector times_mass(const Task& task, const Vector& values) const;
  Vector times_matrix(const Task& task, const Vector& values) const;
  StiffnessTerms matrix_of(const Task& task) const;

  const System& system_;
  const Solid& solid_;
  Vector areas_;  ///< as meshed
  SolverCache solvers_;
  NewtonSolver changing_;  ///< for a bulk that is not linear
  StiffnessTerms matrix_;  ///< of that
};

}  // namespace stickslip

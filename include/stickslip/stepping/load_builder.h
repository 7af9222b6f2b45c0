#pragma once

#include "stickslip/stepping/initial_equilibrium.h"
#include "stickslip/stepping/penetration.h"
#include "stickslip/stepping/seepage.h"
#include "stickslip/stepping/step_progress.h"

namespace stickslip {

/// Builds each LoadState from its three sources: the schedule, the initial stress and the pore
/// fluid. Calls are collective.
class LoadBuilder {
 public:
  explicit LoadBuilder(Setup& setup);

  /// The state in which a run starts. Call it first.
  State initial_state(System& system);

  Schedule& schedule() { return *schedule_; }
  /// After a change of the kinematics, which gives pressures and contacts other places.
  void renew_schedule();
  /// The same in the middle of a step. `present` gets the values at those places.
  void renew_schedule(const StepProgress& progress, ControlValues& present);
  const InitialEquilibrium& initial_equilibrium() const { return *initial_; }
  /// Null in a model without pores.
  Seepage* seepage() { return seepage_.get(); }
  /// Null if no contact has one.
  Penetration* penetration() { return penetration_.get(); }

  ControlValues values_at(const StepProgress& progress, double fraction) const;
  /// `pressures` are the Fluid's. `relaxed` is as in InitialEquilibrium::forces.
  std::shared_ptr<LoadState> build(const System& system, ControlValues values,
                                   const Vector& pressures, double relaxed,
                                   bool is_try = false) const;
  /// For a try that leads from the committed state to `end`. The pore pressures are the steady
  /// ones, or a guess that comes with their equations.
  std::shared_ptr<LoadState> build_for_try(const System& system, const State& committed,
                                           const StepProgress& progress, double end,
                                           std::optional<TimeStep> time_step = {});
  /// Within a time step that starts from `committed`, with a guess at the pore pressures.
  std::shared_ptr<LoadState> build_within(const System& system, const State& committed,
                                          const StepProgress& progress, double fraction) const;
  /// Gives the state that a try has converged to the pore pressures that it has found, as loads.
  void take_pressures(const System& system, const StepProgress& progress, double end,
                      State& state) const;

 private:
  Setup& setup_;
  std::unique_ptr<Schedule> schedule_;
  std::unique_ptr<InitialEquilibrium> initial_;
  std::unique_ptr<Seepage> seepage_;
  std::unique_ptr<Penetration> penetration_;
};

}  // namespace stickslip

#pragma once

#include "stickslip/dynamics/time_integrator.h"
#include "stickslip/stepping/load_builder.h"
#include "stickslip/stepping/predictor.h"

namespace stickslip {

class Layout;

/// A state in physical terms, on its way from one System to the next.
struct Handover {
  State state;  ///< without its solution
  Vector displacement;
  Vector scalar_forces;
  ControlValues values;
  Vector pressures;
  double relaxed = 1;  ///< see InitialEquilibrium::forces
  std::vector<bool> prescribed;
};

/// What a new System is made for.
struct SystemPlan {
  int pass;
  std::vector<bool> prescribed;
};

/// The last state that was accepted, with its history and the System in whose terms it is written.
/// Calls are collective.
class CommittedState {
 public:
  /// At rest. `first_system` may be null, or come from an earlier run of the same set-up.
  CommittedState(Setup& setup, LoadBuilder& loads, std::unique_ptr<System> first_system);
  /// Null if it follows the motion, or the supports, the pairing or the shape have changed. This
  /// state is of no more use.
  std::unique_ptr<System> release_first_system();

  System& system() const { return *system_; }
  /// How many it has made.
  long systems() const { return systems_; }
  /// That of the present system, which must have inertia.
  TimeIntegrator& integrator();
  const State& state() const { return state_; }
  /// The one before, without its solution. It is empty if it says nothing of what comes.
  const State& earlier() const { return earlier_; }
  /// Of the next increment, if there is one.
  const std::optional<Preview>& preview() const { return preview_; }
  const EnergyBalance& balance() const { return balance_; }
  const Scales& scales() const { return scales_; }
  /// The equations that lead from here to `loads`.
  Increment increment_to(const LoadState& loads) const {
    return {*system_, state_, loads, scales_, {}};
  }

  /// Starts the schedule and the flow on a pass, under the supports that it asks for.
  void begin_pass(int pass);
  /// Takes the committed state back with other velocities, at the start of a step.
  void set_velocities(State state);
  void commit(State state, EnergyBalance balance);
  void forget_earlier() { earlier_ = {}; }
  /// The mean flows of the next row start here.
  void end_flow_period() { balance_.flow.period = 0; }

  /// Takes the state out of its System. Nothing but `hand_over` may follow.
  Handover detach(double relaxed);
  /// Makes `from` the committed state: of a new System if there is a plan, or else of the same.
  void hand_over(Handover from, const std::optional<SystemPlan>& plan);
  /// Pairs contacts anew, and takes their history to the new points.
  void pair_again(const std::map<int, Shifts>& by_contact, const StepProgress& progress);

  /// Goes on in finite kinematics, from the displacement of small kinematics to second order.
  /// If all contacts keep their pairs, the try that has come to `ahead` gives the preview.
  void use_finite_kinematics(const StepProgress& progress, std::vector<bool> keeps_pairs,
                             const State& ahead, const EnergyBalance& balance_ahead);

  /// For contacts that have kept their pairing in that.
  void let_slide(const std::vector<int>& contacts, const StepProgress& progress);
  /// Goes on with the laws of the plastic materials, which have been linear so far.
  void let_yield(const StepProgress& progress);
  /// Goes on with the nodes at the surface that has worn by this track, unless that crushes a cell.
  void recede(const Vector& track, const StepProgress& progress);
  /// The time from which the kinematics are finite, if they are.
  std::optional<double> finite_from() const {
    return setup_.input.finite ? std::optional(finite_from_) : std::nullopt;
  }

  /// Saves it, or restores it together with the pairing, the schedule and the flow.
  void serialize(const Archive& archive, const StepProgress& progress);

 private:
  /// Gives the contacts the pairings that the set-up now asks for, and hands the state over to
  /// those.
  void pair_for_kinematics(Handover from, const StepProgress& progress);
  /// The first two terms of the series in the displacement, for a state of small kinematics.
  std::array<Vector, 2> series_of(const State& state, const EnergyBalance& balance);
  void make_system(const SystemPlan& plan);
  /// For a control that changes between prescribed and loaded: its present motion or reaction.
  Vector present_value(int control, bool prescribed, const Handover& from,
                       const LocalValues& motions, const LocalValues& reactions) const;
  void save(const Archive& archive, const Layout& layout);
  void restore(const Archive& archive, const Layout& layout, const StepProgress& progress);

  Setup& setup_;
  LoadBuilder& loads_;
  std::unique_ptr<System> system_;
  std::optional<TimeIntegrator> integrator_;
  State state_;
  State earlier_;
  std::optional<Preview> preview_;
  EnergyBalance balance_;
  Scales scales_;
  double finite_from_ = 0;
  long systems_ = 0;
  int system_pass_ = 0;       ///< at which the system was made
  bool has_inertia_ = false;  ///< a dynamic step has begun
};

}  // namespace stickslip

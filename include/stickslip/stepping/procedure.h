#pragma once

#include "stickslip/nonlinear/newton.h"
#include "stickslip/stepping/committed_state.h"
#include "stickslip/stepping/step_control.h"

namespace stickslip {

/// What the procedures of a run share.
struct StepContext {
  Setup& setup;
  LoadBuilder& loads;
  CommittedState& committed;
  StepControl& control;
};

/// A try at an increment.
struct Trial {
  double end = 0;
  std::shared_ptr<const LoadState> loads;
  Attempt attempt;
  bool is_withdrawn = false;  ///< it failed, and the control has already made the next one less
  Vector wear_compliances{};  ///< those of the loads, once they have become depths
  std::string obstacle{};     ///< why the run cannot go on, if it cannot
};

/// Leads the committed state through one pass of one kind of step. It tries increments and
/// estimates their errors; their sizes are the StepControl's. Calls are collective.
class Procedure {
 public:
  Procedure(const StepContext& context, const StepProgress& progress);
  virtual ~Procedure() = default;
  Procedure(const Procedure&) = delete;
  Procedure& operator=(const Procedure&) = delete;

  StepProgress& progress() { return progress_; }
  const StepProgress& progress() const { return progress_; }

  /// What has to be done before this can open, or null. The committed state has begun the pass.
  virtual std::unique_ptr<Procedure> prelude() { return nullptr; }
  void open();
  /// In place of that, after the committed state was restored.
  void resume() { control_.begin(progress_, traits()); }

  /// Tries the increment that the control has proposed.
  virtual Trial try_increment(double end);
  /// Where Newton's method starts.
  virtual Iterate predict(const LoadState& loads);

  // For a try that has converged, in this order.
  virtual State settle(Trial& trial);
  /// False if it shows an assumption of the try to be wrong. The next try will not make it.
  bool confirms(const Trial& trial, const State& state);
  EnergyBalance account(const Trial& trial, const State& state) const;
  virtual ErrorEstimate estimate_error(const Trial& trial, const State& state,
                                       const EnergyBalance& balance) const;
  /// True if the accepted increment shows that the force has had a peak in the committed state.
  bool passes_peak(const Trial& trial, const EnergyBalance& balance);
  virtual void commit(const Trial& trial, State state, EnergyBalance balance);

  // For the rows of the committed state.
  /// The least time between two of them.
  virtual double row_spacing() const { return 0; }
  /// The time for which its forces count in a row's means. Zero if a row shows the last forces.
  virtual double averaging_time() const { return 0; }
  /// What it gives cause for.
  virtual std::vector<std::string> warnings() const { return {}; }

 protected:
  virtual StepTraits traits() const;
  virtual void set_velocities() = 0;
  virtual std::shared_ptr<LoadState> loads_to(double end);
  /// Over what is allowed.
  virtual double discretisation_error(double end, const State& state,
                                      const EnergyBalance& balance) const = 0;
  /// The step changes no control, and finds no initial stress to relax.
  bool has_constant_loads() const;

  Setup& setup_;
  LoadBuilder& loads_;
  CommittedState& committed_;
  StepControl& control_;
  StepProgress progress_;
};

/// The one for the step of `progress`.
std::unique_ptr<Procedure> make_procedure(const StepContext& context, const StepProgress& progress);

}  // namespace stickslip

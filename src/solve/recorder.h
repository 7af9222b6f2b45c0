#pragma once

#include "stickslip/solve/mean_forces.h"
#include "stickslip/solve/report.h"
#include "stickslip/stepping/procedure.h"

namespace stickslip {

/// Decides which states get a row of the history, and gives the rows and the warnings to the
/// observer and to the outcome. Calls are collective.
class Recorder {
 public:
  Recorder(Setup& setup, CommittedState& committed);

  /// `warnings` are those of the set-up, which the observer has already.
  void start(Observer& observer, const std::vector<std::string>& warnings);
  Observer& observer() { return *observer_; }
  Outcome& outcome() { return outcome_; }

  void warn(const std::vector<std::string>& messages);
  /// After a try, whether it was committed or not. `before` is how the step stood before it.
  void report_if_due(Procedure& procedure, const StepProgress& before);
  /// Gives the committed state a row, or repeats the one that it has.
  void report(StepProgress& progress, bool ends_step);

  /// Of the committed state, which all who ask share until `forget_state`.
  StateSnapshot& snapshot();
  void forget_state() { snapshot_.reset(); }

  /// After the committed state.
  void serialize(const Archive& archive);

 private:
  NamedValues present_values() const;
  void add_row(StepProgress& progress);

  Setup& setup_;
  CommittedState& committed_;
  std::vector<int> last_cycles_;  ///< by step
  std::optional<StateSnapshot> snapshot_;
  MeanForces mean_forces_;  ///< since the last row
  Observer* observer_ = nullptr;
  Outcome outcome_;
};

}  // namespace stickslip

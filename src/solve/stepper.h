#pragma once

#include "analysis.h"

namespace stickslip {

/// The loop over the steps and their increments. Calls are collective.
class Stepper {
 public:
  explicit Stepper(Analysis& analysis) : analysis_(analysis), recorder_(analysis.recorder) {}

  /// From the start, or from where the analysis was restored.
  Outcome run(Observer& observer, const std::vector<std::string>& warnings);

 private:
  bool goes_on() const { return recorder_.outcome().status == Status::converged; }
  /// The pass after the present one, or after a jump over cycles.
  int next_pass();
  /// Just after a jump the run goes on in any case, so that it ends in a state that has a row.
  void follow_wear(bool may_stop);
  bool is_judging_fatigue() const;
  void open(int pass);
  void finish(Observer& observer);
  void follow(Procedure& procedure);
  /// Commits one increment, or makes the next try shorter, or ends the run.
  void try_increment(Procedure& procedure);
  void commit_if_good(Procedure& procedure, Trial& trial);
  /// Acts on a review. True if the try is void.
  bool heed(const Adaptation::Review& review, StepProgress& progress);

  Analysis& analysis_;
  Recorder& recorder_;
  int jump_iterations_ = 0;
};

}  // namespace stickslip

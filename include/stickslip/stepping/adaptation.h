#pragma once

#include "stickslip/stepping/fixed_pairs.h"
#include "stickslip/stepping/kinematics_monitor.h"
#include "stickslip/stepping/procedure.h"
#include "stickslip/stepping/tracking.h"
#include "stickslip/stepping/yield_monitor.h"

namespace stickslip {

/// Checks each try against what the System assumes. Where that does not hold, it hands the
/// committed state over to a System that fits, and the try is made again. Calls are collective.
class Adaptation {
 public:
  explicit Adaptation(const StepContext& context)
      : context_(context),
        tracking_(context.setup),
        kinematics_(context.setup),
        yield_(context.setup),
        fixed_pairs_(context.setup) {}

  struct Review {
    bool is_void = false;         ///< the try does not count
    std::vector<int> contacts{};  ///< that are paired anew
    std::string obstacle{};       ///< why the run cannot go on, if so
  };

  /// For a try that has converged to `state`.
  Review review(const StepProgress& progress, const Trial& trial, const State& state,
                const EnergyBalance& balance);
  /// For one that has found a mechanism, which may run into another body.
  Review review_mechanism(const StepProgress& progress, const Trial& trial);
  /// For one that has failed at any size. Contacts that have kept their pairing may be the cause.
  Review review_failure(const StepProgress& progress);
  /// After an increment is committed.
  void start_increment() { pairings_ = 0; }

  void serialize(const Archive& archive) { kinematics_.serialize(archive); }

 private:
  Review let_slide(const StepProgress& progress, std::vector<int> contacts);
  Review pair_anew(const StepProgress& progress, Tracking::Findings findings);

  StepContext context_;
  Tracking tracking_;
  KinematicsMonitor kinematics_;
  YieldMonitor yield_;
  FixedPairs fixed_pairs_;
  int pairings_ = 0;  ///< since the last increment, or the last cut of it
};

}  // namespace stickslip

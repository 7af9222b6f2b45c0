#pragma once

#include "static_procedure.h"

namespace stickslip {

/// A static step with wear. Its gaps have the wear so far, and the increment's own by the backward
/// Euler rule: that is a compliance of each point. What is then booked is by the trapezoidal rule,
/// so the error is of second order at any size.
class WearingProcedure : public StaticProcedure {
 public:
  using StaticProcedure::StaticProcedure;

  State settle(Trial& trial) override;
  ErrorEstimate estimate_error(const Trial& trial, const State& state,
                               const EnergyBalance& balance) const override;

 protected:
  StepTraits traits() const override;
  std::shared_ptr<LoadState> loads_to(double end) override;
};

/// One increment to given loads, in which only the wear changes.
class HeldIncrement : public WearingProcedure {
 public:
  HeldIncrement(const StepContext& context, const StepProgress& progress,
                std::shared_ptr<LoadState> loads)
      : WearingProcedure(context, progress), given_(std::move(loads)) {}

  /// By Newton's method alone: what needs more is better done in smaller parts.
  Trial try_briefly();

 private:
  std::shared_ptr<LoadState> given_;
};

}  // namespace stickslip

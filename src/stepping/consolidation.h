#pragma once

#include "static_procedure.h"

namespace stickslip {

/// A step in which the pore fluid flows in time, and the solid has no inertia. The changes that it
/// does not ramp are made in an undrained step before it: a consolidation of next to no time.
class Consolidation : public StaticProcedure {
 public:
  Consolidation(const StepContext& context, const StepProgress& progress)
      : StaticProcedure(context, progress), seepage_(*context.loads.seepage()) {}

  std::unique_ptr<Procedure> prelude() override;
  void commit(const Trial& trial, State state, EnergyBalance balance) override;

 protected:
  StepTraits traits() const override;
  double discretisation_error(double end, const State& state,
                              const EnergyBalance& balance) const override;

 private:
  Seepage& seepage_;
};

}  // namespace stickslip

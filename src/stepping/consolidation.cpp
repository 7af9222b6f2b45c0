#include "consolidation.h"

#include <algorithm>

namespace stickslip {

std::unique_ptr<Procedure> Consolidation::prelude() {
  if (progress_.step.ramp || (has_constant_loads() && !committed_.state().is_moving))
    return nullptr;
  StepProgress undrained = progress_;
  undrained.span = progress_.head_start = undrained_span;
  return std::make_unique<Consolidation>(StepContext{setup_, loads_, committed_, control_},
                                         undrained);
}

StepTraits Consolidation::traits() const {
  StepTraits traits = StaticProcedure::traits();
  traits.is_draining = seepage_.is_coupled();
  return traits;
}

double Consolidation::discretisation_error(double end, const State& state,
                                           const EnergyBalance& balance) const {
  double of_solid = StaticProcedure::discretisation_error(end, state, balance);
  if (!seepage_.is_coupled() || progress_.is_undrained()) return of_solid;
  if (const Apertures* apertures = seepage_.apertures())
    of_solid = std::max(of_solid, apertures->error());
  const double negligible_pressure =
      1e-6 * committed_.scales().peak_traction + 1e-12 * setup_.input.materials[0].young;
  return std::max(
      of_solid, seepage_.trend().error(committed_.state().loads->pressures, state.loads->pressures,
                                       (end - progress_.done) * progress_.step.duration,
                                       negligible_pressure));
}

void Consolidation::commit(const Trial& trial, State state, EnergyBalance balance) {
  StaticProcedure::commit(trial, std::move(state), std::move(balance));
  if (!progress_.is_undrained() || progress_.done < 1) return;
  // A sudden change says nothing of the flow that follows it.
  seepage_.forget_trends();
  committed_.forget_earlier();
}

}  // namespace stickslip

#include "static_procedure.h"

#include <algorithm>

#include "stickslip/solid/element.h"
#include "stickslip/stepping/increment_error.h"

namespace stickslip {
namespace {

/// Whether some contact resists sliding under these values of the controls.
bool has_friction(const Case& input, const ControlValues& values) {
  return std::any_of(
      input.contacts.begin(), input.contacts.end(), [&](const ContactInput& contact) {
        return has_laws(input, contact) ||
               largest(values.values[contact.friction]) + largest(values.values[contact.cohesion]) >
                   0;
      });
}

}  // namespace

StepTraits StaticProcedure::traits() const {
  const Case& input = setup_.input;
  const int pass = progress_.pass;
  const Seepage* seepage = loads_.seepage();
  const bool follows_motion =
      pass > 0 && input.steps[input.passes[pass - 1].step].kind == StepInput::Kind::dynamic;
  StepTraits traits = Procedure::traits();

  traits.is_idle = has_constant_loads() && !follows_motion && !setup_.solid.may_creep() &&
                   (seepage == nullptr || seepage->is_steady());
  traits.has_path =
      setup_.comm.any(has_friction(input, loads_.schedule().at(1, 1))) || !setup_.solid.is_linear();
  return traits;
}

double StaticProcedure::discretisation_error(double end, const State& state,
                                             const EnergyBalance& balance) const {
  const EnergyBalance& before = committed_.balance();
  const double error =
      error_ratio(progress_.at_start, before.energies, balance, end, end - progress_.done);
  return std::max(
      material_error(setup_.solid, progress_.at_start, before.energies, state, balance, end),
      setup_.input.finite ? sliding_error(setup_, committed_.state(), state, before, balance, error)
                          : error);
}

}  // namespace stickslip

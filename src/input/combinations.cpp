// What cannot go together, in tables that are each in order.

#include <fmt/format.h>

#include "controls.h"
#include "readers.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

void check_finite(const Case& input) {
  const auto refuse = [](const Origin& origin, const std::string& what) {
    throw InputError(origin, what +
                                 " is not available with kinematics = \"finite\". Remove it, or "
                                 "use small kinematics.");
  };
  for (const MaterialInput& material : input.materials)
    if (material.porous) refuse(material.origin, "a porous material");
  for (const BoltInput& bolt : input.bolts) refuse(bolt.origin, "a bolt");
  for (const PoreInput& pore : input.pores) refuse(pore.origin, "pore fluid");
  for (const RigidInput& rigid : input.rigids)
    if (rigid.flexible) refuse(rigid.origin, "a flexible grip");
  for (const InitialInput& initial : input.initials) {
    if (initial.stress) refuse(initial.origin, "an initial stress");
    if (initial.pore_pressure) refuse(initial.origin, "pore pressure");
  }
  for (const ContactInput& contact : input.contacts) {
    if (contact.bond) refuse(contact.origin, "a bond");
    if (input.is_ever_given(contact.pore_pressure)) refuse(contact.origin, "pore pressure");
  }
}

void check_dynamic(const StepInput& step, const Case& input) {
  for (const MaterialInput& material : input.materials) {
    if (material.density.value_or(0) == 0)
      throw InputError(material.origin,
                       fmt::format("it has no mass, which the dynamic step \"{}\" needs. Give it a "
                                   "\"density\" above zero.",
                                   step.name));
  }
  if (input.has_porous_material() || !input.pores.empty())
    throw InputError(step.origin,
                     "a dynamic step is not available with porous materials or [[pore]] tables. "
                     "Give the contacts a \"pore_pressure\" instead.");
}

void check_springs(const Case& input, const std::vector<Control>& first) {
  for (const RigidInput& rigid : input.rigids) {
    for (const StepInput& step : input.steps) {
      for (int motion = 0; motion < 6; ++motion) {
        const auto change = step.changes.find(rigid.controls[motion]);
        if (rigid.springs[motion] > 0 && change != step.changes.end() &&
            is_prescribed(change->second) != is_prescribed(first[rigid.controls[motion]]))
          throw InputError(change->second.value.origin(),
                           "a motion with a \"spring\" cannot switch between prescribed and "
                           "loaded. Keep to one of the two in all steps.");
      }
    }
  }
}

}  // namespace

void check_combinations(const Case& input) {
  if (input.finite) check_finite(input);
  std::vector<Control> controls = input.controls;
  for (const StepInput& step : input.steps) {
    for (const auto& [control, change] : step.changes) controls[control] = change;
    if (&step == input.steps.data()) check_springs(input, controls);
    for (const ContactInput& contact : input.contacts)
      check_friction_laws(contact, controls, input.dimension());
    if (step.kind == StepInput::Kind::dynamic) check_dynamic(step, input);
  }
  for (const ContactInput& contact : input.contacts) {
    if (contact.compliance && input.has_initial_stress())
      throw InputError(contact.origin,
                       "\"compliance\" is not available with an initial stress. Apply that stress "
                       "as a load instead.");
  }
  for (const InitialInput& initial : input.initials) {
    if (initial.velocity && !input.is_dynamic())
      throw InputError(
          initial.origin,
          "a \"velocity\" needs a step with kind = \"dynamic\". Add one, or remove it.");
  }
  const bool is_direct =
      input.linear == LinearChoice::automatic || input.linear == LinearChoice::direct;
  if (!is_direct && (input.finite || input.is_dynamic()))
    throw InputError(input.solver_origin,
                     "only the direct path solves finite kinematics and dynamic steps. Leave "
                     "\"linear\" at \"auto\".");
}

}  // namespace stickslip::input

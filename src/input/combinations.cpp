// What cannot go together, in tables that are each in order.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "controls.h"
#include "readers.h"
#include "stickslip/core/span.h"
#include "stickslip/input/contact_laws.h"

namespace stickslip::input {
namespace {

bool has_elastic_slip(const Case& input, const ContactInput& contact) {
  for (int l = 0; l < count(contact.laws); ++l) {
    if (interface_laws()[l].stick != nullptr && input.is_ever_given(contact.laws[l].front()))
      return true;
  }
  return false;
}

void check_dynamic(const StepInput& step, const Case& input) {
  for (const ContactInput& contact : input.contacts) {
    if (contact.tie_compliance || has_elastic_slip(input, contact))
      throw InputError(
          contact.origin,
          fmt::format("the dynamic step \"{}\" takes no {}. Remove that, or make the step static.",
                      step.name, contact.tied ? "\"compliance\" in a tie" : "\"shear_stiffness\""));
  }
  for (const MaterialInput& material : input.materials) {
    if (material.density.value_or(0) == 0)
      throw InputError(material.origin,
                       fmt::format("it has no mass, which the dynamic step \"{}\" needs. Give it a "
                                   "\"density\" above zero.",
                                   step.name));
  }
}

void check_springs(const Case& input) {
  std::vector<bool> has_spring(input.controls.size());
  for (const RigidInput& rigid : input.rigids) {
    for (int motion = 0; motion < 6; ++motion)
      has_spring[rigid.controls[motion]] = rigid.springs[motion] > 0;
  }
  for (const StepInput& step : input.steps) {
    for (const auto& [control, change] : step.changes) {
      if (has_spring[control] &&
          is_prescribed(change) != is_prescribed(input.steps[0].changes.at(control)))
        throw InputError(change.value.origin(),
                         "a motion with a \"spring\" cannot switch between prescribed and "
                         "loaded. Keep to one of the two in all steps.");
    }
  }
}

void check_wear(const Case& input) {
  const char* rival = input.is_dynamic()                                    ? "a dynamic step"
                      : input.has_bonds()                                   ? "a bond"
                      : input.has_porous_material() || !input.pores.empty() ? "pore flow"
                                                                            : nullptr;
  for (const ContactInput& contact : input.contacts) {
    if (contact.wears() && rival != nullptr)
      throw InputError(
          contact.origin,
          fmt::format("\"wear\" does not go with {} in the same model. Remove one of them.",
                      rival));
  }
}

void check_fault(const ContactInput& contact, const Case& input) {
  const auto refuse = [&](const char* what, const char* rival) {
    if (rival != nullptr)
      throw InputError(contact.origin,
                       fmt::format("{} does not go with {} in the same model. Remove one of them.",
                                   what, rival));
  };
  const char* motion = input.is_dynamic() ? "a dynamic step" : nullptr;
  const char* rival = input.has_bonds() ? "a bond" : input.has_wear() ? "wear" : motion;
  if (contact.slip) refuse("a tie's \"slip\"", motion);
  if (contact.aperture) refuse("\"aperture\"", motion);
  if (has_rate_state(input, contact)) {
    refuse("rate-and-state friction", rival);
  } else if (contact.radiation_damping) {
    throw InputError(contact.origin,
                     "\"radiation_damping\" needs rate-and-state friction. Remove it.");
  }
  if (!contact.penetration) return;
  refuse("\"penetration\"", input.has_porous_material() ? "a porous material" : rival);
  const int shape = input.carrier(std::max(contact.sides[0].rigid, contact.sides[1].rigid));
  for (int motion_of = 0; shape >= 0 && motion_of < 6; ++motion_of) {
    for (const StepInput& step : input.steps) {
      const auto change = step.changes.find(input.rigids[shape].controls[motion_of]);
      if (change != step.changes.end() && !is_prescribed(change->second))
        throw InputError(contact.origin,
                         "\"penetration\" cannot push a rigid shape, which has no bounded area. "
                         "Prescribe the shape's motion, or mesh it as a body.");
    }
  }
}

/// After each step that changes any of a contact's laws.
void check_laws_in_steps(const Case& input) {
  std::map<int, const ContactInput*> owners;
  for (const ContactInput& contact : input.contacts) {
    for (const std::vector<int>& law : contact.laws) {
      for (const int control : law) owners[control] = &contact;
    }
  }
  std::vector<Control> controls = input.controls;
  for (const StepInput& step : input.steps) {
    std::set<const ContactInput*> changed;
    for (const auto& [control, change] : step.changes) {
      controls[control] = change;
      if (owners.count(control) > 0) changed.insert(owners[control]);
    }
    for (const ContactInput* contact : changed)
      check_friction_laws(*contact, controls, input.dimension());
  }
}

}  // namespace

void check_combinations(const Case& input) {
  check_springs(input);
  check_wear(input);
  for (const ContactInput& contact : input.contacts) {
    check_fault(contact, input);
    if (has_elastic_slip(input, contact) && has_friction_laws(input, contact))
      throw InputError(
          contact.origin,
          "\"shear_stiffness\" goes only with Coulomb's friction. Remove it, or the other law.");
  }
  check_laws_in_steps(input);
  const auto dynamic =
      std::find_if(input.steps.begin(), input.steps.end(),
                   [](const StepInput& step) { return step.kind == StepInput::Kind::dynamic; });
  if (dynamic != input.steps.end()) check_dynamic(*dynamic, input);
  for (const InitialInput& initial : input.initials) {
    if (initial.velocity && !input.is_dynamic())
      throw InputError(
          initial.origin,
          "a \"velocity\" needs a step with kind = \"dynamic\". Add one, or remove it.");
  }
}

}  // namespace stickslip::input

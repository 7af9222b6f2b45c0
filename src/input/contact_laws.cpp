#include "stickslip/input/contact_laws.h"

#include <algorithm>

#include "stickslip/core/span.h"

namespace stickslip {
namespace {

bool ever_has(const Case& input, const ContactInput& contact, int law) {
  return input.is_ever_given(contact.laws[law].front());
}

/// By their places in interface_laws().
std::vector<int> without_superseded(const std::vector<int>& given) {
  std::vector<int> kept;
  for (const int law : given) {
    const auto supersedes = [&](int other) {
      const std::vector<std::string>& names = interface_laws()[other].supersedes;
      return std::count(names.begin(), names.end(), interface_laws()[law].name()) > 0;
    };
    if (std::none_of(given.begin(), given.end(), supersedes)) kept.push_back(law);
  }
  return kept;
}

}  // namespace

History interface_state_of(const Case& input) {
  std::vector<const InterfaceLaw*> laws;
  for (int l = 0; l < count(interface_laws()); ++l) {
    if (std::any_of(input.contacts.begin(), input.contacts.end(),
                    [&](const ContactInput& contact) { return ever_has(input, contact, l); }))
      laws.push_back(&interface_laws()[l]);
  }
  return {state_of(laws), 0};
}

bool has_laws(const Case& input, const ContactInput& contact) {
  for (int l = 0; l < count(contact.laws); ++l) {
    if (ever_has(input, contact, l)) return true;
  }
  return false;
}

bool has_friction_laws(const Case& input, const ContactInput& contact) {
  for (int l = 0; l < count(contact.laws); ++l) {
    if (interface_laws()[l].is_friction() && ever_has(input, contact, l)) return true;
  }
  return false;
}

bool has_rate_state(const Case& input, const ContactInput& contact) {
  for (int l = 0; l < count(contact.laws); ++l) {
    if (interface_laws()[l].slide != nullptr && ever_has(input, contact, l)) return true;
  }
  return false;
}

bool has_rate_state(const Case& input) {
  return std::any_of(input.contacts.begin(), input.contacts.end(),
                     [&](const ContactInput& contact) { return has_rate_state(input, contact); });
}

// The reader has checked that the other keys go with a law's first.
ContactLaws::ContactLaws(const Case& input, const ContactInput& contact, const History& history,
                         const std::function<bool(int control)>& is_given, bool may_join) {
  const auto is_in_table = [&](int control) {
    return input.controls[control].mode != Control::Mode::free;
  };
  std::vector<int> given;
  for (int l = 0; l < count(contact.laws); ++l) {
    if (!may_join && interface_laws()[l].joined != nullptr) continue;
    const int first = contact.laws[l].front();
    if (interface_laws()[l].is_friction() ? is_given(first) : is_in_table(first))
      given.push_back(l);
  }
  std::vector<const InterfaceLaw*> laws;
  Vector values;
  for (const int l : without_superseded(given)) {
    const InterfaceLaw& law = *laws.emplace_back(&interface_laws()[l]);
    for (int k = 0; k < count(law.keys); ++k) {
      const int control = contact.laws[l][k];
      const bool is_constant = !law.is_friction() && is_in_table(control);
      controls_.push_back(law.is_friction() && is_given(control) ? control : -1);
      values.push_back(is_constant ? input.controls[control].value()
                                   : law.keys[k].fallback.value_or(0));
    }
  }
  constants_ = LawSet(laws, history);
  constants_.values = std::move(values);
}

LawSet ContactLaws::at_point(const std::function<double(int control)>& value_of,
                             double& friction) const {
  LawSet laws = constants_;
  for (int i = 0; i < count(controls_); ++i) {
    if (controls_[i] >= 0) laws.values[i] = value_of(controls_[i]);
  }
  if (const LawSet::Member* member = laws.find(&InterfaceLaw::base))
    friction = member->law->base(&laws.values[member->first_value]);
  return laws;
}

}  // namespace stickslip

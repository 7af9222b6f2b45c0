#pragma once

#include <functional>

#include "stickslip/input/case.h"
#include "stickslip/laws/law_set.h"

namespace stickslip {

/// The state of all the laws that the tables or any step give to any contact, at no points yet.
History interface_state_of(const Case& input);

/// Whether the tables or any step give the contact a law, or one that is under its `friction`.
bool has_laws(const Case& input, const ContactInput& contact);
bool has_friction_laws(const Case& input, const ContactInput& contact);
bool has_rate_state(const Case& input, const ContactInput& contact);
bool has_rate_state(const Case& input);

/// The laws of one contact at one time: those whose keys are all given, unless another one
/// supersedes them.
class ContactLaws {
 public:
  /// The two functions are asked about the controls of keys under `friction`. `history` has the
  /// case's variables. Without `may_join`, a law that joins the sides is left out.
  ContactLaws(const Case& input, const ContactInput& contact, const History& history,
              const std::function<bool(int control)>& is_given, bool may_join = true);
  /// A law that takes the place of the static coefficient sets `friction`.
  LawSet at_point(const std::function<double(int control)>& value_of, double& friction) const;

  bool empty() const { return constants_.members().empty(); }

 private:
  LawSet constants_;
  std::vector<int> controls_;  ///< by value; -1 for a constant
};

}  // namespace stickslip

#pragma once

#include "stickslip/core/format_point.h"
#include "stickslip/nonlinear/newton.h"

namespace stickslip {

/// `step "load"`, or `step "load", cycle 2,`.
std::string step_title(const Case& input, int pass);

struct Mechanism {
  std::vector<std::string> bodies;
  std::string description;      ///< such as `body "block" slides in +x`
  bool is_unsupported = false;  ///< the bodies have no contact with any that stays still
};

/// Collective, like the next.
Mechanism describe_mechanism(const Setup& setup, const System& system, const Attempt& attempt);
/// The same for one of plastic flow, which the system's last iterate shows.
Mechanism describe_collapse(const Setup& setup, const System& system, const State& committed);

/// Names the cell that a failed attempt inverts, or the place where it breaks a contact's law most,
/// unless the bodies themselves find no balance.
std::string describe_failure(const Setup& setup, const System& system, const Attempt& attempt);

}  // namespace stickslip

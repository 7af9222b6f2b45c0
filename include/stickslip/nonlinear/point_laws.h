#pragma once

#include "stickslip/laws/law_set.h"
#include "stickslip/nonlinear/setup.h"

namespace stickslip {

/// The laws at each of this rank's contact points under a set of control values; empty if no
/// contact has any. Where a law takes the place of the static coefficient, it sets that in
/// `friction`, which is by constraint point. Refuses values that a law cannot have. Collective.
std::vector<LawSet> point_laws(const Setup& setup, const ControlValues& controls, Vector& friction);

}  // namespace stickslip

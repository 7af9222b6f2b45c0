#pragma once

#include "stickslip/input/case.h"
#include "stickslip/solve/results.h"
#include "stickslip/statics/limit_surface.h"

namespace stickslip {

/// The limit surface of a contact for the pressures that it has at a clock, with the `present`
/// controls. The sliding follows the present shear. A plane model counts over its thickness, and an
/// axisymmetric one round the full circle. It is empty for a contact that is open, frictionless,
/// tied, bonded or not flat.
std::vector<LimitLoad> contact_limit(const Case& input, int contact,
                                     const std::vector<PointResult>& points,
                                     const std::vector<Control>& present, const Clock& clock);

}  // namespace stickslip

#pragma once

#include "stickslip/contact/interface.h"
#include "stickslip/contact/mortar/mortar.h"

namespace stickslip {

/// Sums the integrals of the faces into points, and appends those. `mortar` is null for a rigid
/// shape; the caller then sets frames, gaps and leans, and finds the side's own mean normal,
/// reversed, in the frame's first row. `seat` is by face, or empty if all are in it.
void form_points(const Model& model, const Surface& nonmortar, const Surface* mortar,
                 const MortarIntegrals& integrals, const ConstraintSet& constraints,
                 const std::vector<bool>& seat, Interface& interface);

}  // namespace stickslip

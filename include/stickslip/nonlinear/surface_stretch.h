#pragma once

#include "stickslip/nonlinear/setup.h"
#include "stickslip/nonlinear/state.h"

namespace stickslip {

/// For this rank's points of a contact: the present area of its faces, covered or not, over the
/// meshed one. It is 1 in small kinematics.
Vector surface_stretches(const Setup& setup, const Configuration* now, int contact);

/// By constraint point: the same for fixed pairs that may have a fluid, and 1 elsewhere. The
/// solver's tractions there are per meshed area, but the fluid presses on the present one.
/// `is_loose` is as in PairingTrial.
Vector wet_stretches(const Setup& setup, const Configuration* now, int points,
                     const std::vector<bool>& is_loose = {});

}  // namespace stickslip

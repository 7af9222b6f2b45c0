#pragma once

#include "stickslip/laws/law.h"

namespace stickslip {

/// `coulomb`, with the trial's compliance and friction laws, where it has any, in place of the hard
/// wall and the round cone.
Response composed(const PointTrial& trial);

}  // namespace stickslip

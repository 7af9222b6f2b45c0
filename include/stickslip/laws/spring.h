#pragma once

#include "stickslip/laws/law.h"

namespace stickslip {

/// A linear spring along the normal, whose stiffness is the trial's. In a time step it gives the
/// mean of its two ends, which conserves energy.
Response spring(const PointTrial& trial);

}  // namespace stickslip

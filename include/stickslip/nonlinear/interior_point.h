#pragma once

#include "stickslip/nonlinear/newton.h"

namespace stickslip {

/// Finds which points are open, stick and slip by a primal-dual interior-point method. It moves
/// all statuses at once, where Newton's method moves a front by a cell or cycles among redundant
/// points. Newton's method then meets the exact laws. If it `is_brief`, it only searches near the
/// `guess`.
Attempt interior_point(Increment& increment, StepSolver& solver, const Iterate& guess,
                       bool is_brief);

}  // namespace stickslip

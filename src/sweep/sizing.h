#pragma once

#include "stickslip/sweep/sweep.h"
#include "study.h"

namespace stickslip::sweep {

/// The values at which each group is sized, or nothing if the sweep asks for no clamp force. Throws
/// an InputError if it cannot be sized.
std::vector<Clamp> plan_clamps(const Study& study, const Plan& plan, const SweepOptions& options);

/// Finds their forces, on all ranks together.
void size_clamps(const Comm& comm, Study& study, const Plan& plan, const SweepOptions& options,
                 std::vector<Clamp>& clamps);

}  // namespace stickslip::sweep

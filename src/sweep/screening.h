#pragma once

#include "stickslip/sweep/plan.h"
#include "study.h"

namespace stickslip::sweep {

/// Reads the file with the values of every member, and throws an InputError for the first that it
/// does not take. Collective.
void screen_members(const Comm& comm, const Study& study, const Plan& plan);

}  // namespace stickslip::sweep

#pragma once

#include "stickslip/output/columns.h"
#include "stickslip/solve/results.h"

namespace stickslip {

/// The groups' sizes, the loads' resultants and the probes' bodies, each under a row of headings.
/// A table with no other row is left out.
std::vector<TextRows> inventory_tables(const Overview& overview);

}  // namespace stickslip

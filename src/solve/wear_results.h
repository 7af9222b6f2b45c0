#pragma once

#include "stickslip/solve/results.h"
#include "stickslip/stepping/energy_balance.h"

// What the results say of wear, in a model that has any. Calls are collective.

namespace stickslip {

/// Appends the columns of the contacts that wear.
void add_wear_columns(const Setup& setup, const State& state, const EnergyBalance& balance,
                      NamedValues& row);
/// For this rank's points, before they are gathered.
void add_wear_depths(const Setup& setup, const State& state, const EnergyBalance& balance,
                     std::vector<ContactResult>& contacts);
void add_wear_field(const Setup& setup, const EnergyBalance& balance, BulkFields& fields);

}  // namespace stickslip

#pragma once

#include "specimen.h"

namespace stickslip::testing {

/// Runs a case in legs of one or two increments. Each leg is a new Simulation that starts from what
/// the last one saved, by turns on all ranks and on the root alone. Each text but the first has
/// more steps, and takes over once the one before has run to its end.
///
/// Checks that the history and the last contact points are within 1e-7 of those of an unbroken run
/// of the last text, which it returns.
Record check_relay(const Specimen& model, const std::vector<std::string>& texts);

/// Runs a case on all ranks until a row meets the condition, and the rest on the root alone. Only
/// that has the whole record.
Record resumed_at(const Specimen& model, const std::string& text,
                  const std::function<bool(const HistoryRow&)>& condition);

}  // namespace stickslip::testing

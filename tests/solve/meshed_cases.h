#pragma once

#include "specimen.h"

namespace stickslip::testing {

/// The last row of a case that must converge without a warning. `mesh` is the text of the file
/// `name`.
HistoryRow solve_meshed(const std::string& name, const std::string& mesh, const std::string& tables,
                        const std::vector<std::string>& overrides = {},
                        Revision revision = Revision::latest);

}  // namespace stickslip::testing

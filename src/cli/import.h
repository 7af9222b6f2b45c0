#pragma once

#include <filesystem>

#include "stickslip/core/comm.h"

namespace stickslip {

/// Imports a deck into a subfolder of the results, and returns the case there. A case that differs
/// is never replaced. Collective.
std::filesystem::path import_for_run(const Comm& comm, const std::filesystem::path& deck,
                                     const std::filesystem::path& results);

}  // namespace stickslip

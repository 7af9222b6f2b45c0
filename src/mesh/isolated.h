#pragma once

#include <filesystem>

#include "stickslip/mesh/mesh.h"

namespace stickslip {

/// Runs a reader in a forked copy of this process. On damaged files VTK, netCDF and HDF5 print,
/// loop or crash; here that ends in one InputError.
Mesh read_isolated(Mesh (*read)(const std::filesystem::path&), const std::filesystem::path& file);

/// For a file on which those libraries fail.
[[noreturn]] void refuse_damaged(const std::filesystem::path& file);

}  // namespace stickslip

#pragma once

#include <filesystem>
#include <optional>

namespace stickslip {

/// The bytes that this process may still take under the tightest memory limit of its control group
/// and those above it, in version 1 or 2. Batch systems and containers set such limits.
/// `root` is the folder that holds `proc` and `sys`.
std::optional<double> bytes_left_in_control_groups(const std::filesystem::path& root = "/");

}  // namespace stickslip

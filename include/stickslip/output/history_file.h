#pragma once

#include <filesystem>

#include "stickslip/solve/results.h"

namespace stickslip {

constexpr const char* history_name = "history.csv";

/// The text of the rows that led to the outcome `so_far`, with the columns of that outcome's row:
/// an added dynamic step brings new ones. Throws an InputError, on this rank alone, if the file
/// does not have those rows.
std::string recall_history(const std::filesystem::path& file, const Outcome& so_far);

/// Whether the file has that text, and after it nothing but further rows, of which the last may be
/// cut off.
bool only_adds_rows(const std::filesystem::path& file, const std::string& text);

}  // namespace stickslip

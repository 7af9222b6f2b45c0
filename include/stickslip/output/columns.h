#pragma once

#include <string>
#include <vector>

namespace stickslip {

using TextRows = std::vector<std::vector<std::string>>;

/// Lines for the console, with the cells aligned in columns.
std::string in_columns(const TextRows& rows);

}  // namespace stickslip

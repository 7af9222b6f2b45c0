#pragma once

#include <string_view>

#include "interpolant.h"

namespace stickslip::input {

/// The points in the text of a CSV file: a row for each, or a matrix with its coordinates in the
/// first row and column. What could be read in two ways is refused.
Rows csv_rows(std::string_view text, const Origin& origin);

}  // namespace stickslip::input

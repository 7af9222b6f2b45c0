#pragma once

// What a case or a hold file may ask for. docs/case-file.md lists these.
namespace stickslip::input::limits {

/// Parts of a dotted key, and lists or tables within one another. The TOML parser recurses on both.
constexpr int nesting = 32;
/// Characters. muParser takes no more.
constexpr int expression_length = 19'999;
constexpr long table_bytes = 1'000'000'000;
/// Rows on a grid, and scattered rows, whose triangulation takes up to 2 kB each.
constexpr int table_rows = 20'000'000;
constexpr int scattered_rows = 2'000'000;
/// Into how many pieces a step may be cut to follow one expression.
constexpr int pieces_of_step = 4'000'000;

}  // namespace stickslip::input::limits

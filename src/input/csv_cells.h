#pragma once

#include <string_view>
#include <vector>

// The lines, cells and numbers of a file as a spreadsheet or an instrument writes them.
namespace stickslip::input {

struct Cell {
  std::string_view text;  ///< without quotes and surrounding blanks
  /// Its value if the decimal mark is a point, and if it is a comma; NaN where it has none.
  double with_point;
  double with_comma;

  bool is_number() const;
};

struct Line {
  std::string_view text;
  int number = 0;
};

/// Those that are not empty or comments.
std::vector<Line> lines_of(std::string_view text);

/// A blank as the separator stands for any run of blanks and tabs.
void split(std::string_view line, char separator, std::vector<Cell>& cells);

}  // namespace stickslip::input

#include "csv_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cctype>
#include <map>

#include "case_limits.h"
#include "csv_cells.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

using Columns = std::vector<int>;

/// So many lines, spread over the file, settle its layout.
constexpr int lines_to_sample = 101;

constexpr const char* matrix_advice =
    "If it is a matrix with x in its first row and y in its first column, write y\\x in the corner "
    "between them; if it is the other way round, x\\y.";

Columns numbers_among(const std::vector<Cell>& cells) {
  Columns columns;
  for (int c = 0; c < count(cells); ++c) {
    if (cells[c].is_number()) columns.push_back(c);
  }
  return columns;
}

std::string shown(std::string_view text) {
  constexpr std::size_t most = 60;
  return fmt::format("\"{}{}\"", text.substr(0, most), text.size() > most ? " ..." : "");
}

/// Whether a word, such as "12 mm", "1O" or "5%", was meant as a number.
bool starts_as_number(std::string_view text) {
  const std::size_t first = text.find_first_not_of("+-.,(");
  return first < text.size() && std::isdigit(static_cast<unsigned char>(text[first])) != 0;
}

struct Layout {
  char separator = ',';
  Columns columns;  ///< those with numbers
};

/// The layout that most lines have. "1,5;2,5" has no two numbers between commas, but "1,5" has.
Layout layout_of(const std::vector<Line>& lines) {
  Layout best;
  int most = 0;
  std::vector<Cell> cells;
  const int samples = std::min(count(lines), lines_to_sample);
  for (const char separator : {';', '\t', '|', ',', ' '}) {
    std::map<Columns, int> votes;
    for (int i = samples - 1; i >= 0; --i) {
      split(lines[lines.size() * i / samples].text, separator, cells);
      const Columns columns = numbers_among(cells);
      const auto is_cut_wrongly = [&](const Cell& cell) {
        // As are "5 1" of "0,5 1,5" between commas, and "0," of "0, 1" between blanks.
        if (separator == ' ') return cell.text.back() == ',';
        return !cell.is_number() && starts_as_number(cell.text) &&
               cell.text.find_first_not_of("0123456789+-.eE \t;|") == std::string_view::npos &&
               cell.text.find_first_of(" \t;|") != std::string_view::npos;
      };
      if (columns.size() < 2 || std::any_of(cells.begin(), cells.end(), is_cut_wrongly)) continue;
      if (++votes[columns] <= most) continue;
      most = votes[columns];
      best = {separator, columns};
    }
  }
  return best;
}

/// The numbers of a file under both decimal marks, until it shows which one it has.
class Numbers {
 public:
  explicit Numbers(const Origin& origin) : origin_(origin) {}

  void add(const Cell& cell, int line) {
    const auto note = [&](Witness& witness, bool applies) {
      if (applies && witness.line == 0) witness = {cell.text, line};
    };
    note(against_point_, std::isnan(cell.with_point));
    note(against_comma_, std::isnan(cell.with_comma));
    if (cell.with_point != cell.with_comma)
      note(cell.text.find(',') != std::string_view::npos ? with_comma_ : with_point_, true);
    if (against_point_.line == 0) by_point_.push_back(cell.with_point);
    if (against_comma_.line == 0) by_comma_.push_back(cell.with_comma);
    if (against_point_.line == 0 || against_comma_.line == 0) return;
    throw InputError(
        {origin_.file, line, origin_.subject},
        fmt::format("{} at line {} has a decimal comma, and {} at line {} a decimal point. Write "
                    "all numbers in one way.",
                    shown(against_point_.text), against_point_.line, shown(against_comma_.text),
                    against_comma_.line));
  }

  const std::vector<double>& values(char separator) const {
    if (against_point_.line > 0) return by_comma_;
    // Semicolons are the separator of the countries that put points between thousands.
    const Witness& doubt = with_comma_.line > 0 || separator != ';' ? with_comma_ : with_point_;
    if (against_comma_.line > 0 || doubt.line == 0) return by_point_;
    throw InputError(
        {origin_.file, doubt.line, origin_.subject},
        fmt::format("{} may have a decimal mark or one between thousands, and no other "
                    "number tells which. Save the numbers without marks between "
                    "thousands, or with a fourth decimal.",
                    shown(doubt.text)));
  }

 private:
  struct Witness {
    std::string_view text;
    int line = 0;
  };
  const Origin& origin_;
  std::vector<double> by_point_;
  std::vector<double> by_comma_;
  Witness against_point_;  ///< the first number that cannot have that decimal mark
  Witness against_comma_;
  Witness with_point_;  ///< the first that has that sign, and whose value depends on the mark
  Witness with_comma_;
};

/// Of "y\x" or "X (mm) / T (s)": whether the first column holds the later of x, y, z and t.
std::optional<bool> is_later_down(std::string_view corner) {
  const std::string text = boost::to_lower_copy(std::string(corner));
  const auto is_letter = [&](std::size_t i) {
    return i < text.size() && std::isalpha(static_cast<unsigned char>(text[i])) != 0;
  };
  const auto coordinate_after = [&](std::size_t from) {
    const std::size_t i = text.find_first_not_of(' ', from);
    return is_letter(i) && !is_letter(i + 1) ? std::string_view("xyzt").find(text[i])
                                             : std::string::npos;
  };
  const std::size_t stroke =
      text.find('\\') != std::string::npos ? text.find('\\') : text.find('/');
  if (stroke == std::string::npos) return std::nullopt;
  const std::size_t down = coordinate_after(0);
  const std::size_t across = coordinate_after(stroke + 1);
  if (down == std::string::npos || across == std::string::npos || down == across)
    return std::nullopt;
  return down > across;
}

/// The x, y, z or t of "X (mm)", "x_um" or "Time", or else a blank. A capital T is a temperature.
char coordinate_named(std::string_view heading) {
  const auto end = std::find_if(heading.begin(), heading.end(),
                                [](unsigned char c) { return std::isalnum(c) == 0; });
  const std::string word = boost::to_lower_copy(std::string(heading.begin(), end));
  if (word == "x" || word == "y" || word == "z") return word[0];
  return word == "time" || (word == "t" && heading[0] == 't') ? 't' : ' ';
}

class Reader {
 public:
  Reader(std::string_view text, const Origin& origin)
      : origin_(origin), lines_(lines_of(text)), layout_(layout_of(lines_)), numbers_(origin) {}

  Rows read() {
    if (layout_.columns.empty()) refuse_without_rows();
    int first = 0;
    while (numbers_in(lines_[first]) != layout_.columns) ++first;
    if (first > 0) read_heading(lines_[first - 1]);
    read_names(first);
    const Line* footer = nullptr;
    for (int i = first; i < count(lines_); ++i) {
      const Line& line = lines_[i];
      if (numbers_in(line) == layout_.columns) {
        if (footer != nullptr)
          refuse(*footer, shown(footer->text) +
                              " stands between rows of numbers. Keep one table in the file, and "
                              "start other lines with #.");
        add_row(line);
      } else if (std::none_of(lines_.begin(), lines_.begin() + first,
                              [&](const Line& above) { return above.text == line.text; })) {
        refuse_partial_row(line);
        if (footer == nullptr) footer = &line;
      }
    }
    return is_later_down_ ? matrix(*is_later_down_) : list();
  }

 private:
  [[noreturn]] void refuse(const Line& line, const std::string& message) const {
    throw InputError({origin_.file, line.number, origin_.subject}, message);
  }

  [[noreturn]] void refuse_without_rows() const {
    if (lines_.empty()) throw InputError(origin_, "the file has no rows. Export it again.");
    refuse(
        lines_.back(),
        fmt::format("no line has two numbers, and this one is {}. Give rows of coordinates and a "
                    "value, without units, between commas, semicolons, tabs or blanks.",
                    shown(lines_.back().text)));
  }

  /// Leaves its cells in `cells_`.
  Columns numbers_in(const Line& line) {
    split(line.text, layout_.separator, cells_);
    return numbers_among(cells_);
  }

  /// The line above the numbers is a title, their names or units, or the first row of a matrix.
  void read_heading(const Line& line) {
    const Columns& columns = layout_.columns;
    const Columns found = numbers_in(line);
    const auto text = [&](int column) {
      return column < count(cells_) ? cells_[column].text : std::string_view();
    };
    if (const std::optional<bool> corner = is_later_down(text(columns[0]));
        corner && !found.empty()) {
      if (found != Columns(columns.begin() + 1, columns.end()))
        refuse(line, fmt::format("{} heads a matrix, so it needs a number above each column of "
                                 "values, and no other.",
                                 shown(line.text)));
      is_later_down_ = corner;
      for (const int column : found) numbers_.add(cells_[column], line.number);
      return;
    }
    if (found.size() + 1 == columns.size() && found.size() > 1 &&
        found.back() == count(cells_) - 1 && (found[0] != columns[0] || layout_.separator == ' '))
      refuse(line, fmt::format("{} lacks the first number of the rows below. Mend or delete it. {}",
                               shown(line.text), matrix_advice));
    const bool is_sentence = count(cells_) - count(found) > count(found) &&
                             !cells_[0].is_number() &&
                             (layout_.separator == ' ' || count(cells_) != columns.back() + 1);
    if (!is_sentence && (!found.empty() || starts_as_number(text(columns[0]))))
      refuse_partial_row(line);
    may_have_index_ = text(columns[0]).empty() && !text(columns[1]).empty();
  }

  /// They stand just above the first row of numbers, or above their units.
  void read_names(int first) {
    headings_.assign(layout_.columns.size(), ' ');
    for (int i = std::max(first - 2, 0); i < first; ++i) {
      split(lines_[i].text, layout_.separator, cells_);
      if (count(cells_) <= layout_.columns.back() ||
          (layout_.separator == ' ' && cells_.size() != headings_.size()))
        continue;
      for (int c = 0; c < count(headings_); ++c) {
        if (headings_[c] == ' ') headings_[c] = coordinate_named(cells_[layout_.columns[c]].text);
      }
    }
  }

  /// Returns if the line, which is in `cells_`, is all text.
  void refuse_partial_row(const Line& line) const {
    const Columns found = numbers_among(cells_);
    if (found.empty() && !starts_as_number(line.text)) return;
    for (const int column : layout_.columns) {
      if (column < count(cells_) && cells_[column].is_number()) continue;
      const bool is_empty = column >= count(cells_) || cells_[column].text.empty();
      refuse(line, fmt::format("column {} of {} {}, where the other rows have a number. Mend or "
                               "delete the row, or start it with # if it is a remark.",
                               column + 1, shown(line.text),
                               is_empty ? "is empty" : "holds " + shown(cells_[column].text)));
    }
    refuse(line, fmt::format("{} has {} numbers, and the other rows have {}. Give all the same "
                             "columns{}.",
                             shown(line.text), found.size(), layout_.columns.size(),
                             layout_.separator == ',' ? ", and write decimals with a point" : ""));
  }

  void add_row(const Line& line) {
    for (const int column : layout_.columns) numbers_.add(cells_[column], line.number);
    row_lines_.push_back(line.number);
    if (row_lines_.size() * (is_later_down_ ? layout_.columns.size() - 1 : 1) > limits::table_rows)
      refuse(line, fmt::format("the table passes the limit of {} points. Thin them out.",
                               limits::table_rows));
  }

  Rows list() const {
    const std::vector<double>& values = numbers_.values(layout_.separator);
    const std::size_t width = layout_.columns.size();
    // pandas and R number the rows, in a first column without a name.
    bool has_index = may_have_index_ && width > 2;
    for (int r = 0; has_index && r < count(row_lines_); ++r)
      has_index = values[r * width] == values[0] + r;
    Rows table{static_cast<int>(width) - (has_index ? 2 : 1), {}, origin_};
    if (table.coordinates > 3)
      refuse({"", row_lines_[0]},
             fmt::format("it has {} columns of numbers, but a table has one to three coordinates "
                         "and a value. Delete the others. {}",
                         width, matrix_advice));
    table.headings = headings_.substr(has_index ? 1 : 0);
    table.rows.reserve(row_lines_.size());
    for (std::size_t r = 0; r < row_lines_.size(); ++r) {
      const double* first = &values[r * width + (has_index ? 1 : 0)];
      Row& row = table.rows.emplace_back(Row{{}, first[table.coordinates], row_lines_[r]});
      std::copy_n(first, table.coordinates, row.at.entries.begin());
    }
    return table;
  }

  Rows matrix(bool is_second_down) const {
    const std::vector<double>& values = numbers_.values(layout_.separator);
    const std::size_t across = layout_.columns.size() - 1;
    Rows table{2, {}, origin_};
    for (std::size_t r = 0; r < row_lines_.size(); ++r) {
      const double* first = &values[across + r * (across + 1)];
      for (std::size_t c = 0; c < across; ++c) {
        const Vec3 at = is_second_down ? Vec3(values[c], *first, 0) : Vec3(*first, values[c], 0);
        table.rows.push_back({at, first[c + 1], row_lines_[r]});
      }
    }
    return table;
  }

  const Origin& origin_;
  std::vector<Line> lines_;
  Layout layout_;
  std::vector<Cell> cells_;
  Numbers numbers_;
  std::vector<int> row_lines_;
  std::optional<bool> is_later_down_;  ///< given if it is a matrix
  bool may_have_index_ = false;
  std::string headings_;
};

}  // namespace

Rows csv_rows(std::string_view text, const Origin& origin) {
  if (text.find('\0') != std::string_view::npos)
    throw InputError(
        origin, "this is a workbook, or text in UTF-16. Save it as CSV with the encoding UTF-8.");
  return Reader(text, origin).read();
}

}  // namespace stickslip::input

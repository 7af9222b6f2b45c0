#include "csv_cells.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <charconv>
#include <cmath>
#include <string>

namespace stickslip::input {
namespace {

constexpr std::string_view no_break_space = "\u00a0";

bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

std::string_view trimmed(std::string_view text) {
  for (;;) {
    if (!text.empty() && is_blank(text.front())) {
      text.remove_prefix(1);
    } else if (!text.empty() && is_blank(text.back())) {
      text.remove_suffix(1);
    } else if (boost::starts_with(text, no_break_space)) {
      text.remove_prefix(no_break_space.size());
    } else if (boost::ends_with(text, no_break_space)) {
      text.remove_suffix(no_break_space.size());
    } else {
      return text;
    }
  }
}

double plain_number(std::string_view text) {
  double value = NAN;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && std::isfinite(value) ? value
                                                                                          : NAN;
}

/// Takes the marks out of "1,234,567". False if they do not stand before groups of three digits.
bool ungroup(std::string& whole, char decimal_mark) {
  const std::size_t first = whole.find_first_not_of("0123456789");
  if (first == std::string::npos) return true;
  const char mark = whole[first];
  if (first == 0 || first > 3 || whole[0] == '0' || (whole.size() - first) % 4 != 0 ||
      (mark != '\'' && mark != (decimal_mark == '.' ? ',' : '.')))
    return false;
  for (std::size_t i = first; i < whole.size(); ++i) {
    if ((i - first) % 4 == 0 ? whole[i] != mark : !is_digit(whole[i])) return false;
  }
  whole.erase(std::remove(whole.begin(), whole.end(), mark), whole.end());
  return true;
}

/// Also with a plus, a typographic minus, marks between thousands or Fortran's exponent.
double spelt_number(std::string_view cell, char decimal_mark) {
  std::string text(cell);
  if (std::any_of(text.begin(), text.end(), [](unsigned char c) { return c > 127; })) {
    boost::replace_all(text, "\u2212", "-");
    for (const char* mark : {"\u00a0", "\u202f", "\u2009", "\u2019"})
      boost::replace_all(text, mark, "'");
  }
  const bool is_negative = text.front() == '-';
  if (is_negative || text.front() == '+') text.erase(0, 1);
  const std::size_t end =
      std::min(text.find_first_of(std::string("eEdD") + decimal_mark), text.size());
  std::string whole = text.substr(0, end);
  if (!ungroup(whole, decimal_mark)) return NAN;
  text.replace(0, end, whole);
  for (std::size_t i = whole.size(); i < text.size(); ++i) {
    if (text[i] == '.' && decimal_mark != '.') return NAN;
    if (text[i] == decimal_mark) text[i] = '.';
    if (text[i] == 'd' || text[i] == 'D') text[i] = 'e';
  }
  return is_negative ? -plain_number(text) : plain_number(text);
}

Cell cell_of(std::string_view text) {
  if (std::none_of(text.begin(), text.end(), is_digit)) return {text, NAN, NAN};
  const double plain = plain_number(text);
  if (std::isnan(plain)) return {text, spelt_number(text, '.'), spelt_number(text, ',')};
  const std::size_t point = text.find('.');
  if (point == std::string_view::npos) return {text, plain, plain};
  return {text, plain, point + 4 == text.size() ? spelt_number(text, ',') : NAN};
}

/// A spreadsheet's errors, such as #N/A and #DIV/0!, stand for missing numbers.
bool is_comment(std::string_view line) {
  if (line.front() == '%' || boost::starts_with(line, "//")) return true;
  const std::string_view word = line.substr(0, line.find_first_of(",;\t "));
  return line.front() == '#' && word != "#N/A" && word != "#NV" && word.back() != '!' &&
         word.back() != '?';
}

}  // namespace

bool Cell::is_number() const {
  return !std::isnan(with_point) || !std::isnan(with_comma);
}

std::vector<Line> lines_of(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\ufeff";
  if (boost::starts_with(text, byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end =
        std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }) -
        text.begin();
    const std::string_view line = text.substr(0, end);
    if (line.find_first_not_of(" \t,;|\"") != std::string_view::npos && !trimmed(line).empty() &&
        !is_comment(trimmed(line)))
      lines.push_back({line, number});
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
  }
  return lines;
}

void split(std::string_view line, char separator, std::vector<Cell>& cells) {
  cells.clear();
  bool is_quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size()) {
      if (line[i] == '"') is_quoted = !is_quoted;
      if (is_quoted || (separator == ' ' ? !is_blank(line[i]) : line[i] != separator)) continue;
    }
    std::string_view text = trimmed(line.substr(start, i - start));
    start = i + 1;
    if (separator == ' ' && text.empty()) continue;
    if (text.size() > 1 && text.front() == '"' && text.back() == '"')
      text = trimmed(text.substr(1, text.size() - 2));
    cells.push_back(cell_of(text));
  }
}

}  // namespace stickslip::input

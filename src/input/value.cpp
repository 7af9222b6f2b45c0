#include "value.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "case_limits.h"

namespace stickslip::input {
namespace {

Value convert(const toml::node& node, const std::string& file, bool with_lines);

std::vector<Value> entries_of(const toml::table& table, const std::string& file, bool with_lines) {
  std::vector<std::pair<std::string, const toml::node*>> nodes;
  nodes.reserve(table.size());
  for (const auto& [key, node] : table) nodes.emplace_back(key.str(), &node);
  std::stable_sort(nodes.begin(), nodes.end(), [](const auto& a, const auto& b) {
    return a.second->source().begin < b.second->source().begin;
  });
  std::vector<Value> entries;
  entries.reserve(nodes.size());
  for (const auto& [key, node] : nodes) {
    entries.push_back(convert(*node, file, with_lines));
    entries.back().key = key;
  }
  return entries;
}

Value convert(const toml::node& node, const std::string& file, bool with_lines) {
  Value value;
  value.origin = {file, with_lines ? static_cast<int>(node.source().begin.line) : 0, ""};
  if (const auto* table = node.as_table()) {
    value.items = entries_of(*table, file, with_lines);
  } else if (const auto* list = node.as_array()) {
    value.kind = Value::Kind::list;
    for (const toml::node& item : *list) value.items.push_back(convert(item, file, with_lines));
  } else if (const auto* text = node.as_string()) {
    value.kind = Value::Kind::text;
    value.text = text->get();
  } else if (const auto* flag = node.as_boolean()) {
    value.kind = Value::Kind::flag;
    value.flag = flag->get();
  } else if (const auto* whole = node.as_integer()) {
    value.kind = Value::Kind::number;
    value.number = static_cast<double>(whole->get());
  } else if (const auto* real = node.as_floating_point()) {
    value.kind = Value::Kind::number;
    value.number = real->get();
  } else {
    throw InputError(value.origin, "no key takes a date or a time of day. Put text in quotes.");
  }
  return value;
}

/// The place after the string or the comment that starts at `start`.
std::size_t end_of_literal(const std::string& text, std::size_t start) {
  const char quote = text[start];
  if (quote == '#') return std::min(text.find('\n', start), text.size());
  const bool is_long = text.compare(start, 3, std::string(3, quote)) == 0;
  const std::string mark(is_long ? 3 : 1, quote);
  std::size_t end = start + mark.size();
  while (end < text.size() && text.compare(end, mark.size(), mark) != 0)
    end += quote == '"' && text[end] == '\\' ? 2 : 1;
  end += mark.size();
  return std::min(is_long ? text.find_first_not_of(quote, end) : end, text.size());
}

/// The first line on which a key has too many parts, or too many brackets are open.
std::optional<int> line_nested_too_deep(const std::string& text) {
  int brackets = 0;
  int parts = 1;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '#' || c == '"' || c == '\'') i = end_of_literal(text, i) - 1;
    if (c == '[' || c == '{') ++brackets;
    if (c == ']' || c == '}') brackets = std::max(brackets - 1, 0);
    if (c == '.') ++parts;
    if (c == ',' || c == '=' || c == '\n') parts = 1;
    if (std::max(brackets, parts) > limits::nesting)
      return 1 + static_cast<int>(std::count(text.data(), &text[i], '\n'));
  }
  return std::nullopt;
}

std::string line_of(const std::string& text, int number) {
  std::istringstream stream(text);
  std::string line;
  for (int read = 0; read < number; ++read) std::getline(stream, line);
  return line;
}

bool has_decimal_comma(std::string line) {
  std::replace_if(
      line.begin(), line.end(), [](char c) { return c >= '0' && c <= '9'; }, '0');
  return line.find("0,0") != std::string::npos;
}

/// Advice for the slips that people new to TOML make, going by the parser's complaint about a line.
std::string remedy_for(std::string_view complaint, const std::string& line) {
  const auto says = [&](const char* words) {
    return complaint.find(words) != std::string_view::npos;
  };
  const auto has = [&](const char* letter) { return line.find(letter) != std::string::npos; };
  if (says("utf-8")) return " Save the file as UTF-8.";
  if (says("after '\\r'")) return " Save the file with LF or CRLF at the ends of its lines.";
  if (says("redefine existing table"))
    return " A table that is given several times takes double brackets, as in [[support]].";
  if (says("redefine")) return " Give each key once.";
  if (!says("inline table") && !has("[") && has_decimal_comma(line))
    return " Write numbers with a decimal point and no comma, like 1500.25.";
  if (has("\\") && (says("escape") || says("unicode")))
    return " Write a path with forward slashes, or in single quotes.";
  if (says("value type") && (has("“") || has("„") || has("‘") || has("−") || has("–")))
    return " Replace typographic quotes and dashes with \" and -.";
  if (says("inline table")) return " A table in braces must stay on one line.";
  if (says("parsing table header") || says("parsing string")) return "";
  return " Write key = value, with names and expressions in quotes and numbers like 0.5 or 2e3.";
}

}  // namespace

const Value* Value::find(const std::string& name) const {
  for (const Value& item : items)
    if (item.key == name) return &item;
  return nullptr;
}

Value& Value::entry(const std::string& name, const Origin& where) {
  for (Value& item : items)
    if (item.key == name) return item;
  Value& added = items.emplace_back();
  added.key = name;
  added.origin = where;
  return added;
}

std::string Value::describe() const {
  if (is(Kind::number)) return fmt::format("{}", number);
  if (is(Kind::flag)) return flag ? "true" : "false";
  if (is(Kind::text)) return '"' + text + '"';
  if (is(Kind::table)) return "a table";
  return items.empty() ? "an empty list" : fmt::format("a list of {}", items.size());
}

void refuse_nesting(const Origin& origin) {
  throw InputError(origin, fmt::format("keys, lists or tables are nested deeper than the limit of "
                                       "{}. No key needs that: check the dots and brackets.",
                                       limits::nesting));
}

Value parse_document(const std::string& text, const std::string& file) {
  if (const std::optional<int> line = line_nested_too_deep(text)) refuse_nesting({file, *line, ""});
  try {
    Value document = convert(toml::parse(text), file, true);
    document.origin.line = 0;
    return document;
  } catch (const toml::parse_error& error) {
    const int line = static_cast<int>(error.source().begin.line);
    throw InputError({file, line, ""},
                     fmt::format("this is not valid TOML. {}.{}", error.description(),
                                 remedy_for(error.description(), line_of(text, line))));
  }
}

Value parse_value(const std::string& text, const Origin& origin) {
  Value bare;
  bare.kind = Value::Kind::text;
  bare.text = text;
  bare.origin = origin;
  if (line_nested_too_deep(text)) {
    if (text.front() == '[' || text.front() == '{') refuse_nesting(origin);
    return bare;  // an expression with many decimal points
  }
  try {
    const toml::table table = toml::parse("value = " + text);
    return table.size() == 1 ? convert(*table.get("value"), origin.file, false) : bare;
  } catch (const std::runtime_error&) {
    return bare;
  }
}

}  // namespace stickslip::input

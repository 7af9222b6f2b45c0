#include "stickslip/input/reference.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <stdexcept>

#include "schema.h"

namespace stickslip {
namespace {

using input::Key;
using input::Type;

std::string values_of(const Key& key) {
  static const std::map<Type, const char*> words{
      {Type::name, "name"},
      {Type::names, "list of names"},
      {Type::texts, "list of texts"},
      {Type::rows, "list of points"},
      {Type::path, "path"},
      {Type::flag, "`true`, `false`"},
      {Type::number, "number"},
      {Type::whole, "whole number"},
      {Type::wholes, "list of whole numbers"},
      {Type::point, "point"},
      {Type::direction, "direction"},
      {Type::directions, "two directions"},
      {Type::constants, "number or three"},
      {Type::numbers, "list of numbers"},
      {Type::curve, "number or pairs"},
      {Type::groups, "groups"},
      {Type::sides, "two sides"},
      {Type::condition, "f(place)"},
      {Type::field, "f(place, time)"},
      {Type::vector_field, "vector of f(place, time)"},
      {Type::history, "f(time)"},
      {Type::motion, "f(place, time), `\"hold\"`, `\"free\"`"},
      {Type::rigid_motion, "f(time), `\"hold\"`, `\"free\"`"},
      {Type::table, "table"},
      {Type::tables, "tables"}};
  if (key.type == Type::choice) return fmt::format("`\"{}\"`", fmt::join(key.choices, "\"`, `\""));
  const std::string range = key.range.describe();
  return words.at(key.type) + (range.empty() ? "" : ", " + range);
}

std::string row_of(const Key& key) {
  std::string fallback = key.needed ? "required" : "";
  if (!key.fallback.empty()) fallback = '`' + key.fallback + '`';
  return fmt::format("| `{}` | {} | {} | {}{} |\n", key.name, values_of(key), fallback, key.doc,
                     key.settable ? " Steps can set it." : "");
}

std::string key_table(const input::Schema& schema) {
  std::string text = "\n| key | value | default | meaning |\n| --- | --- | --- | --- |\n";
  for (const Key& key : schema.keys) text += row_of(key);
  return text + '\n';
}

}  // namespace

std::string with_key_tables(std::string page) {
  for (const input::Schema& schema : input::schemas()) {
    const std::string marker =
        fmt::format("<!-- keys: {} -->\n", schema.name.empty() ? "top" : schema.name);
    const std::size_t start = page.find(marker);
    const std::size_t end = page.find("<!-- end -->", start);
    if (end == std::string::npos) throw std::invalid_argument("the page lacks " + marker);
    page.replace(start, end - start, marker + key_table(schema));
  }
  return page;
}

}  // namespace stickslip

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "document.h"
#include "schema.h"

namespace stickslip::input {
namespace {

using Kind = Value::Kind;

bool is_repeatable(const Value& entry) {
  const Key* key = schema_of("").find(entry.key);
  return key != nullptr && key->type == Type::tables;
}

void make_list(Value& entry) {
  if (entry.is(Kind::table)) {
    const Value only = entry;
    entry.kind = Kind::list;
    entry.items.assign(1, only);
  }
  const auto is_table = [](const Value& item) { return item.is(Kind::table); };
  if (!entry.is(Kind::list) || !std::all_of(entry.items.begin(), entry.items.end(), is_table))
    throw InputError(
        entry.origin,
        fmt::format("\"{0}\" must hold tables. Write [[{0}]] above the keys of each.", entry.key));
}

void give_default_names(Value& list, std::set<std::string>& taken) {
  int place = 0;
  for (Value& table : list.items) {
    ++place;
    if (table.find("name") != nullptr) continue;
    if (schema_of(list.key).find("name")->needed)
      throw InputError(table.about(list.key), "the key \"name\" is missing.");
    std::string name = list.key + std::to_string(place);
    while (!taken.insert(name).second) name += '_';
    Value& entry = table.entry("name", table.origin);
    entry.kind = Kind::text;
    entry.text = name;
  }
}

void check_spelling(const std::string& kind, const Value& name) {
  if (!name.is(Kind::text) || name.text.empty())
    throw InputError(name.about(kind),
                     "\"name\" must be some text in quotes, not " + name.describe() + '.');
  if (kind == "group") return;
  const auto unsafe = [](unsigned char c) {
    return std::iscntrl(c) != 0 || c == '/' || c == '\\' || c == ',' || c == '"' || c == '\'';
  };
  if (name.text.size() > 100 || std::any_of(name.text.begin(), name.text.end(), unsafe))
    throw InputError(name.about(kind),
                     fmt::format("the name {} does not fit in file names and CSV headers. Use at "
                                 "most 100 bytes, without slashes, commas, quotes or control "
                                 "characters.",
                                 name.describe()));
  const std::size_t first = name.text.find_first_not_of(' ');
  if (first != std::string::npos && name.text.find_first_of("=+-@") == first)
    throw InputError(
        name.about(kind),
        fmt::format("a spreadsheet would take the name {} in a CSV file for a formula. "
                    "Do not start it with =, +, - or @.",
                    name.describe()));
}

}  // namespace

void name_tables(Value& document) {
  std::set<std::string> taken;
  for (Value& entry : document.items) {
    if (!is_repeatable(entry)) continue;
    make_list(entry);
    for (const Value& table : entry.items)
      if (const Value* name = table.find("name")) taken.insert(name->text);
  }
  for (Value& entry : document.items)
    if (is_repeatable(entry)) give_default_names(entry, taken);
}

void check_names(const Value& document) {
  std::map<std::pair<std::string, std::string>, Origin> first_uses;
  for (const Value& entry : document.items) {
    if (!is_repeatable(entry)) continue;
    // Nothing can mistake a step, a group or a function for another table, so a support "base" may
    // stand on a group "base".
    const std::string family =
        entry.key == "step" || entry.key == "group" || entry.key == "table" ? entry.key : "";
    for (const Value& table : entry.items) {
      const Value& name = *table.find("name");
      check_spelling(entry.key, name);
      const auto [first, fresh] = first_uses.insert({{family, name.text}, table.about(entry.key)});
      if (!fresh)
        throw InputError(name.about(subject_of(entry.key, table)),
                         fmt::format("the {} at line {} has this name too. Rename one of them.",
                                     first->second.subject, first->second.line));
    }
  }
}

const std::string& name_of(const Value& table) {
  return table.find("name")->text;
}

std::string subject_of(const std::string& kind, const Value& table) {
  return fmt::format("{} \"{}\"", kind, name_of(table));
}

}  // namespace stickslip::input

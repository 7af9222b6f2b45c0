#include "overrides.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "case_limits.h"
#include "document.h"

namespace stickslip::input {
namespace {

/// A table that an override can address.
struct Target {
  std::string name;
  std::string kind;
  Value* table = nullptr;  ///< null for one of the single tables, which may not exist yet
};

std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string::npos) return "";
  return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

std::vector<Target> targets_in(Value& document, SchemaOf schema_for) {
  std::vector<Target> targets;
  for (const Key& key : schema_for("").keys) {
    if (key.name == "parameters") continue;
    if (key.type == Type::table) {
      targets.push_back({key.name, key.name, nullptr});
    } else if (key.type == Type::tables && document.find(key.name) != nullptr) {
      for (Value& table : document.entry(key.name, {}).items)
        targets.push_back({name_of(table), key.name, &table});
    }
  }
  return targets;
}

/// A step or a group may share its name with another table. Then the key decides.
Target target_of(Value& document, const std::string& name, const Origin& origin,
                 SchemaOf schema_for) {
  std::vector<Target> named, fitting;
  std::vector<std::string> names;
  for (const Target& target : targets_in(document, schema_for)) {
    names.push_back(target.name);
    if (name.rfind(target.name + '.', 0) != 0) continue;
    named.push_back(target);
    const std::string path = name.substr(target.name.size() + 1);
    if (schema_for(target.kind).find(path.substr(0, path.find('.'))) != nullptr)
      fitting.push_back(target);
  }
  if (fitting.size() > 1)
    throw InputError(origin, fmt::format("this could mean the {} or the {}. Rename one of them.",
                                         fitting[0].kind, fitting[1].kind));
  if (!named.empty()) return fitting.empty() ? named[0] : fitting[0];

  const std::string table = name.substr(0, name.find('.'));
  const std::string hint = did_you_mean(table, names);
  throw InputError(origin,
                   fmt::format("no table or step is named \"{}\".{}", table,
                               hint.empty() ? " There are " + quoted_list(names) + '.' : hint));
}

void assign(Value& table, const std::string& path, Value value) {
  if (path.empty() || path.back() == '.')
    throw InputError(value.origin, "a key must follow the dot.");
  if (std::count(path.begin(), path.end(), '.') >= limits::nesting) refuse_nesting(value.origin);
  Value* place = &table;
  std::istringstream keys(path);
  for (std::string key; std::getline(keys, key, '.');) {
    if (!place->is(Value::Kind::table))
      throw InputError(value.origin, fmt::format("\"{}\" is not a table, so it has no \"{}\". Set "
                                                 "it as a whole.",
                                                 place->key, key));
    place = &place->entry(key, value.origin);
  }
  value.key = place->key;
  *place = std::move(value);
}

void set_parameter(Value& document, const std::string& name, const Value& value) {
  Value& parameters = document.entry("parameters", document.origin);
  if (parameters.find(name) != nullptr) return assign(parameters, name, value);

  std::vector<std::string> names;
  names.reserve(parameters.items.size());
  for (const Value& parameter : parameters.items) names.push_back(parameter.key);
  std::string hint = did_you_mean(name, names);
  if (hint.empty() && !names.empty()) hint = " It has " + quoted_list(names) + '.';
  throw InputError(value.origin, fmt::format("the file has no parameter \"{}\".{} A value in a "
                                             "table is set as TABLE_NAME.KEY.",
                                             name, hint));
}

}  // namespace

void apply_override(Value& document, const std::string& assignment, SchemaOf schema_for) {
  constexpr std::size_t shown = 200;
  const Origin origin{
      "--set " + assignment.substr(0, shown) + (assignment.size() > shown ? " ..." : ""), 0, ""};
  const std::size_t equals = assignment.find('=');
  const std::string name = trimmed(assignment.substr(0, equals));
  const std::string text =
      equals == std::string::npos ? "" : trimmed(assignment.substr(equals + 1));
  if (name.empty() || text.empty()) throw InputError(origin, "write it as NAME=VALUE.");
  const Value value = parse_value(text, origin);

  const Key* key = schema_for("").find(name);
  const Value* parameters = document.find("parameters");
  if (key != nullptr && key->type != Type::table && key->type != Type::tables &&
      (parameters == nullptr || parameters->find(name) == nullptr))
    return assign(document, name, value);

  const std::string prefix = "parameters.";
  if (name.find('.') == std::string::npos) return set_parameter(document, name, value);
  if (name.rfind(prefix, 0) == 0) return set_parameter(document, name.substr(prefix.size()), value);
  const Target target = target_of(document, name, origin, schema_for);
  Value& table = target.table != nullptr ? *target.table : document.entry(target.kind, origin);
  assign(table, name.substr(target.name.size() + 1), value);
}

}  // namespace stickslip::input

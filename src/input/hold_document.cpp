#include "hold_document.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "document.h"
#include "hold_keys.h"
#include "overrides.h"

namespace stickslip::input {
namespace {

using Kind = Value::Kind;

void name_each(Value& list) {
  const auto is_table = [](const Value& item) { return item.is(Kind::table); };
  if (!list.is(Kind::list) || !std::all_of(list.items.begin(), list.items.end(), is_table))
    throw InputError(
        list.origin,
        fmt::format("\"{0}\" must hold tables. Write [[{0}]] above the keys of each.", list.key));
  std::map<std::string, int> lines;
  int place = 0;
  for (Value& table : list.items) {
    ++place;
    if (table.find("name") == nullptr) {
      if (list.key == "body") throw InputError(table.about("body"), "the key \"name\" is missing.");
      table.entry("name", table.origin).kind = Kind::text;
      table.items.back().text = list.key + std::to_string(place);
    }
    const Value& name = *table.find("name");
    if (!name.is(Kind::text) || name.text.empty())
      throw InputError(
          name.about(list.key),
          fmt::format("\"name\" must be some text in quotes, not {}.", name.describe()));
    const auto [first, fresh] = lines.emplace(name.text, table.origin.line);
    if (!fresh)
      throw InputError(name.about(subject_of(list.key, table)),
                       fmt::format("the {} at line {} has this name too. Rename one of them.",
                                   list.key, first->second));
  }
}

/// `Table` would do this too, but its advice would send the user to the tables of a case.
void refuse_unknown_keys(const Value& table, const std::string& kind) {
  const Schema& schema = hold_schema(kind);
  for (const Value& item : table.items) {
    if (schema.find(item.key) != nullptr) continue;
    std::string hint = did_you_mean(item.key, schema.key_names());
    if (hold_schema("").find(item.key) != nullptr) hint = " It belongs above the first table.";
    if (hint.empty())
      hint = fmt::format(" The keys here are {}.", fmt::join(schema.key_names(), ", "));
    throw InputError(item.about(kind.empty() ? "" : subject_of(kind, table)),
                     fmt::format("unknown key \"{}\".{}", item.key, hint));
  }
}

}  // namespace

Value hold_document(const std::string& text, const std::string& file,
                    const std::vector<std::string>& overrides) {
  Value document = parse_document(text, file);
  refuse_unknown_keys(document, "");
  if (document.find("body") == nullptr)
    throw InputError(document.origin,
                     "there is no [[body]], as in a hold file, and no [mesh], as in a case.");
  if (!document.entry("parameters", document.origin).is(Kind::table))
    throw InputError(document.find("parameters")->origin,
                     "\"parameters\" must be one table. Write [parameters] above its keys.");
  for (const char* kind : {"body", "contact", "pose"}) {
    if (document.find(kind) == nullptr) document.entry(kind, document.origin).kind = Kind::list;
    name_each(document.entry(kind, {}));
  }
  for (const std::string& assignment : overrides) apply_override(document, assignment, hold_schema);
  fold_keywords(document, hold_schema);
  for (const char* kind : {"body", "contact"}) {
    for (const Value& table : document.find(kind)->items) refuse_unknown_keys(table, kind);
  }
  return document;
}

Value posed_parameters(Value parameters, const Value& pose) {
  for (const Value& item : pose.items) {
    if (item.key == "name") continue;
    const Origin origin = item.about(subject_of("pose", pose));
    const Value* given = parameters.find(item.key);
    if (given == nullptr) {
      std::vector<std::string> names;
      names.reserve(parameters.items.size());
      for (const Value& parameter : parameters.items) names.push_back(parameter.key);
      const std::string hint = did_you_mean(item.key, names);
      throw InputError(origin, fmt::format("there is no parameter \"{}\".{}", item.key,
                                           hint.empty() ? " Define it in [parameters]." : hint));
    }
    if (given->origin.line == 0)  // an override gave it
      throw InputError(
          origin, fmt::format("it sets \"{}\", and so would undo {}. Remove one of them.", item.key,
                              given->origin.file));
    parameters.entry(item.key, {}) = item;
  }
  return parameters;
}

}  // namespace stickslip::input

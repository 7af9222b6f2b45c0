// JSON schemas of draft 4, the one that every editor reads. They accept all that the program does,
// and leave to it what depends on other keys or on the mesh.
#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "generated.h"
#include "input/hold_keys.h"
#include "input/schema.h"

namespace stickslip {
namespace {

using input::Key;
using input::Schema;
using input::Type;
using Json = nlohmann::ordered_json;

Json typed(const char* type) {
  return {{"type", type}};
}

Json any_of(const std::vector<Json>& choices) {
  return {{"anyOf", choices}};
}

Json list_of(const Json& item, int least = 1, int most = 0) {
  Json list{{"type", "array"}, {"items", item}, {"minItems", least}};
  if (most > 0) list["maxItems"] = most;
  return list;
}

Json one_or_list(const Json& item) {
  return any_of({item, list_of(item)});
}

Json named(const Json& value) {
  return {{"type", "object"}, {"additionalProperties", value}};
}

/// Text is an expression.
Json number(const input::Range& range = {}, bool is_whole = false) {
  Json json{{"type", Json::array({"number", "string"})}};
  if (is_whole) json["multipleOf"] = 1;
  if (range.low > -input::Range::unbounded)
    json.update({{"minimum", range.low}, {"exclusiveMinimum", range.open}});
  if (range.high < input::Range::unbounded)
    json.update({{"maximum", range.high}, {"exclusiveMaximum", range.open}});
  return json;
}

/// Editors offer the words as they are declared.
Json in_any_case(const std::vector<std::string>& words) {
  std::string pattern;
  for (const std::string& word : words) {
    pattern += pattern.empty() ? "^(" : "|";
    for (const char c : word) {
      const char upper = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
      pattern += upper == c ? std::string{c} : std::string{'[', c, upper, ']'};
    }
  }
  return any_of({Json{{"enum", words}}, Json{{"type", "string"}, {"pattern", pattern + ")$"}}});
}

const Schema* table_named(const std::string& name) {
  for (const Schema& schema : input::schemas()) {
    if (schema.name == name) return &schema;
  }
  return nullptr;
}

/// Gives the keys of a list of tables by its name, which cases and hold files do not share.
using Catalogue = const Schema& (*)(const std::string&);

Json table_of(const Schema& schema, bool in_step, Catalogue catalogue = input::schema_of);

/// What `set.NAME` may hold. The name may be that of any kind of table.
Json changes() {
  std::vector<Json> kinds;
  for (const Key& key : input::schema_of("").keys) {
    if (key.type != Type::tables) continue;
    Json kind = table_of(input::schema_of(key.name), true);
    if (key.name == "load")
      kind["properties"].update(table_of(input::schema_of("spin"), true)["properties"]);
    if (!kind["properties"].empty()) kinds.push_back(std::move(kind));
  }
  return any_of(kinds);
}

Json value_of(const Key& key, bool in_step, Catalogue catalogue) {
  const Schema* table = table_named(key.name);
  Json groups = one_or_list({{"type", Json::array({"string", "number"})}});
  switch (key.type) {
    case Type::name:
    case Type::path:
      return key.name == "pore_side" ? groups : typed("string");
    case Type::names:
    case Type::texts:
      return one_or_list(typed("string"));
    case Type::choice:
      return in_any_case(key.choices);
    case Type::rows:
      return list_of(list_of(number(), 2, 4));
    case Type::flag:
      return typed("boolean");
    case Type::number:
    case Type::condition:
      return number(key.range);
    case Type::history:
    case Type::field:
      return table != nullptr ? any_of({number(key.range), table_of(*table, in_step)})
                              : number(key.range);
    case Type::whole:
      return number(key.range, true);
    case Type::wholes:
      return one_or_list(number(key.range, true));
    case Type::point:
    case Type::direction:
    case Type::vector_field:
      return list_of(number(key.range), 2, 3);
    case Type::directions:
      return list_of(list_of(number(), 2, 3), 2, 2);
    case Type::constants:
      return any_of({number(key.range), list_of(number(key.range), 3, 3)});
    case Type::numbers:
      return one_or_list(number(key.range));
    case Type::curve:
      return any_of({number(key.range), list_of(list_of(number(), 2, 2))});
    case Type::groups:
      return groups;
    case Type::sides:
      return any_of({list_of(groups, 2, 2), in_any_case({"all"})});
    case Type::motion:
    case Type::rigid_motion:
      return any_of({number(key.range), Json{{"enum", Json::array({"hold", "free"})}}});
    case Type::table:
      if (table != nullptr) return table_of(*table, in_step);
      return named(key.name == "set" ? changes() : number());
    case Type::tables:
      if (key.name == "wear") return one_or_list(table_of(*table, false));
      return list_of(table_of(catalogue(key.name), false, catalogue), 0);
  }
  return {};
}

Json table_of(const Schema& schema, bool in_step, Catalogue catalogue) {
  Json table{{"type", "object"}, {"additionalProperties", false}, {"properties", Json::object()}};
  for (const Key& key : schema.keys) {
    if (in_step && !key.settable) continue;
    Json value{{"description", key.doc}};
    value.update(value_of(key, in_step, catalogue));
    // The defaults are numbers, flags and words, which TOML and JSON write alike.
    if (!in_step && !key.fallback.empty()) value["default"] = Json::parse(key.fallback);
    table["properties"][key.name] = std::move(value);
    if (!in_step && key.needed) table["required"].push_back(key.name);
  }
  return table;
}

std::string document(const char* title, const Json& top_level) {
  Json schema{{"$schema", "http://json-schema.org/draft-04/schema#"}, {"title", title}};
  schema.update(top_level);
  return schema.dump(2) + '\n';
}

}  // namespace

std::string case_schema_json() {
  Json top = table_of(input::schema_of(""), false);
  // Whether a material needs these depends on its law, but none takes only one.
  top["properties"]["material"]["items"]["dependencies"] = {{"young", Json::array({"poisson"})}};
  return document("stickslip case", top);
}

std::string hold_schema_json() {
  Json top = table_of(input::hold_schema(""), false, input::hold_schema);
  const auto each = [&](const char* kind) -> Json& { return top["properties"][kind]["items"]; };
  // These are read in ways that no type of key describes.
  const auto reshape = [&](const char* kind, const char* key, Json value) {
    Json& declared = each(kind)["properties"][key];
    value["description"] = declared["description"];
    declared = std::move(value);
  };
  reshape("body", "moment", any_of({number(), list_of(number(), 3, 3)}));
  reshape("contact", "between", list_of(typed("string"), 2, 2));
  reshape("contact", "points", list_of(list_of(number(), 2, 3)));
  each("pose") = named(number());
  each("pose")["properties"]["name"] = typed("string");
  return document("stickslip hold file", top);
}

}  // namespace stickslip

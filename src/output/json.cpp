#include "stickslip/output/json.h"

namespace stickslip {

Json with_values(Json object, const NamedValues& values) {
  // Inserting by name would search all the names before it.
  auto& entries = object.get_ref<Json::object_t&>();
  entries.reserve(entries.size() + values.size());
  for (const auto& [name, value] : values) entries.emplace_back(name, value);
  return object;
}

Json limit_json(const Limit& limit) {
  return {{"step", limit.step},
          {"cycle", limit.cycle},
          {"fraction", limit.fraction},
          {"values", with_values(Json::object(), limit.values)},
          {"bodies", limit.bodies}};
}

std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace stickslip

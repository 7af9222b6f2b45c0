#include "stickslip/output/json.h"

namespace stickslip {

Json with_values(Json object, const NamedValues& values) {
  for (const auto& [name, value] : values) object[name] = value;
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

#pragma once

#include <nlohmann/json.hpp>

#include "stickslip/solve/results.h"

namespace stickslip {

using Json = nlohmann::ordered_json;

/// Their names must be new to the object.
Json with_values(Json object, const NamedValues& values);
Json limit_json(const Limit& limit);

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// Indented, with a final newline. Names from a mesh file need not be UTF-8.
std::string json_text(const Json& json);

}  // namespace stickslip

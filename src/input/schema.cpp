#include "schema.h"

#include <fmt/format.h>

#include <stdexcept>

namespace stickslip::input {

bool Range::contains(double value) const {
  return open ? low < value && value < high : low <= value && value <= high;
}

std::string Range::describe() const {
  if (low == -unbounded)
    return high == unbounded ? "" : fmt::format("{} {}", open ? "less than" : "at most", high);
  if (high == unbounded) return fmt::format("{} {}", open ? "greater than" : "at least", low);
  return open ? fmt::format("greater than {} and less than {}", low, high)
              : fmt::format("from {} to {}", low, high);
}

Key::Key(std::string key_name, Type key_type, std::string key_doc)
    : name(std::move(key_name)), type(key_type), doc(std::move(key_doc)) {}

Key& Key::required() {
  needed = true;
  return *this;
}

Key& Key::by_default(const std::string& toml) {
  fallback = toml;
  return *this;
}

Key& Key::within(const Range& bounds) {
  range = bounds;
  return *this;
}

Key& Key::one_of(const std::vector<std::string>& words) {
  choices = words;
  return *this;
}

Key& Key::in_steps() {
  settable = true;
  return *this;
}

const Key* Schema::find(const std::string& key) const {
  for (const Key& candidate : keys)
    if (candidate.name == key) return &candidate;
  return nullptr;
}

std::vector<std::string> Schema::key_names() const {
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const Key& key : keys) names.push_back(key.name);
  return names;
}

const Schema& schema_of(const std::string& name) {
  for (const Schema& schema : schemas())
    if (schema.name == name) return schema;
  throw std::logic_error("no table is declared as " + name);
}

}  // namespace stickslip::input

#pragma once

#include <limits>
#include <string>
#include <vector>

namespace stickslip::input {

enum class Type {
  name,
  names,
  texts,
  path,
  choice,
  flag,
  number,
  whole,
  wholes,
  point,
  rows,  ///< of a `[[table]]`
  direction,
  directions,
  constants,  ///< a number, or three
  numbers,
  curve,  ///< a number, or pairs of them
  groups,
  sides,
  condition,     ///< of place
  field,         ///< of place and time
  vector_field,  ///< of place and time
  history,       ///< of time
  motion,        ///< a field, "hold" or "free"
  rigid_motion,  ///< a history, "hold" or "free"
  table,
  tables,
};

struct Range {
  static constexpr double unbounded = std::numeric_limits<double>::infinity();
  double low = -unbounded;
  double high = unbounded;
  bool open = false;  ///< the bounds themselves are outside

  bool contains(double value) const;
  /// Completes "must be ...". Empty if there are no bounds.
  std::string describe() const;
};

/// The one declaration of a key. Validation, defaults and the reference page all come from it.
struct Key {
  std::string name;
  Type type = Type::number;
  std::string doc;
  std::string fallback;  ///< the default, as TOML
  Range range;
  std::vector<std::string> choices;  ///< all that a choice can be; for a name, words it may be too
  bool needed = false;
  bool settable = false;  ///< by a step

  Key(std::string key_name, Type key_type, std::string key_doc);

  Key& required();
  Key& by_default(const std::string& toml);
  Key& within(const Range& bounds);
  Key& one_of(const std::vector<std::string>& words);
  Key& in_steps();
};

struct Schema {
  std::string name;     ///< "support"; empty for the top level
  std::string heading;  ///< "[[support]]"
  std::vector<Key> keys;

  const Key* find(const std::string& key) const;
  std::vector<std::string> key_names() const;
};

const std::vector<Schema>& schemas();
const Schema& schema_of(const std::string& name);

}  // namespace stickslip::input

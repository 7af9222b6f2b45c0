#pragma once

#include <string>
#include <vector>

#include "stickslip/core/errors.h"

namespace stickslip::input {

/// A TOML value that can be edited and remembers where it was written.
struct Value {
  enum class Kind { number, flag, text, list, table };
  Kind kind = Kind::table;
  std::string key;  ///< in the table that holds it
  double number = 0;
  bool flag = false;
  std::string text;
  std::vector<Value> items;  ///< of a list, or of a table in the order of the file
  Origin origin;             ///< file and line, or the override that gave it

  bool is(Kind other) const { return kind == other; }
  bool is_word(const std::string& word) const { return is(Kind::text) && text == word; }

  /// The entry of a table, or null.
  const Value* find(const std::string& name) const;

  /// The entry of a table. A missing one is added, as an empty table written at `where`.
  Value& entry(const std::string& name, const Origin& where);

  Origin about(const std::string& subject) const { return {origin.file, origin.line, subject}; }

  /// For messages: `3`, `"steel"`, `a list`.
  std::string describe() const;
};

[[noreturn]] void refuse_nesting(const Origin& origin);

Value parse_document(const std::string& text, const std::string& file);

/// One TOML value. Text that is not one is taken as a string.
Value parse_value(const std::string& text, const Origin& origin);

}  // namespace stickslip::input

#pragma once

#include <array>

#include "schema.h"
#include "stickslip/input/case.h"
#include "stickslip/materials/axes.h"
#include "value.h"

namespace stickslip::input {

/// The value of one key, read as its declaration says. Whatever does not fit is an InputError.
class Entry {
 public:
  /// `input` supplies the parameters and the dimension. `owner` and `label` name the table and the
  /// key in messages.
  Entry(Value value, const Key& key, const Case& input, std::string owner, std::string label);

  const Value& value() const { return value_; }
  Origin origin() const;
  [[noreturn]] void fail(const std::string& message) const;

  bool flag() const;
  std::string text() const;
  int choice() const;  ///< its place among the declared choices
  double number() const;
  int whole() const;
  Vec3 point() const;
  Vec3 direction() const;  ///< of unit length
  Field field() const;
  std::array<Field, 3> vector_field() const;
  /// Empty unless it lists vectors.
  std::vector<Axes::Direction> directions() const;
  Selection selection() const;

  /// The items of a list, which may not be empty. A single value counts as a list of one.
  std::vector<Entry> items() const;

 private:
  [[noreturn]] void expected(const std::string& what) const;
  std::vector<Entry> components() const;
  void check_variables(const Field& field) const;

  Value value_;
  const Key* key_;
  const Case* input_;
  std::string owner_;
  std::string label_;
};

}  // namespace stickslip::input

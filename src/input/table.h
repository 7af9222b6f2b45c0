#pragma once

#include "entry.h"

namespace stickslip::input {

/// One table of a case file, with its keys checked against their declarations.
class Table {
 public:
  /// A table proper needs all its required keys. A step's changes to one may hold only those that
  /// steps can set.
  enum class Role { whole, changes };

  /// In messages, `subject` names the table and `prefix` goes before each key.
  Table(const Value& value, const Schema& schema, const Case& input, std::string subject,
        std::string prefix = "", Role role = Role::whole);

  const Value& value() const { return *value_; }
  const Schema& schema() const { return *schema_; }
  Origin origin() const { return value_->about(subject_); }
  [[noreturn]] void fail(const std::string& message) const;

  bool has(const std::string& key) const { return value_->find(key) != nullptr; }

  /// The given value, else the declared default, else an InputError.
  Entry operator[](const std::string& key) const;

  /// Empty if the key is left out.
  Selection selection(const std::string& key) const;

  /// Fails with `reason` if the key is given.
  void refuse(const std::string& key, const std::string& reason) const;

  /// The table under a key, which is declared under that key's name.
  Table inner(const std::string& key) const;
  /// The same for a list of tables. A single one counts as a list of one.
  std::vector<Table> inners(const std::string& key) const;

 private:
  void check_key(const Value& item) const;
  [[noreturn]] void fail_missing(const Key& key) const;

  const Value* value_;
  const Schema* schema_;
  const Case* input_;
  std::string subject_;
  std::string prefix_;
  Role role_;
};

}  // namespace stickslip::input

#include "table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace stickslip::input {
namespace {

std::string advice_on_unknown(const std::string& key, const Schema& schema, bool is_in_step) {
  std::string hint = did_you_mean(key, schema.key_names());
  std::vector<std::string> homes;
  for (const Schema& other : schemas())
    if (other.find(key) != nullptr && !(is_in_step && other.name.empty()))
      homes.push_back(other.heading);
  if (homes.size() == 1) hint = " It belongs in " + homes[0] + '.' + hint;
  if (!hint.empty()) return hint;
  return fmt::format(" The keys here are {}.", fmt::join(schema.key_names(), ", "));
}

std::string advice_on_fixed(const Schema& schema) {
  std::vector<std::string> settable;
  for (const Key& key : schema.keys)
    if (key.settable) settable.push_back(key.name);
  if (settable.empty()) return fmt::format("A {} stays the same throughout.", schema.name);
  return fmt::format("Of a {}, steps can set {}.", schema.name, quoted_list(settable));
}

}  // namespace

Table::Table(const Value& value, const Schema& schema, const Case& input, std::string subject,
             std::string prefix, Role role)
    : value_(&value),
      schema_(&schema),
      input_(&input),
      subject_(std::move(subject)),
      prefix_(std::move(prefix)),
      role_(role) {
  for (const Value& item : value.items) check_key(item);
  if (role == Role::changes) return;
  for (const Key& key : schema.keys)
    if (key.needed && !has(key.name)) fail_missing(key);
}

void Table::check_key(const Value& item) const {
  const Key* key = schema_->find(item.key);
  if (key == nullptr)
    throw InputError(item.about(subject_),
                     fmt::format("unknown key \"{}{}\".{}", prefix_, item.key,
                                 advice_on_unknown(item.key, *schema_, role_ == Role::changes)));
  const Entry entry = (*this)[item.key];
  if (role_ == Role::changes && !key->settable)
    entry.fail("cannot change in a step. " + advice_on_fixed(*schema_));
  if (key->type == Type::choice) entry.choice();
  if (key->type == Type::table && !item.is(Value::Kind::table))
    entry.fail(fmt::format("must be one table, not {}. Write {}.", item.describe(),
                           schema_->name.empty() ? '[' + item.key + "] above its keys"
                                                 : item.key + " = { KEY = VALUE }"));
}

void Table::fail(const std::string& message) const {
  throw InputError(origin(), message);
}

void Table::fail_missing(const Key& key) const {
  if (schema_->name.empty()) fail(fmt::format("the table [{}] is missing.", key.name));
  fail(fmt::format("the key \"{}{}\" is missing. {}", prefix_, key.name, key.doc));
}

Entry Table::operator[](const std::string& key) const {
  const Key* declared = schema_->find(key);
  if (declared == nullptr) throw std::logic_error("no key is declared as " + key);
  const Value* given = value_->find(key);
  if (given == nullptr && declared->fallback.empty()) fail_missing(*declared);
  Value value = given != nullptr ? *given : parse_value(declared->fallback, value_->origin);
  if (given == nullptr) value.origin = value_->origin;
  return {std::move(value), *declared, *input_, subject_, prefix_ + key};
}

Selection Table::selection(const std::string& key) const {
  return has(key) ? (*this)[key].selection() : Selection{{}, origin()};
}

void Table::refuse(const std::string& key, const std::string& reason) const {
  if (has(key)) (*this)[key].fail(reason);
}

std::vector<Table> Table::inners(const std::string& key) const {
  if (!has(key) || !value_->find(key)->is(Value::Kind::list)) return {inner(key)};
  std::vector<Table> tables;
  for (const Value& item : value_->find(key)->items)
    tables.emplace_back(item, schema_of(key), *input_, subject_, prefix_ + key + '.', role_);
  if (tables.empty()) (*this)[key].fail("cannot be an empty list.");
  return tables;
}

Table Table::inner(const std::string& key) const {
  if (!has(key)) fail_missing(*schema_->find(key));
  return {*value_->find(key), schema_of(key), *input_, subject_, prefix_ + key + '.', role_};
}

}  // namespace stickslip::input

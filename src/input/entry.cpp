#include "entry.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

using Kind = Value::Kind;

bool may_use_position(Type type) {
  return type == Type::condition || type == Type::field || type == Type::vector_field ||
         type == Type::motion || type == Type::directions;
}

bool may_use_time(Type type) {
  return type == Type::history || type == Type::rigid_motion ||
         (may_use_position(type) && type != Type::condition && type != Type::directions);
}

}  // namespace

Entry::Entry(Value value, const Key& key, const Case& input, std::string owner, std::string label)
    : value_(std::move(value)),
      key_(&key),
      input_(&input),
      owner_(std::move(owner)),
      label_(std::move(label)) {}

Origin Entry::origin() const {
  return value_.about(owner_.empty() ? label_ : owner_ + ": " + label_);
}

void Entry::fail(const std::string& message) const {
  throw InputError(value_.about(owner_), fmt::format("\"{}\" {}", label_, message));
}

void Entry::expected(const std::string& what) const {
  fail(fmt::format("must be {}, not {}.", what, value_.describe()));
}

bool Entry::flag() const {
  if (!value_.is(Kind::flag)) expected("true or false, without quotes");
  return value_.flag;
}

std::string Entry::text() const {
  if (!value_.is(Kind::text) || value_.text.empty()) expected("some text in quotes");
  return value_.text;
}

int Entry::choice() const {
  const std::vector<std::string>& choices = key_->choices;
  for (int i = 0; i < count(choices); ++i)
    if (value_.is_word(choices[i])) return i;
  fail(fmt::format("cannot be {}. The choices are {}.{}", value_.describe(), quoted_list(choices),
                   did_you_mean(value_.text, choices)));
}

double Entry::number() const {
  return field()();
}

int Entry::whole() const {
  const double value = number();
  // An expression such as 0.3 / 0.1 misses its whole number by rounding.
  if (std::abs(value - std::round(value)) > 1e-9 * std::abs(value))
    fail(fmt::format("must be a whole number, not {}.", value));
  return static_cast<int>(std::lround(value));
}

Vec3 Entry::point() const {
  Vec3 point;
  int axis = 0;
  for (const Entry& component : components()) point[axis++] = component.number();
  return point;
}

Vec3 Entry::direction() const {
  const Vec3 vector = point();
  const double length = std::hypot(vector[0], vector[1], vector[2]);
  if (!(length > 0)) fail("is a direction, so its length cannot be zero.");
  return vector / length;
}

Field Entry::field() const {
  if (value_.is_word("hold") || value_.is_word("free"))
    fail(
        fmt::format("cannot be {}, which is for the motions of supports and rigids. Give a number.",
                    value_.describe()));
  if (!value_.is(Kind::number) && !value_.is(Kind::text)) expected("a number or an expression");
  if (!std::isfinite(value_.number)) expected("a finite number");
  Field field = value_.is(Kind::text)
                    ? Field(value_.text, input_->parameters, origin(), input_->tables)
                    : Field(value_.number, origin());
  check_variables(field);
  if (!field.uses_position() && !field.uses_time() && !key_->range.contains(field()))
    fail(fmt::format("must be {}, not {}.", key_->range.describe(), field()));
  return field;
}

void Entry::check_variables(const Field& field) const {
  if (field.uses_position() && !may_use_position(key_->type))
    fail(fmt::format("cannot depend on x, y or z, as {} does.", value_.describe()));
  if (field.uses_time() && !may_use_time(key_->type))
    fail(fmt::format("cannot depend on t or step_time, as {} does.", value_.describe()));
}

std::array<Field, 3> Entry::vector_field() const {
  std::array<Field, 3> fields;
  fields[2] = Field(0, origin());
  int axis = 0;
  for (const Entry& component : components()) fields[axis++] = component.field();
  return fields;
}

std::vector<Axes::Direction> Entry::directions() const {
  std::vector<Axes::Direction> values;
  for (const Entry& item : items()) {
    if (!item.value().is(Kind::list)) return {};
    const std::array<Field, 3> parts = item.vector_field();
    values.push_back({[parts](const Vec3& at) {
                        return Vec3{parts[0](at), parts[1](at), parts[2](at)};
                      },
                      std::any_of(parts.begin(), parts.end(), std::mem_fn(&Field::uses_position))});
  }
  return values;
}

Selection Entry::selection() const {
  Selection selection{{}, value_.about(owner_)};
  std::set<std::string> seen;
  for (const Entry& item : items()) {
    const Value& group = item.value_;
    const bool named = group.is(Kind::text) && !group.text.empty();
    const bool numbered = group.is(Kind::number) && group.number >= 0 && group.number < 1e15 &&
                          group.number == std::round(group.number);
    if (!named && !numbered) item.expected("the name or the number of a group");
    const std::string name = named ? group.text : std::to_string(std::llround(group.number));
    if (seen.insert(name).second) selection.groups.push_back(name);
  }
  return selection;
}

std::vector<Entry> Entry::items() const {
  if (!value_.is(Kind::list)) return {*this};
  if (value_.items.empty()) fail("cannot be an empty list.");
  std::vector<Entry> entries;
  entries.reserve(value_.items.size());
  for (const Value& item : value_.items) entries.emplace_back(item, *key_, *input_, owner_, label_);
  return entries;
}

std::vector<Entry> Entry::components() const {
  const int dimension = input_->dimension();
  if (!value_.is(Kind::list) || count(value_.items) != dimension)
    expected(fmt::format("a list of {0} numbers in a {0}D model", dimension));
  return items();
}

}  // namespace stickslip::input

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "document.h"
#include "expression.h"

namespace stickslip::input {
namespace {

Origin origin_of(const Value& parameter) {
  return parameter.about(fmt::format("parameter \"{}\"", parameter.key));
}

void check_name(const Value& parameter) {
  const std::string& name = parameter.key;
  if (is_variable(name) || name == "hold" || name == "free")
    throw InputError(origin_of(parameter),
                     "this name is reserved, as are all of x, y, z, t, step_time, hold and free. "
                     "Choose another.");
  const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      !std::all_of(name.begin(), name.end(), fits))
    throw InputError(origin_of(parameter),
                     "a name has only letters, digits and _, and does not start with a digit.");
}

class Evaluation {
 public:
  explicit Evaluation(const Value& table) : table_(table) {
    // With all names known from the start, a misspelt one can be matched with any of them.
    for (const Value& parameter : table.items) values_[parameter.key] = NAN;
    for (const Value& parameter : table.items) evaluate(parameter);
  }
  const Parameters& values() const { return values_; }

 private:
  void evaluate(const Value& parameter) {
    if (!std::isnan(values_.at(parameter.key))) return;
    const auto earlier = std::find(waiting_.begin(), waiting_.end(), parameter.key);
    if (earlier != waiting_.end())
      throw InputError(origin_of(parameter),
                       fmt::format("it depends on itself: {} -> {}. Give one of these a number.",
                                   fmt::join(earlier, waiting_.end(), " -> "), parameter.key));
    waiting_.push_back(parameter.key);
    values_[parameter.key] = value_of(parameter);
    waiting_.pop_back();
  }

  double value_of(const Value& parameter) {
    const Origin origin = origin_of(parameter);
    if (parameter.is(Value::Kind::number) && std::isfinite(parameter.number))
      return parameter.number;
    if (!parameter.is(Value::Kind::text))
      throw InputError(origin, fmt::format("it must be a finite number or an expression, not {}.",
                                           parameter.describe()));
    for (const std::string& name : names_in(parameter.text, origin)) {
      if (is_variable(name))
        throw InputError(origin, fmt::format("a parameter cannot depend on {}. Write the "
                                             "expression where it is used.",
                                             name));
      if (const Value* used = table_.find(name)) evaluate(*used);
    }
    return Field(parameter.text, values_, origin)();
  }

  const Value& table_;
  Parameters values_;
  std::vector<std::string> waiting_;
};

}  // namespace

Parameters evaluate_parameters(const Value& table) {
  for (const Value& parameter : table.items) check_name(parameter);
  return Evaluation(table).values();
}

}  // namespace stickslip::input

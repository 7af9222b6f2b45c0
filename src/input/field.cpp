#include "stickslip/input/field.h"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <string_view>

#include "expression.h"

namespace stickslip {
namespace {

[[noreturn]] void refuse(const std::string& expression, const Origin& origin,
                         const std::string& reason) {
  throw InputError(origin,
                   fmt::format("cannot read the expression \"{}\": {}", expression, reason));
}

/// muParser accepts `x = 0` and `0 < x < 1`, but neither means what its writer thinks.
void refuse_misleading_operators(const std::string& expression, const Origin& origin) {
  const auto among = [](char c, std::string_view set) {
    return set.find(c) != std::string_view::npos;
  };
  std::vector<int> comparisons{0};  // in the present operand of each open bracket
  for (std::size_t i = 0; i < expression.size(); ++i) {
    const char c = expression[i];
    const char next = expression[i + 1];
    if (c == '(') comparisons.push_back(0);
    if (c == ')' && comparisons.size() > 1) comparisons.pop_back();
    if (among(c, "&|?:,")) comparisons.back() = 0;
    if (c == '*' && next == '*') refuse(expression, origin, "write a power with ^.");
    if (c == '=' && next != '=') refuse(expression, origin, "= would assign. Compare with ==.");
    if (!among(c, "<>=!")) continue;
    if (next == '=') ++i;
    if (++comparisons.back() > 1)
      refuse(expression, origin, "join comparisons with && or ||, as in \"0 < x && x < 1\".");
  }
}

std::string sentence(const mu::ParserError& error) {
  const std::string& text = error.GetMsg();
  return !text.empty() && text.back() == '.' ? text : text + '.';
}

void refuse_unknown(const std::string& name, const std::string& expression,
                    const Parameters& parameters, const Origin& origin) {
  if (name == "pi" || is_variable(name) || parameters.count(name) > 0) return;
  std::vector<std::string> known{"pi", "step_time"};
  for (const auto& parameter : parameters) known.push_back(parameter.first);
  const std::string hint = did_you_mean(name, known);
  refuse(expression, origin,
         fmt::format("there is no parameter \"{}\".{}", name,
                     hint.empty() ? " Define it in [parameters]." : hint));
}

}  // namespace

bool is_variable(const std::string& name) {
  return name == "x" || name == "y" || name == "z" || name == "t" || name == "step_time";
}

std::vector<std::string> names_in(const std::string& expression, const Origin& origin) {
  if (expression.find_first_not_of(" \t\r\n") == std::string::npos)
    refuse(expression, origin, "it is empty.");
  refuse_misleading_operators(expression, origin);
  std::vector<std::string> names;
  try {
    mu::Parser parser;
    parser.ClearConst();
    parser.SetExpr(expression);
    for (const auto& variable : parser.GetUsedVar()) names.push_back(variable.first);
  } catch (const mu::ParserError& error) {
    refuse(expression, origin, sentence(error));
  }
  return names;
}

/// The parser reads its variables through pointers to the members beside it.
struct Field::Expression {
  std::string text;
  mu::Parser parser;
  Vec3 position;
  Clock clock;
};

Field::Field(const std::string& expression, const Parameters& parameters, Origin origin,
             const std::shared_ptr<const DataTables>& /*tables*/)
    : expression_(std::make_shared<Expression>()), origin_(std::move(origin)) {
  const std::vector<std::string> names = names_in(expression, origin_);
  for (const std::string& name : names) {
    refuse_unknown(name, expression, parameters, origin_);
    if (name == "t" || name == "step_time") uses_time_ = true;
    if (name == "x" || name == "y" || name == "z") uses_position_ = true;
  }

  expression_->text = expression;
  mu::Parser& parser = expression_->parser;
  try {
    parser.DefineConst("pi", pi);
    for (const std::string& name : names)
      if (parameters.count(name) > 0) parser.DefineConst(name, parameters.at(name));
    for (int i = 0; i < 3; ++i)
      parser.DefineVar(std::string(1, "xyz"[i]), &expression_->position[i]);
    parser.DefineVar("t", &expression_->clock.time);
    parser.DefineVar("step_time", &expression_->clock.step_time);
    parser.SetExpr(expression);
    value_ = parser.Eval();
  } catch (const mu::ParserError& error) {
    refuse(expression, origin_, sentence(error));
  }
  if (parser.GetNumResults() != 1)
    refuse(expression, origin_, "it is a list. Give one value, and write decimals with a point.");

  if (uses_position_ || uses_time_) return;
  if (!std::isfinite(value_))
    throw InputError(origin_, fmt::format("\"{}\" is not a finite number.", expression));
  expression_.reset();
}

double Field::operator()(const Vec3& position, const Clock& clock) const {
  if (!expression_) {
    if (!std::isfinite(value_)) throw InputError(origin_, "the value is not a finite number.");
    return value_;
  }
  expression_->position = position;
  expression_->clock = clock;
  const double value = expression_->parser.Eval();
  if (std::isfinite(value)) return value;

  std::string where;
  if (uses_position_)
    where += fmt::format(" at ({:g}, {:g}, {:g})", position[0], position[1], position[2]);
  if (uses_time_) where += fmt::format(" when t = {:g}", clock.time);
  throw InputError(origin_,
                   fmt::format("\"{}\" is not a finite number{}.", expression_->text, where));
}

}  // namespace stickslip

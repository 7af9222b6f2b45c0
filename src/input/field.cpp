#include "stickslip/input/field.h"

#include <fmt/format.h>

#include "case_limits.h"
#include "knots.h"

namespace stickslip {

using namespace input;

struct Field::Expression {
  std::string quoted;
  Program program;
};

namespace {

std::string place_and_time(const Field& field, const Vec3& position, const Clock& clock) {
  std::string text;
  if (field.uses_position())
    text += fmt::format(" at ({:g}, {:g}, {:g})", position[0], position[1], position[2]);
  if (field.uses_time()) text += fmt::format(" when t = {:g}", clock.time);
  if (field.uses_time() && clock.step_time != clock.time)
    text += fmt::format(" and step_time = {:g}", clock.step_time);
  return text;
}

}  // namespace

Field::Field(const std::string& expression, const Parameters& parameters, Origin origin,
             const std::shared_ptr<const DataTables>& tables)
    : origin_(std::move(origin)) {
  expression_ = std::make_shared<Expression>(Expression{
      quoted_expression(expression), compile(expression, parameters, tables.get(), origin_)});
  for (const Instruction& instruction : expression_->program) {
    if (instruction.operation != Operation::variable) continue;
    (instruction.variable < time_variable ? uses_position_ : uses_time_) = true;
    uses_total_time_ = uses_total_time_ || instruction.variable == time_variable;
  }
  if (uses_position_ || uses_time_) return;
  value_ = (*this)();
  expression_.reset();
}

double Field::operator()(const Vec3& position, const Clock& clock) const {
  if (!expression_) {
    if (!std::isfinite(value_)) throw InputError(origin_, "the value is not a finite number.");
    return value_;
  }
  const double value = evaluate(
      expression_->program, {position[0], position[1], position[2], clock.time, clock.step_time});
  if (std::isfinite(value)) return value;
  throw InputError(origin_, fmt::format("{} is not a finite number{}.", expression_->quoted,
                                        place_and_time(*this, position, clock)));
}

std::vector<double> Field::knots(const Vec3& position, double start_time, double duration,
                                 double tolerance, double greatest_range) const {
  if (!uses_time_) {
    (*this)(position);
    return {0, duration};
  }
  Knots found =
      find_knots(expression_->program, position, start_time, duration, tolerance, greatest_range);
  if (found.fault == Knots::Fault::none) return std::move(found.times);
  if (found.fault == Knots::Fault::too_many)
    throw InputError(origin_,
                     fmt::format("{} changes too often: to follow it through one step takes more "
                                 "than the limit of {} pieces. Shorten the step, or repeat one "
                                 "cycle with \"repeat\".",
                                 expression_->quoted, limits::pieces_of_step));
  throw InputError(
      origin_, fmt::format("{} is not a finite number{}{}. Change it, or end the step before then.",
                           expression_->quoted,
                           place_and_time(*this, position,
                                          {start_time + found.fault_time, found.fault_time}),
                           found.fault == Knots::Fault::pole ? ", where it has a pole" : ""));
}

}  // namespace stickslip

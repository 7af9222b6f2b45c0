#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "stickslip/input/field.h"

namespace stickslip::input {

class Interpolant;

/// What an expression may depend on besides its parameters: x, y, z, t and step_time.
using Variables = std::array<double, 5>;
constexpr int time_variable = 3;
constexpr int step_time_variable = 4;

bool is_variable(const std::string& name);
/// Whether it names a function that every expression has.
bool is_function(const std::string& name);

enum class Operation {
  constant,
  variable,
  table,
  select,  ///< `condition ? a : b`
  // Of two operands.
  add,
  subtract,
  multiply,
  divide,
  power,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  unequal,
  both,
  either,
  min,
  max,
  atan2,
  // Of one.
  negate,
  abs,
  sign,
  rint,
  sqrt,
  exp,
  ln,
  log2,
  log10,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  erf,
  erfc,
};

/// Takes its operands from a stack, and leaves its result there.
struct Instruction {
  Operation operation = Operation::constant;
  int operands = 0;
  double constant = 0;
  int variable = 0;
  std::shared_ptr<const Interpolant> table{};

  /// For all but a variable.
  double operator()(const std::array<double, 3>& values) const;
};

/// An expression in postfix order.
using Program = std::vector<Instruction>;

Program compile(const std::string& expression, const Parameters& parameters,
                const DataTables* tables, const Origin& origin);

double evaluate(const Program& program, const Variables& variables);

/// The names that an expression uses, defined or not.
struct Names {
  std::vector<std::string> values;
  std::vector<std::string> functions;
};
Names names_in(const std::string& expression, const Origin& origin);

/// In quotes, and cut short if it is long.
std::string quoted_expression(const std::string& expression);

}  // namespace stickslip::input

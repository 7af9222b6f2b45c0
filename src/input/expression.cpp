#include "expression.h"

#include <algorithm>

#include "interpolant.h"

namespace stickslip::input {
namespace {

double truth(bool holds) {
  return holds ? 1 : 0;
}

/// `decisive` settles && or || alone, even if the other operand is not a number.
double logical(double a, double b, bool decisive) {
  const auto decides = [&](double value) { return !std::isnan(value) && (value != 0) == decisive; };
  if (decides(a) || decides(b)) return truth(decisive);
  return std::isnan(a) || std::isnan(b) ? NAN : truth(!decisive);
}

}  // namespace

double Instruction::operator()(const std::array<double, 3>& values) const {
  const auto [a, b, c] = values;
  // clang-format off
  switch (operation) {
    case Operation::constant:
    case Operation::variable: return constant;
    case Operation::table:
      return std::isnan(a) || std::isnan(b) || std::isnan(c) ? NAN : (*table)({a, b, c});
    case Operation::select: return std::isnan(a) ? a : (a != 0 ? b : c);
    case Operation::add: return a + b;
    case Operation::subtract: return a - b;
    case Operation::multiply: return a * b;
    case Operation::divide: return a / b;
    case Operation::power: return b == 2 ? a * a : std::pow(a, b);
    case Operation::less: return truth(a < b);
    case Operation::less_equal: return truth(a <= b);
    case Operation::greater: return truth(a > b);
    case Operation::greater_equal: return truth(a >= b);
    case Operation::equal: return truth(a == b);
    case Operation::unequal: return truth(a != b);
    case Operation::both: return logical(a, b, false);
    case Operation::either: return logical(a, b, true);
    case Operation::min: return std::min(a, b);
    case Operation::max: return std::max(a, b);
    case Operation::atan2: return std::atan2(a, b);
    case Operation::negate: return -a;
    case Operation::abs: return std::abs(a);
    case Operation::sign: return std::isnan(a) ? a : truth(a > 0) - truth(a < 0);
    case Operation::rint: return std::floor(a + 0.5);
    case Operation::sqrt: return std::sqrt(a);
    case Operation::exp: return std::exp(a);
    case Operation::ln: return std::log(a);
    case Operation::log2: return std::log2(a);
    case Operation::log10: return std::log10(a);
    case Operation::sin: return std::sin(a);
    case Operation::cos: return std::cos(a);
    case Operation::tan: return std::tan(a);
    case Operation::asin: return std::asin(a);
    case Operation::acos: return std::acos(a);
    case Operation::atan: return std::atan(a);
    case Operation::sinh: return std::sinh(a);
    case Operation::cosh: return std::cosh(a);
    case Operation::tanh: return std::tanh(a);
    case Operation::asinh: return std::asinh(a);
    case Operation::acosh: return std::acosh(a);
    case Operation::atanh: return std::atanh(a);
    case Operation::erf: return std::erf(a);
    case Operation::erfc: return std::erfc(a);
  }
  // clang-format on
  return NAN;
}

double evaluate(const Program& program, const Variables& variables) {
  thread_local std::vector<double> stack;
  if (stack.size() < program.size()) stack.resize(program.size());
  double* top = stack.data();
  for (const Instruction& instruction : program) {
    const int operands = instruction.operands;
    top -= operands;
    if (operands > 0) {
      *top = instruction({top[0], operands > 1 ? top[1] : 0, operands > 2 ? top[2] : 0});
    } else {
      *top = instruction.operation == Operation::variable ? variables[instruction.variable]
                                                          : instruction.constant;
    }
    ++top;
  }
  return top[-1];
}

}  // namespace stickslip::input

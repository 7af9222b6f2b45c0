#include "enclosure.h"

#include <algorithm>

#include "interpolant.h"

namespace stickslip::input {
namespace {

using Op = Operation;

Enclosure constant(double value) {
  return {value, 0, false, value, value};
}

Enclosure unknown() {
  return {Interval::everything(), Interval::everything(), true};
}

Enclosure jumping(const Interval& value) {
  return {value, Interval::everything(), true};
}

/// It is not a number anywhere in the interval.
bool is_undefined(const Enclosure& a) {
  return !a.jumps && std::isnan(a.first) && a.rate.is_point();
}

bool is_constant(const Enclosure& a) {
  return !a.jumps && (a.value.is_point() || is_undefined(a));
}

bool may_be_undefined(const Enclosure& a) {
  return a.jumps && a.value.low == -HUGE_VAL && a.value.high == HUGE_VAL;
}

/// The image under a function that only rises or only falls.
template <class Function>
Interval image(const Interval& a, const Function& f) {
  return hull(f(a.low), f(a.high));
}

Interval root(const Interval& a) {
  return {std::sqrt(std::max(a.low, 0.0)), std::sqrt(std::max(a.high, 0.0))};
}

/// Whether `a` holds `phase` plus some multiple of `period`.
bool holds_phase(const Interval& a, double phase, double period) {
  return !a.is_bounded() || std::ceil((a.low - phase) / period) <= (a.high - phase) / period;
}

Interval sine(const Interval& a) {
  const Interval ends = image(a, [](double x) { return std::sin(x); });
  return {holds_phase(a, -pi / 2, 2 * pi) ? -1 : ends.low,
          holds_phase(a, pi / 2, 2 * pi) ? 1 : ends.high};
}

Interval cosine(const Interval& a) {
  return sine(a + pi / 2);
}

/// The base is not negative, unless the exponent is whole.
Interval power_of(const Interval& base, double exponent) {
  if (exponent < 0) return 1 / power_of(base, -exponent);
  const bool is_even = std::fmod(exponent, 2) == 0;
  return image(is_even ? magnitude(base) : base, [&](double x) { return std::pow(x, exponent); });
}

Interval domain_of(Operation operation) {
  if (operation == Op::sqrt || operation == Op::ln || operation == Op::log2 ||
      operation == Op::log10)
    return {0, HUGE_VAL};
  if (operation == Op::asin || operation == Op::acos || operation == Op::atanh) return {-1, 1};
  return operation == Op::acosh ? Interval(1, HUGE_VAL) : Interval::everything();
}

/// The derivative of a smooth function that takes `x` to `y`.
Interval derivative(Operation operation, const Interval& x, const Interval& y) {
  // clang-format off
  switch (operation) {
    case Op::sqrt: return 0.5 / y;
    case Op::exp: return y;
    case Op::ln: return 1 / x;
    case Op::log2: return 1 / (std::log(2) * x);
    case Op::log10: return 1 / (std::log(10) * x);
    case Op::sin: return cosine(x);
    case Op::cos: return -sine(x);
    case Op::tan: return 1 + square(y);
    case Op::asin: return 1 / root(1 - square(x));
    case Op::acos: return -1 / root(1 - square(x));
    case Op::atan: return 1 / (1 + square(x));
    case Op::sinh: return root(1 + square(y));
    case Op::cosh: return image(x, [](double v) { return std::sinh(v); });
    case Op::tanh: return 1 - square(y);
    case Op::asinh: return 1 / root(square(x) + 1);
    case Op::acosh: return 1 / root(square(x) - 1);
    case Op::atanh: return 1 / (1 - square(x));
    case Op::erf: return image(square(x), [](double v) { return M_2_SQRTPI * std::exp(-v); });
    case Op::erfc: return image(square(x), [](double v) { return -M_2_SQRTPI * std::exp(-v); });
    default: return -1;
  }
  // clang-format on
}

Enclosure smooth(const Instruction& function, const Enclosure& a) {
  const Operation operation = function.operation;
  const Interval& x = a.value;
  const Interval domain = domain_of(operation);
  if (x.high < domain.low || x.low > domain.high) return constant(NAN);
  if (x.low < domain.low || x.high > domain.high) return unknown();
  if (operation == Op::tan && holds_phase(x, pi / 2, pi)) return unknown();
  Interval y;
  if (operation == Op::sin || operation == Op::cos) {
    y = operation == Op::sin ? sine(x) : cosine(x);
  } else {
    y = image(operation == Op::cosh ? magnitude(x) : x, [&](double v) { return function({v}); });
  }
  return {y, derivative(operation, x, y) * a.rate, a.jumps};
}

Enclosure power(const Enclosure& a, const Enclosure& b) {
  if (is_constant(b)) {
    const double n = b.first;
    if (n != std::floor(n) && a.value.low < 0) return a.value.high < 0 ? constant(NAN) : unknown();
    if (n < 0 && a.value.contains(0)) return unknown();
    return {power_of(a.value, n), n * power_of(a.value, n - 1) * a.rate, a.jumps};
  }
  if (a.value.low < 0) return unknown();
  const Interval value = hull(power_of(a.value, b.value.low), power_of(a.value, b.value.high));
  const Interval logarithm = image(a.value, [](double x) { return std::log(x); });
  return {value, value * (b.rate * logarithm + b.value * a.rate / a.value), a.jumps || b.jumps};
}

Enclosure angle(const Enclosure& y, const Enclosure& x) {
  const Interval radius = square(x.value) + square(y.value);
  if (radius.low == 0 || (x.value.low < 0 && y.value.contains(0) && !is_constant(y)))
    return jumping({-pi, pi});
  return {{-pi, pi}, (x.value * y.rate - y.value * x.rate) / radius, x.jumps || y.jumps};
}

class Evaluation {
 public:
  explicit Evaluation(double length) : length_(length) {}

  const std::optional<double>& corner() const { return corner_; }

  Enclosure apply(const Instruction& instruction, const Enclosure* operands) {
    std::array<double, 3> firsts{};
    std::array<double, 3> lasts{};
    bool varies = false;
    for (int i = 0; i < instruction.operands; ++i) {
      firsts[i] = operands[i].first;
      lasts[i] = operands[i].last;
      varies = varies || !is_constant(operands[i]);
    }
    if (!varies) return constant(instruction(firsts));
    return with_ends(bounds(instruction, operands), instruction(firsts), instruction(lasts));
  }

 private:
  /// By the mean value theorem the ends narrow the bounds, to exactly the range if it is monotonic.
  Enclosure with_ends(Enclosure a, double first, double last) const {
    if (is_undefined(a) && std::isnan(first) && std::isnan(last)) return a;
    if (std::isnan(first) || std::isnan(last)) a = unknown();
    if (!a.jumps && std::isfinite(first) && std::isfinite(last)) {
      const Interval change = a.rate * Interval(0, length_);
      a.value = intersection(a.value, intersection(first + change, last - change));
    }
    a.value = hull(a.value, hull(first, last));
    if (a.value.is_point()) return constant(first);
    a.first = first;
    a.last = last;
    return a;
  }

  Enclosure difference(const Enclosure& a, const Enclosure& b) const {
    return with_ends({a.value - b.value, a.rate - b.rate, a.jumps || b.jumps}, a.first - b.first,
                     a.last - b.last);
  }

  /// Notes where `a` passes a level, if it is linear. The corner nearest the middle counts.
  void note_corner(const Enclosure& a, double level) {
    if (a.jumps || !a.rate.is_point()) return;
    const double at = (level - a.first) / (a.last - a.first);
    if (at >= 0 && at <= 1 && (!corner_ || std::abs(at - 0.5) < std::abs(*corner_ - 0.5)))
      corner_ = at;
  }

  /// Of a function of the sign of `a` alone.
  template <class Function>
  Enclosure by_sign(const Enclosure& a, const Function& f) {
    Interval value = image(a.value, f);
    if (a.value.contains(0)) value = hull(value, f(0));
    if (!value.is_point()) note_corner(a, 0);
    return jumping(value);
  }

  /// 1 or 0 if it is true or false throughout.
  Enclosure truth(const Enclosure& a) {
    if (is_undefined(a) || may_be_undefined(a)) return unknown();
    return by_sign(a, [](double x) { return x != 0 ? 1.0 : 0.0; });
  }

  Enclosure select(const Enclosure& condition, const Enclosure& a, const Enclosure& b) {
    const Interval holds = truth(condition).value;
    if (holds.is_point()) return holds.low != 0 ? a : b;
    return holds.is_bounded() ? jumping(hull(a.value, b.value)) : unknown();
  }

  Enclosure logical(const Enclosure& a, const Enclosure& b, double decisive) {
    const Interval p = truth(a).value;
    const Interval q = truth(b).value;
    if ((p.is_point() && p.low == decisive) || (q.is_point() && q.low == decisive))
      return constant(decisive);
    return jumping(hull(p, q));
  }

  Enclosure extreme(const Enclosure& a, const Enclosure& b, bool is_max) {
    const Enclosure lead = is_max ? difference(a, b) : difference(b, a);
    if (lead.value.low >= 0) return a;
    if (lead.value.high <= 0) return b;
    note_corner(lead, 0);
    const Interval wide = hull(a.value, b.value);
    const Interval common = intersection(a.value, b.value);
    return {is_max ? Interval(common.low, wide.high) : Interval(wide.low, common.high),
            hull(a.rate, b.rate), a.jumps || b.jumps};
  }

  Enclosure absolute(const Enclosure& a) {
    if (a.value.low >= 0) return a;
    if (a.value.high <= 0) return {-a.value, -a.rate, a.jumps};
    note_corner(a, 0);
    return {magnitude(a.value), hull(a.rate, -a.rate), a.jumps};
  }

  Enclosure rounded(const Instruction& rint, const Enclosure& a) {
    const Interval value = image(a.value, [&](double x) { return rint({x}); });
    if (!value.is_point()) note_corner(a, std::floor((value.low + value.high) / 2) + 0.5);
    return jumping(value);
  }

  Enclosure look_up(const Instruction& call, const Enclosure* arguments) {
    Box box;
    for (int d = 0; d < call.operands; ++d) box[d] = arguments[d].value;
    const Interpolant::Bounds found = call.table->bounds(box);
    Enclosure result{found.value, 0, found.jumps};
    for (int d = 0; d < call.operands; ++d) {
      result.rate = result.rate + found.slopes[d] * arguments[d].rate;
      result.jumps = result.jumps || arguments[d].jumps;
      if (const std::optional<double>& corner = found.corners[d])
        note_corner(arguments[d], *corner);
    }
    return result;
  }

  Enclosure bounds(const Instruction& instruction, const Enclosure* operands) {
    const Operation operation = instruction.operation;
    const Enclosure& a = operands[0];
    const Enclosure& b = operands[std::min(1, instruction.operands - 1)];
    if (operation == Op::select) return select(a, b, operands[2]);
    if (operation == Op::both || operation == Op::either)
      return logical(a, b, operation == Op::either ? 1 : 0);
    const Enclosure* end = operands + instruction.operands;
    if (std::any_of(operands, end, is_undefined)) {
      const bool is_passed_over = (operation == Op::min || operation == Op::max) && is_undefined(b);
      return is_passed_over ? a : constant(instruction({a.first, b.first, end[-1].first}));
    }
    if (std::any_of(operands, end, may_be_undefined)) return unknown();

    const bool jumps = a.jumps || b.jumps;
    const auto of_sign = [&](double x) { return instruction({x, 0}); };
    switch (operation) {
      case Op::table:
        return look_up(instruction, operands);
      case Op::add:
        return {a.value + b.value, a.rate + b.rate, jumps};
      case Op::subtract:
        return difference(a, b);
      case Op::multiply:
        return {a.value * b.value, a.rate * b.value + a.value * b.rate, jumps};
      case Op::divide:
        if (is_constant(b) && b.first == 0 && !a.value.contains(0))
          return constant(a.first / b.first);
        if (!b.value.contains(0))
          return {a.value / b.value, (a.rate - a.value / b.value * b.rate) / b.value, jumps};
        note_corner(b, 0);
        return unknown();
      case Op::power:
        return power(a, b);
      case Op::less:
      case Op::less_equal:
      case Op::greater:
      case Op::greater_equal:
      case Op::equal:
      case Op::unequal:
        return by_sign(difference(a, b), of_sign);
      case Op::sign:
        return by_sign(a, of_sign);
      case Op::min:
      case Op::max:
        return extreme(a, b, operation == Op::max);
      case Op::atan2:
        return angle(a, b);
      case Op::abs:
        return absolute(a);
      case Op::rint:
        return rounded(instruction, a);
      default:
        return smooth(instruction, a);
    }
  }

  double length_;
  std::optional<double> corner_;
};

}  // namespace

Enclosure enclose(const Program& program, const Vec3& position, double start_time,
                  const Interval& during) {
  thread_local std::vector<Enclosure> stack;
  if (stack.size() < program.size()) stack.resize(program.size());
  Evaluation evaluation(during.width());
  Enclosure* top = stack.data();
  for (const Instruction& instruction : program) {
    top -= instruction.operands;
    if (instruction.operation != Op::variable) {
      *top = evaluation.apply(instruction, top);
    } else if (instruction.variable < time_variable) {
      *top = constant(position[instruction.variable]);
    } else {
      const Interval time = instruction.variable == time_variable ? start_time + during : during;
      *top = {time, 1, false, time.low, time.high};
    }
    ++top;
  }
  top[-1].corner = evaluation.corner();
  return top[-1];
}

}  // namespace stickslip::input

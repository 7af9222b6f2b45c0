#include "stickslip/fatigue/law.h"

#include <cmath>

namespace stickslip {
namespace {

/// Straight lines between the logarithms, which go on beyond both ends.
double life_on(const std::vector<std::array<double, 2>>& curve, double value) {
  std::size_t next = 1;
  while (next + 1 < curve.size() && value <= curve[next][0]) ++next;
  const auto [high, few] = curve[next - 1];
  const auto [low, many] = curve[next];
  if (high == low) return HUGE_VAL;
  return few * std::pow(many / few, std::log(high / value) / std::log(high / low));
}

/// The x at which two falling powers add up to `value`. The logarithm of their sum is convex in
/// that of x, so Newton's method converges from anywhere.
double root_of_powers(double value, double a, double exponent_a, double b, double exponent_b) {
  double logarithm = std::log(value / a) / exponent_a;
  for (int iteration = 0; iteration < 50; ++iteration) {
    const double first = a * std::exp(exponent_a * logarithm);
    const double second = b * std::exp(exponent_b * logarithm);
    const double miss = std::log((first + second) / value);
    if (!(std::abs(miss) > 1e-14)) break;
    logarithm -= miss * (first + second) / (exponent_a * first + exponent_b * second);
  }
  return std::exp(logarithm);
}

}  // namespace

double FatigueLaw::life(double value, double young, double poisson) const {
  if (!(value > 0) || !has_life()) return HUGE_VAL;
  if (!strain_life) return life_on(curve, value);
  const auto& [strength, b, ductility, c] = *strain_life;
  // In shear the constants follow from those of tension by von Mises's rule.
  const double root = std::sqrt(3.0);
  const double reversals =
      criterion == Criterion::swt
          ? root_of_powers(value, strength * strength / young, 2 * b, strength * ductility, b + c)
          : root_of_powers(value, strength / root * (2 + 2 * poisson) / young, b, root * ductility,
                           c);
  return reversals / 2;
}

}  // namespace stickslip

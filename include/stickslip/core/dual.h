#pragma once

#include <array>
#include <cmath>

namespace stickslip {

/// A number with its derivatives by `n` variables, for what is tedious to differentiate.
template <int n>
struct Dual {
  double value = 0;
  std::array<double, n> slopes{};

  Dual() = default;
  Dual(double constant) : value(constant) {}
  static Dual variable(double value, int index) {
    Dual result(value);
    result.slopes[index] = 1;
    return result;
  }

  /// A function of `a`, from its value and its derivative.
  static Dual chain(double value, double by_a, const Dual& a) {
    Dual result(value);
    for (int i = 0; i < n; ++i) result.slopes[i] = by_a * a.slopes[i];
    return result;
  }
  /// The same for a function of `a` and `b`.
  static Dual chain(double value, double by_a, const Dual& a, double by_b, const Dual& b) {
    Dual result(value);
    for (int i = 0; i < n; ++i) result.slopes[i] = by_a * a.slopes[i] + by_b * b.slopes[i];
    return result;
  }

  friend Dual operator+(const Dual& a, const Dual& b) {
    return chain(a.value + b.value, 1, a, 1, b);
  }
  friend Dual operator-(const Dual& a, const Dual& b) {
    return chain(a.value - b.value, 1, a, -1, b);
  }
  friend Dual operator*(const Dual& a, const Dual& b) {
    return chain(a.value * b.value, b.value, a, a.value, b);
  }
  friend Dual operator/(const Dual& a, const Dual& b) {
    return chain(a.value / b.value, 1 / b.value, a, -a.value / (b.value * b.value), b);
  }
  friend Dual operator*(double a, const Dual& b) { return chain(a * b.value, a, b); }
  friend Dual operator-(const Dual& a) { return -1.0 * a; }
  friend Dual& operator+=(Dual& a, const Dual& b) { return a = a + b; }
  friend Dual exp(const Dual& a) { return chain(std::exp(a.value), std::exp(a.value), a); }
  /// At zero its slopes are taken as zero.
  friend Dual sqrt(const Dual& a) {
    const double root = std::sqrt(a.value);
    return chain(root, root > 0 ? 0.5 / root : 0, a);
  }
  /// At zero its slopes are taken as zero.
  friend Dual pow(const Dual& a, double exponent) {
    const double power = std::pow(a.value, exponent);
    return chain(power, a.value > 0 ? exponent * power / a.value : 0, a);
  }
};

}  // namespace stickslip

#pragma once

#include <algorithm>
#include <cmath>

namespace stickslip::input {

/// A closed interval, whose ends may be infinite. The arithmetic does not round outwards, as its
/// users have tolerances far above rounding.
struct Interval {
  double low = 0;
  double high = 0;

  Interval(double value = 0) : Interval(value, value) {}
  /// An end that is not a number is no bound.
  Interval(double from, double to)
      : low(std::isnan(from) ? -HUGE_VAL : from), high(std::isnan(to) ? HUGE_VAL : to) {}
  static Interval everything() { return {-HUGE_VAL, HUGE_VAL}; }

  bool is_point() const { return low == high; }
  bool is_bounded() const { return std::isfinite(low) && std::isfinite(high); }
  bool contains(double value) const { return low <= value && value <= high; }
  double width() const { return is_bounded() ? high - low : HUGE_VAL; }
};

inline Interval hull(const Interval& a, const Interval& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}
inline Interval intersection(const Interval& a, const Interval& b) {
  return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

inline Interval operator-(const Interval& a) {
  return {-a.high, -a.low};
}
inline Interval operator+(const Interval& a, const Interval& b) {
  return {a.low + b.low, a.high + b.high};
}
inline Interval operator-(const Interval& a, const Interval& b) {
  return a + -b;
}
inline Interval operator*(const Interval& a, const Interval& b) {
  const auto times = [](double p, double q) { return p == 0 || q == 0 ? 0 : p * q; };
  const auto [low, high] = std::minmax(
      {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
  return {low, high};
}
inline Interval operator/(const Interval& a, const Interval& b) {
  if (b.low > 0 || b.high < 0) return a * Interval(1 / b.high, 1 / b.low);
  if (b.low == 0 && b.high > 0) return a * Interval(1 / b.high, HUGE_VAL);
  if (b.high == 0 && b.low < 0) return a * Interval(-HUGE_VAL, 1 / b.low);
  return a * Interval::everything();
}

inline Interval magnitude(const Interval& a) {
  return {std::max({a.low, -a.high, 0.0}), std::max(a.high, -a.low)};
}
inline Interval square(const Interval& a) {
  return magnitude(a) * magnitude(a);
}

}  // namespace stickslip::input

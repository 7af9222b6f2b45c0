#include "plane_stress.h"

#include <algorithm>

namespace stickslip {
namespace {

/// Enough for bisection alone to reach the rounding of a strain.
constexpr int most_iterations = 100;

}  // namespace

// Newton's method, which bisects where it would leave the bracket that it has found.
Tensor with_free_thickness(Tensor strain, const std::function<Tensor(const Tensor&)>& stress,
                           double precision, double least) {
  const double size = std::sqrt(contract(strain, strain).value);
  double low = least;
  double high = HUGE_VAL;
  double across = strain[2].value;
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    strain[2] = Real::variable(across, 2);
    const Real normal = stress(strain)[2];
    const double stiffness = normal.slopes[2];
    const double step = normal.value == 0 ? 0 : -normal.value / stiffness;
    if (std::abs(step) <= precision || high - low <= precision) {
      strain[2] = Real::chain(std::clamp(across + step, low, high),
                              stiffness == 0 ? 0 : -1 / stiffness, normal);
      strain[2].slopes[2] = 0;
      return strain;
    }
    (normal.value > 0 ? high : low) = across;
    if (low < across + step && across + step < high) {
      across += step;
    } else if (std::isfinite(high - low)) {
      across = (low + high) / 2;
    } else {
      across -= std::copysign(std::max(size, std::abs(across)), normal.value);
    }
  }
  strain[2] = NAN;  // the increment is cut
  return strain;
}

}  // namespace stickslip

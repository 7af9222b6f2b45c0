#pragma once

#include <cmath>

namespace stickslip {

/// The maximum, but NaN if either is. std::max would drop a NaN in second place.
inline double greater(double a, double b) {
  return a < b || std::isnan(b) ? b : a;
}

}  // namespace stickslip

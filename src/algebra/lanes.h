#pragma once

#include "stickslip/core/small.h"

namespace stickslip {

/// Three values for one instruction, and a fourth that means nothing.
using Lanes = float __attribute__((vector_size(16)));

inline Lanes lanes_of(const Vec3& a) {
  return Lanes{static_cast<float>(a[0]), static_cast<float>(a[1]), static_cast<float>(a[2]), 0};
}

/// The sum of the three values in each.
inline Vec3 sums_of(const std::array<Lanes, 3>& rows) {
  const auto& [a, b, c] = rows;
  return {a[0] + a[1] + a[2], b[0] + b[1] + b[2], c[0] + c[1] + c[2]};
}

}  // namespace stickslip

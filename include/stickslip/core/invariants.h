#pragma once

#include <vector>

#include "stickslip/core/small.h"

namespace stickslip {

inline Symmetric operator+(Symmetric a, const Symmetric& b) {
  for (int i = 0; i < 6; ++i) a[i] += b[i];
  return a;
}
inline Symmetric operator*(double factor, Symmetric a) {
  for (double& entry : a) entry *= factor;
  return a;
}
inline Symmetric operator-(const Symmetric& a, const Symmetric& b) {
  return a + -1 * b;
}

inline double mean_stress(const Symmetric& s) {
  return (s[0] + s[1] + s[2]) / 3;
}

inline Symmetric deviator_of(Symmetric s) {
  const double mean = mean_stress(s);
  for (int i = 0; i < 3; ++i) s[i] -= mean;
  return s;
}

/// a : b
inline double contracted(const Symmetric& a, const Symmetric& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + 2 * (a[3] * b[3] + a[4] * b[4] + a[5] * b[5]);
}

inline double von_mises(const Symmetric& s) {
  const Symmetric deviator = deviator_of(s);
  return std::sqrt(1.5 * contracted(deviator, deviator));
}

/// The greatest first.
Vec3 principal_values(const Symmetric& tensor);

/// The eigenvalues of a symmetric matrix in ascending order, each with its vector.
std::vector<std::pair<double, Vec3>> principal_axes(const Mat3& matrix);

}  // namespace stickslip

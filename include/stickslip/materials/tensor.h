#pragma once

#include "stickslip/core/dual.h"
#include "stickslip/materials/elasticity.h"

namespace stickslip {

/// It carries its derivatives by the six engineering strains at the end of an increment, so a law
/// needs none of its own. The seventh is by MaterialTrial::surplus_to.
using Real = Dual<7>;

inline Symmetric by_strain(const Real& a) {
  return {a.slopes[0], a.slopes[1], a.slopes[2], a.slopes[3], a.slopes[4], a.slopes[5]};
}

/// A symmetric tensor of such numbers, in the order of Symmetric. Its shear components are the
/// tensor's own, also in a strain.
struct Tensor {
  std::array<Real, 6> entries{};

  static Tensor identity() { return {{1, 1, 1, 0, 0, 0}}; }
  /// Six constants, such as those of a state variable.
  static Tensor load(const double* values) {
    return {{values[0], values[1], values[2], values[3], values[4], values[5]}};
  }
  /// If it `varies`, this is the strain that derivatives are taken by.
  static Tensor of_strain(const Symmetric& engineering, bool varies) {
    Tensor strain;
    for (int i = 0; i < 6; ++i) {
      strain[i] =
          (i < 3 ? 1 : 0.5) * (varies ? Real::variable(engineering[i], i) : Real(engineering[i]));
    }
    return strain;
  }

  void store(double* values) const {
    for (int i = 0; i < 6; ++i) values[i] = entries[i].value;
  }
  Real& operator[](int i) { return entries[i]; }
  const Real& operator[](int i) const { return entries[i]; }
};

inline Tensor operator+(Tensor a, const Tensor& b) {
  for (int i = 0; i < 6; ++i) a[i] += b[i];
  return a;
}
inline Tensor operator-(Tensor a, const Tensor& b) {
  for (int i = 0; i < 6; ++i) a[i] = a[i] - b[i];
  return a;
}
inline Tensor operator*(const Real& factor, Tensor a) {
  for (Real& entry : a.entries) entry = factor * entry;
  return a;
}
inline Tensor operator*(double factor, Tensor a) {
  for (Real& entry : a.entries) entry = factor * entry;
  return a;
}
/// Hooke's law.
inline Tensor operator*(const Elasticity& moduli, const Tensor& strain) {
  Tensor stress;
  for (int i = 0; i < 6; ++i) {
    for (int j = 0; j < 6; ++j) {
      if (moduli[i][j] != 0) stress[i] += (j < 3 ? 1 : 2) * moduli[i][j] * strain[j];
    }
  }
  return stress;
}
inline Real trace(const Tensor& a) {
  return a[0] + a[1] + a[2];
}
inline Tensor deviator(const Tensor& a) {
  return a - trace(a) / 3 * Tensor::identity();
}
/// a : b
inline Real contract(const Tensor& a, const Tensor& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + 2 * (a[3] * b[3] + a[4] * b[4] + a[5] * b[5]);
}

}  // namespace stickslip

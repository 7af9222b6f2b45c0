#pragma once

#include "stickslip/core/dense.h"
#include "stickslip/materials/material.h"

namespace stickslip {

/// Adds `factor` times `moduli` times one point's rows of `strains` to those of `stresses`.
inline void add_product(double factor, const Elasticity& moduli, const Dense& strains, int point,
                        Dense& stresses) {
  if (strains.columns() == 0) return;
  // Local copies, by columns, let the compiler work on several rows at once.
  Elasticity m;
  for (int i = 0; i < 6; ++i) {
    for (int j = 0; j < 6; ++j) m[j][i] = factor * moduli[i][j];
  }
  for (int k = 0; k < strains.columns(); ++k) {
    const double* in = strains.column(k) + 6 * point;
    const Symmetric x{in[0], in[1], in[2], in[3], in[4], in[5]};
    double* y = stresses.column(k) + 6 * point;
#pragma GCC unroll 6
    for (int i = 0; i < 6; ++i) {
      y[i] += m[0][i] * x[0] + m[1][i] * x[1] + m[2][i] * x[2] + m[3][i] * x[3] + m[4][i] * x[4] +
              m[5][i] * x[5];
    }
  }
}

/// Hooke's law for each column, times the volumes.
inline Dense weighted_stresses(const Elasticity& moduli, const Dense& strains,
                               const Vector& volumes) {
  Dense stresses(strains.rows(), strains.columns());
  for (int q = 0; 6 * q < strains.rows(); ++q)
    add_product(volumes[q], moduli, strains, q, stresses);
  return stresses;
}

/// y += factor * x
inline void add(Dense& y, double factor, const Dense& x) {
  const double* from = x.column(0);
  double* to = y.data();
  for (int i = 0, size = x.rows() * x.columns(); i < size; ++i) to[i] += factor * from[i];
}

/// The product of `weights` with each point's six rows.
inline Dense contracted(const Symmetric& weights, const Dense& stacked) {
  Dense sums(stacked.rows() / 6, stacked.columns());
  for (int k = 0; k < sums.columns(); ++k) {
    for (int q = 0; q < sums.rows(); ++q) {
      const double* x = stacked.column(k) + 6 * q;
      sums(q, k) = weights[0] * x[0] + weights[1] * x[1] + weights[2] * x[2] + weights[3] * x[3] +
                   weights[4] * x[4] + weights[5] * x[5];
    }
  }
  return sums;
}

inline void subtract_multiples(Symmetric tensor, const Dense& amounts, Dense& stacked) {
  for (int k = 0; k < amounts.columns(); ++k) {
    for (int q = 0; q < amounts.rows(); ++q) {
      const double amount = amounts(q, k);
      double* y = stacked.column(k) + 6 * q;
      for (int i = 0; i < 6; ++i) y[i] -= amount * tensor[i];
    }
  }
}

/// Adds what the surplus changes at one point.
inline void add_surplus_terms(double factor, const MaterialResponse::Surplus& response,
                              const Dense& strain_slopes, const Dense& surplus_slopes, int point,
                              Dense& stress_slopes, Dense& tension_slopes) {
  for (int k = 0; k < strain_slopes.columns(); ++k) {
    double slope = response.stiffness * surplus_slopes(point, k);
    for (int i = 0; i < 6; ++i) {
      slope += response.tension_by_strain[i] * strain_slopes(6 * point + i, k);
      stress_slopes(6 * point + i, k) +=
          factor * response.stress_by_surplus[i] * surplus_slopes(point, k);
    }
    tension_slopes(point, k) = factor * slope;
  }
}

/// The strain of a unit of dilatation.
constexpr Symmetric swollen{1.0 / 3, 1.0 / 3, 1.0 / 3, 0, 0, 0};

inline Vector as_vector(const Dense& column) {
  return {column.column(0), column.column(0) + column.rows()};
}

}  // namespace stickslip

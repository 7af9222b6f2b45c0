// With A = (I + 2 t E)⁻¹, the change of A E between two strains is exactly A₀ ΔE A₁.

#include "logarithmic_strain.h"

#include <utility>

#include "stacked.h"
#include "stickslip/fem/reference.h"
#include "stickslip/solid/cell_kinematics.h"

namespace stickslip {
namespace {

/// Adds `factor` times the map from an engineering strain X to the symmetric part of a X b, where
/// b is symmetric.
void add_sandwich(double factor, Mat3 a, Mat3 b, Elasticity& map) {
#pragma GCC unroll 6
  for (int row = 0; row < 6; ++row) {
    const auto [i, j] = index_pairs[row];
#pragma GCC unroll 6
    for (int column = 0; column < 6; ++column) {
      const auto [k, l] = index_pairs[column];
      map[row][column] +=
          factor / 4 *
          (a[i][k] * b[l][j] + a[i][l] * b[k][j] + a[j][k] * b[l][i] + a[j][l] * b[k][i]);
    }
  }
}

Elasticity transposed(Elasticity map) {
  for (int i = 0; i < 6; ++i) {
    for (int j = 0; j < i; ++j) std::swap(map[i][j], map[j][i]);
  }
  return map;
}

}  // namespace

const LogarithmicStrain::Rule& LogarithmicStrain::simpson() {
  static const Rule rule{{0.5, 4.0 / 6}, {1, 1.0 / 6}};
  return rule;
}

const LogarithmicStrain::Rule& LogarithmicStrain::gauss() {
  static const Rule rule = [] {
    Rule nodes;
    for (const auto& [position, weight] : gauss_rule(8)) nodes.push_back({position[0], weight});
    return nodes;
  }();
  return rule;
}

Elasticity LogarithmicStrain::secant(const LogarithmicStrain& start, int point) const {
  Elasticity map{};
  for (int n = 0; n < count(rule_); ++n)
    add_sandwich(rule_[n].weight, start.inverse_at(point, n), inverse_at(point, n), map);
  for (int i = 0; i < 6; ++i) {
    for (double& entry : map[i]) entry *= i < 3 ? 1 : 2;
    map[i][i] += first_weight_;
  }
  return map;
}

LogarithmicStrain::LogarithmicStrain(const Dense& green, const Rule& rule)
    : rule_(rule), values_(green.rows(), 1) {
  for (const Node& node : rule) first_weight_ -= node.weight;
  inverses_.reserve(rule.size() * points());
  for (int q = 0; q < points(); ++q) {
    Symmetric components = at_point(green, q);
    for (int i = 3; i < 6; ++i) components[i] /= 2;
    const Mat3 strain = as_matrix(components);
    Mat3 sum = first_weight_ * Mat3::identity();
    for (const auto& [t, weight] : rule)
      sum += weight * inverses_.emplace_back(inverse(Mat3::identity() + 2 * t * strain));
    const Mat3 value = sum * strain;
    for (int c = 0; c < 6; ++c) {
      const auto [i, j] = index_pairs[c];
      values_(6 * q + c, 0) = i == j ? value[i][i] : value[i][j] + value[j][i];
    }
  }
}

Dense LogarithmicStrain::slopes(const Dense& green_slopes) const {
  Dense result(green_slopes.rows(), green_slopes.columns());
  for (int q = 0; result.columns() > 0 && q < points(); ++q)
    add_product(1, secant(*this, q), green_slopes, q, result);
  return result;
}

void LogarithmicStrain::pull_back(const LogarithmicStrain& start, const Dense& green_slopes,
                                  Dense& stresses, Dense& stress_slopes) const {
  const int varying_ends = &start == this ? 2 : 1;
  Dense pulled(stresses.rows(), 1);
  Dense pulled_slopes(stress_slopes.rows(), stress_slopes.columns());
  for (int q = 0; q < points(); ++q) {
    const Elasticity map = transposed(secant(start, q));
    add_product(1, map, stresses, q, pulled);
    if (stress_slopes.columns() == 0) continue;
    const Mat3 stress = as_matrix(at_point(stresses, q));
    Elasticity curvature{};
    for (int n = 0; n < count(rule_); ++n) {
      add_sandwich(-2 * rule_[n].t * rule_[n].weight,
                   start.inverse_at(q, n) * stress * inverse_at(q, n), inverse_at(q, n), curvature);
    }
    add_product(1, map, stress_slopes, q, pulled_slopes);
    add_product(varying_ends, curvature, green_slopes, q, pulled_slopes);
  }
  stresses = std::move(pulled);
  stress_slopes = std::move(pulled_slopes);
}

}  // namespace stickslip

#pragma once

#include <vector>

#include "stickslip/core/dense.h"
#include "stickslip/core/small.h"
#include "stickslip/materials/elasticity.h"

namespace stickslip {

/// The strain that a law of small strain gets in finite kinematics. Hencky's is the integral of
/// (I + 2 t E)⁻¹ E over t from 0 to 1, where E is Green's, and this is Simpson's rule for it:
///
///     e = (E + 4 (I + E)⁻¹ E + (I + 2 E)⁻¹ E) / 6
///
/// It differs from ln λ by 2/15 (ln λ)⁵, and needs no eigenvectors. Its square is convex in the
/// stretch λ, which that of ln λ is not beyond 2.7. So a Hookean bar's force always rises.
///
/// Plastic flow must keep the volume and the true stress at any strain, so it takes Gauss's rule
/// with eight points. That is within 0.1 % of ln λ, and of its slope, from λ = 0.3 to 3.
///
/// All arguments are stacked by quadrature point, as in CellKinematics.
class LogarithmicStrain {
 public:
  struct Node {
    double t;
    double weight;
  };
  using Rule = std::vector<Node>;
  static const Rule& simpson();
  static const Rule& gauss();

  /// At these Green's strains.
  LogarithmicStrain(const Dense& green, const Rule& rule);

  const Dense& values() const { return values_; }
  /// Its changes for each column of changes of Green's strain.
  Dense slopes(const Dense& green_slopes) const;

  /// Replaces stresses that work on this strain, and their `stress_slopes`, by second
  /// Piola-Kirchhoff stresses that do exactly the same work on the way from `start`. That may be
  /// this object, for the stresses at the end.
  void pull_back(const LogarithmicStrain& start, const Dense& green_slopes, Dense& stresses,
                 Dense& stress_slopes) const;

 private:
  /// Takes a change of Green's strain from `start` to that of this one, both with engineering
  /// shears.
  Elasticity secant(const LogarithmicStrain& start, int point) const;
  const Mat3& inverse_at(int point, int node) const {
    return inverses_[rule_.size() * point + node];
  }
  int points() const { return values_.rows() / 6; }

  const Rule& rule_;  ///< without a node at t = 0, which has the rest of the weight
  double first_weight_ = 1;
  Dense values_;
  std::vector<Mat3> inverses_;  ///< of I + 2 t E
};

}  // namespace stickslip

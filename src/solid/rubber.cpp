// The neo-Hookean part of DeformingCell. Each mean over an increment is a quotient of differences
// in closed form, so it holds down to an increment of zero.

#include <utility>

#include "stickslip/core/dual.h"
#include "stickslip/solid/deforming_cell.h"

namespace stickslip {
namespace {

/// With its derivatives by the six strains at the end.
using Scalar = Dual<6>;
using Tensor = std::array<Scalar, 6>;

Tensor cofactor(const Tensor& c) {
  return {c[1] * c[2] - c[4] * c[4], c[0] * c[2] - c[5] * c[5], c[0] * c[1] - c[3] * c[3],
          c[4] * c[5] - c[2] * c[3], c[3] * c[5] - c[0] * c[4], c[3] * c[4] - c[1] * c[5]};
}

/// The right Cauchy-Green tensor and its invariants.
struct Stretch {
  Stretch(const double* strains, bool varies) {
    for (int i = 0; i < 6; ++i) {
      const Scalar strain = varies ? Scalar::variable(strains[i], i) : strains[i];
      tensor[i] = i < 3 ? 1 + 2 * strain : strain;
    }
    cofactors = cofactor(tensor);
    trace = tensor[0] + tensor[1] + tensor[2];
    volume = sqrt(tensor[0] * cofactors[0] + tensor[3] * cofactors[3] + tensor[5] * cofactors[5]);
    length = pow(volume, 1.0 / 3);
  }

  Tensor tensor;
  Tensor cofactors;
  Scalar trace;
  Scalar volume;
  Scalar length;
};

/// The tensor whose work on the change of strain is the change of volume. The determinant is cubic,
/// so Simpson's rule is exact.
Tensor volume_slope(const Stretch& a, const Stretch& b) {
  Tensor middle;
  for (int i = 0; i < 6; ++i) middle[i] = 0.5 * (a.tensor[i] + b.tensor[i]);
  Tensor slope = cofactor(middle);
  const Scalar factor = 1 / (3 * (a.volume + b.volume));
  for (int i = 0; i < 6; ++i) slope[i] = factor * (a.cofactors[i] + 4 * slope[i] + b.cofactors[i]);
  return slope;
}

/// The same for the energy of distortion, over the shear modulus.
Tensor distortion_slope(const Stretch& a, const Stretch& b, const Tensor& of_volume) {
  const Scalar aa = a.length * a.length;
  const Scalar bb = b.length * b.length;
  const Scalar by_volume = -0.25 * (a.trace + b.trace) * (a.length + b.length) /
                           (aa * bb * (aa + a.length * b.length + bb));
  Tensor slope;
  for (int i = 0; i < 6; ++i) slope[i] = by_volume * of_volume[i];
  for (int i = 0; i < 3; ++i) slope[i] += 0.5 * (1 / aa + 1 / bb);
  return slope;
}

double times_column(const Scalar& scalar, const Dense& slopes, int point, int column) {
  double sum = 0;
  for (int j = 0; j < 6; ++j) sum += scalar.slopes[j] * slopes(6 * point + j, column);
  return sum;
}

/// What is left of each column after the relief.
Dense resisted(const Dense& relief, Dense dilatations) {
  if (relief.rows() == 0) return dilatations;
  const Dense relieved = relief * dilatations;
  for (int k = 0; k < dilatations.columns(); ++k) {
    for (int q = 0; q < dilatations.rows(); ++q) dilatations(q, k) -= relieved(q, k);
  }
  return dilatations;
}

Vector resisted(const Dense& relief, Vector dilatations) {
  if (relief.rows() > 0) add(dilatations, -1, relief * dilatations);
  return dilatations;
}

}  // namespace

DeformingCell::Stresses DeformingCell::rubber_stresses(const Vector& from, const Vector& to,
                                                       const Dense& slopes,
                                                       const StressRule& rule) const {
  const double shear = material_->young / (2 + 2 * material_->poisson);
  const double bulk = material_->young / (3 - 6 * material_->poisson);
  const double lead = rule.viscosity - (rule.is_mean ? rule.elasticity / 2 : 0);
  std::vector<Stretch> starts;
  std::vector<Stretch> ends;
  Vector swelling(points());
  Vector growth(points());
  Dense swelling_slopes(points(), slopes.columns());
  for (int q = 0; q < points(); ++q) {
    const Scalar& volume = ends.emplace_back(&to[6 * q], true).volume;
    swelling[q] = volume.value - 1;
    growth[q] = volume.value - starts.emplace_back(&from[6 * q], false).volume.value;
    for (int k = 0; k < slopes.columns(); ++k)
      swelling_slopes(q, k) = times_column(volume, slopes, q, k);
  }
  const Vector felt_swelling = resisted(relief_, swelling);
  const Vector felt_growth = resisted(relief_, growth);
  swelling_slopes = resisted(relief_, std::move(swelling_slopes));

  Stresses result{Vector(to.size()), Dense(slopes.rows(), slopes.columns())};
  for (int q = 0; q < points(); ++q) {
    const Stretch& end = ends[q];
    const Stretch& start = rule.is_mean ? starts[q] : end;
    const Tensor of_volume = volume_slope(start, end);
    const Tensor of_distortion = distortion_slope(start, end, of_volume);
    const double tension = bulk * (rule.elasticity * felt_swelling[q] + lead * felt_growth[q]);
    result.energy += volumes_[q] / 2 *
                     (shear * (end.trace.value / std::pow(end.length.value, 2) - 3) +
                      bulk * swelling[q] * felt_swelling[q]);
    result.viscous_work += volumes_[q] * bulk * growth[q] * felt_growth[q];
    for (int i = 0; i < 6; ++i) {
      const Scalar change = Scalar::variable(to[6 * q + i] - from[6 * q + i], i);
      const Scalar viscous = (i < 3 ? 2 : 1) * shear * change;
      const Scalar stress = volumes_[q] * (rule.elasticity * shear * of_distortion[i] +
                                           tension * of_volume[i] + rule.viscosity * viscous);
      result.values[6 * q + i] = stress.value;
      result.viscous_work += volumes_[q] * viscous.value * change.value;
      const double by_swelling = volumes_[q] * bulk * (rule.elasticity + lead) * of_volume[i].value;
      for (int k = 0; k < slopes.columns(); ++k) {
        result.slopes(6 * q + i, k) =
            times_column(stress, slopes, q, k) + by_swelling * swelling_slopes(q, k);
      }
    }
  }
  return result;
}

}  // namespace stickslip

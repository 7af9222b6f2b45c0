#include "volume_change.h"

#include <numeric>

#include "stacked.h"
#include "stickslip/materials/stretch.h"
#include "stickslip/solid/cell_kinematics.h"

namespace stickslip {
namespace {

Mat3 stretch_of(Symmetric strain) {
  for (int i = 0; i < 3; ++i) strain[i] = 1 + 2 * strain[i];
  return as_matrix(strain);
}

/// The derivative of J C⁻¹, where `a` is C⁻¹.
Elasticity curvature_of(double volume, const Mat3& a) {
  Elasticity curvature;
#pragma GCC unroll 6
  for (int row = 0; row < 6; ++row) {
    const auto [i, j] = index_pairs[row];
#pragma GCC unroll 6
    for (int column = 0; column < 6; ++column) {
      const auto [k, l] = index_pairs[column];
      curvature[row][column] = volume * (a[i][j] * a[k][l] - a[i][k] * a[j][l] - a[i][l] * a[j][k]);
    }
  }
  return curvature;
}

}  // namespace

VolumeChange::VolumeChange(const StackedStrains& strains, bool is_mean)
    : strain_slopes_(strains.slopes),
      from_(strains.to.rows() / 6, 1),
      to_(from_.rows(), 1),
      slopes_(from_.rows(), strains.slopes.columns()) {
  directions_.resize(from_.rows());
  curvatures_.reserve(slopes_.columns() > 0 ? from_.rows() : 0);
  for (int q = 0; q < from_.rows(); ++q) {
    const Symmetric start = at_point(strains.from, q);
    const Symmetric end = at_point(strains.to, q);
    const Mat3 stretch = stretch_of(end);
    const Mat3 inverted = inverse(stretch);
    const double volume = std::sqrt(determinant(stretch));
    from_(q, 0) = std::sqrt(determinant(stretch_of(start))) - 1;
    to_(q, 0) = volume - 1;
    Symmetric& slope = directions_[q];
    for (int i = 0; i < 6; ++i) slope[i] = volume * inverted[index_pairs[i][0]][index_pairs[i][1]];
    for (int k = 0; k < slopes_.columns(); ++k)
      slopes_(q, k) =
          std::inner_product(slope.begin(), slope.end(), strains.slopes.column(k) + 6 * q, 0.0);
    if (slopes_.columns() > 0) curvatures_.push_back(curvature_of(volume, inverted));
    if (!is_mean) continue;
    const Tensor mean = volume_slope(Stretch(Tensor::of_strain(start, false)),
                                     Stretch(Tensor::of_strain(end, true)));
    mean.store(slope.data());
    for (int i = 0; slopes_.columns() > 0 && i < 6; ++i) curvatures_[q][i] = by_strain(mean[i]);
  }
}

void VolumeChange::add_stresses(const Vector& tensions, const Dense& tension_slopes,
                                StackedStresses& stresses) const {
  for (int q = 0; q < count(directions_); ++q) {
    const Symmetric direction = directions_[q];
    for (int i = 0; i < 6; ++i) stresses.values(6 * q + i, 0) += tensions[q] * direction[i];
    for (int k = 0; k < tension_slopes.columns(); ++k) {
      const double slope = tension_slopes(q, k);
      for (int i = 0; i < 6; ++i) stresses.slopes(6 * q + i, k) += slope * direction[i];
    }
    if (!curvatures_.empty())
      add_product(tensions[q], curvatures_[q], strain_slopes_, q, stresses.slopes);
  }
}

}  // namespace stickslip

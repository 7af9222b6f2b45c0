#include "volume_change.h"

#include <numeric>

#include "stacked.h"
#include "stickslip/materials/stretch.h"
#include "stickslip/solid/cell_kinematics.h"

namespace stickslip {
namespace {

double volume_at(Symmetric strain) {
  for (int i = 0; i < 3; ++i) strain[i] = 1 + 2 * strain[i];
  return std::sqrt(determinant(as_matrix(strain)));
}

}  // namespace

VolumeChange::VolumeChange(const StackedStrains& strains, bool is_mean)
    : strain_slopes_(strains.slopes),
      from_(strains.to.rows() / 6, 1),
      to_(from_.rows(), 1),
      slopes_(from_.rows(), strains.slopes.columns()) {
  directions_.reserve(from_.rows());
  for (int q = 0; q < from_.rows(); ++q) {
    const Stretch end(Tensor::of_strain(at_point(strains.to, q), true));
    const Symmetric start = at_point(strains.from, q);
    directions_.push_back(is_mean ? volume_slope(Stretch(Tensor::of_strain(start, false)), end)
                                  : volume_slope(end, end));
    from_(q, 0) = volume_at(start) - 1;
    to_(q, 0) = end.volume.value - 1;
    for (int k = 0; k < slopes_.columns(); ++k) {
      slopes_(q, k) = std::inner_product(end.volume.slopes.begin(), end.volume.slopes.begin() + 6,
                                         strains.slopes.column(k) + 6 * q, 0.0);
    }
  }
}

void VolumeChange::add_stresses(const Vector& tensions, const Dense& tension_slopes,
                                StackedStresses& stresses) const {
  for (int q = 0; q < count(directions_); ++q) {
    Elasticity curvature;
    Symmetric direction;
    directions_[q].store(direction.data());
    for (int i = 0; i < 6; ++i) {
      curvature[i] = by_strain(directions_[q][i]);
      stresses.values(6 * q + i, 0) += tensions[q] * direction[i];
    }
    for (int k = 0; k < tension_slopes.columns(); ++k) {
      const double slope = tension_slopes(q, k);
      for (int i = 0; i < 6; ++i) stresses.slopes(6 * q + i, k) += slope * direction[i];
    }
    add_product(tensions[q], curvature, strain_slopes_, q, stresses.slopes);
  }
}

}  // namespace stickslip

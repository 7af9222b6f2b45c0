#pragma once

#include "stickslip/solid/cell_material.h"

namespace stickslip {

/// J - 1 at a cell's quadrature points, and the stresses of a tension that works on it.
class VolumeChange {
 public:
  VolumeChange(const StackedStrains& strains, bool is_mean);

  // These have a row for each point.
  const Dense& from() const { return from_; }
  const Dense& to() const { return to_; }
  const Dense& slopes() const { return slopes_; }

  /// Adds J C⁻¹, or its mean over the increment, times `tensions`. These are times the points'
  /// volumes, like their `tension_slopes` by the displacements, which may be empty.
  void add_stresses(const Vector& tensions, const Dense& tension_slopes,
                    StackedStresses& stresses) const;

 private:
  const Dense& strain_slopes_;
  Dense from_;
  Dense to_;
  Dense slopes_;
  std::vector<Symmetric> directions_;
  std::vector<Elasticity> curvatures_;  ///< their derivatives, if the strains have slopes
};

}  // namespace stickslip

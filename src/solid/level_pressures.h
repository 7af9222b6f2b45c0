#pragma once

#include <functional>

#include "stickslip/materials/material.h"

namespace stickslip {

/// A material that dilates as it flows would lock a cell whose points each had to dilate as much as
/// they shear. So the points pass dilatation to each other until their mean stress has no surplus,
/// as in a mixed method. This finds those shares by Newton's method.
class LevelPressures {
 public:
  /// What a point gives with so much more dilatation.
  using Response = std::function<MaterialResponse(int point, double share)>;

  /// `surplus` is dilatation_surplus. The shares are NaN if it fails.
  LevelPressures(const Dense& surplus, const Vector& volumes, double bulk, Response respond);

  /// A row for each point, like the next.
  const Dense& shares() const { return shares_; }
  /// Their derivatives, for those of the stacked strains and of the surplus.
  Dense slopes(const Dense& of_strains, const Dense& of_surplus) const;

 private:
  /// The mean stresses over the bulk modulus, after a part of a step.
  Dense evaluate(const Dense& step, double part);
  /// The change of the shares that takes the surplus out of these.
  Dense levelling(const Dense& means) const;
  double work(const Dense& step, const Dense& means) const;

  const Dense& surplus_;
  const Vector& volumes_;
  double bulk_;
  Response respond_;
  Dense shares_;
  std::vector<MaterialResponse> responses_;  ///< of the last evaluation
};

}  // namespace stickslip

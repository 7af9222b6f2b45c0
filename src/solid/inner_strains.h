#pragma once

#include <functional>

#include "stickslip/solid/cell_material.h"

namespace stickslip {

/// Gives a plastic cell's InnerModes the amplitudes at which the stresses do no work on them, by
/// Newton's method.
class InnerStrains {
 public:
  /// What a point gives with so much more strain and surplus.
  using Response = std::function<MaterialResponse(int point, const Symmetric&, double)>;

  /// `strain` is about the greatest in the cell. The amplitudes are NaN if it fails.
  InnerStrains(const InnerModes& modes, const Vector& volumes, double bulk, double strain,
               Response respond);

  /// A row for each mode, like the next.
  const Dense& amplitudes() const { return amplitudes_; }
  /// Their derivatives, for those of the stacked strains and of the surplus.
  Dense slopes(const Dense& of_strains, const Dense& of_surplus) const;

 private:
  /// The works on the modes, after a part of a step.
  Dense evaluate(const Dense& step, double part);
  /// Over the bulk modulus and the cell's volume.
  Dense works_of(const Dense& stresses, const Dense& tensions) const;
  /// The changes of those, for each column of changes of the strains and the surplus.
  Dense stiffness(const Dense& strains, const Dense& surplus) const;
  /// The changes of the amplitudes that take these works away.
  Dense relief(Dense works) const;

  const InnerModes& modes_;
  Vector weights_;  ///< the points' shares of the volume, over the bulk modulus
  Response respond_;
  Dense amplitudes_;
  std::vector<MaterialResponse> responses_;  ///< of the last evaluation
};

/// A material that dilates as it flows would lock a cell whose points each had to dilate as much as
/// they shear. So the points pass dilatation to each other until their mean stress has no surplus,
/// as in a mixed method. `surplus` is dilatation_surplus.
InnerModes shared_dilatations(const Dense& surplus, const Vector& volumes);

}  // namespace stickslip

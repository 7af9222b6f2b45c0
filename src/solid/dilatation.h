#pragma once

#include "stickslip/fem/cell.h"
#include "stickslip/fem/section.h"
#include "stickslip/materials/elasticity.h"

namespace stickslip {

/// Whether it is a first-order quadrilateral or hexahedron.
inline bool is_multilinear(Shape shape) {
  return shape == Shape::quad4 || shape == Shape::hex8;
}

/// The selective B-bar method against volumetric locking. A cell resists the mean of its dilatation
/// with the whole bulk modulus, and a second-order quadrilateral or hexahedron its linear part too.
/// The rest meets no more than a few times the shear modulus.
///
/// The matrix takes the dilatation at the quadrature points to the part that the material does not
/// feel. It is empty if there is none, as in metals. `volumes` are those of the points.
Dense dilatation_relief(const Cell& cell, const Section& section, const Elasticity& elasticity,
                        const Vector& volumes);

/// The same for rubber. It has no enhanced strains, so first-order quadrilaterals and hexahedra
/// resist only the mean.
Dense rubber_relief(const Cell& cell, const Section& section, const Elasticity& elasticity,
                    const Vector& volumes);

/// The matrix that takes the dilatation at the points to all of it that is not resisted with the
/// whole bulk modulus. It is empty if the cell can keep its volume at all its points.
Dense dilatation_surplus(const Cell& cell, const Section& section, const Vector& volumes);

/// The dilatation that gives the same mean stress as a unit of each strain.
Symmetric dilatation_weights(const Elasticity& elasticity);

}  // namespace stickslip

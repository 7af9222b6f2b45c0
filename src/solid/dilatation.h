#pragma once

#include "stickslip/solid/element.h"

namespace stickslip {

/// The selective B-bar method against volumetric locking. A cell resists the mean of its dilatation
/// with the whole bulk modulus, and a second-order quadrilateral or hexahedron its linear part too.
/// The rest meets no more than a few times the shear modulus.
///
/// The matrix takes the dilatation at the quadrature points to the part that causes no stress. It
/// is empty if there is none, as in metals. `volumes` are those of the points.
Dense dilatation_relief(const Cell& cell, const Section& section, const Elasticity& elasticity,
                        const Vector& volumes);

/// The same for rubber. It has no enhanced strains, so first-order quadrilaterals and hexahedra
/// resist only the mean.
Dense rubber_relief(const Cell& cell, const Section& section, const Elasticity& elasticity,
                    const Vector& volumes);

/// Takes the relieved dilatation out of one strain, which has six entries for each point.
/// `prestress` is the mean normal stress that each point has at no strain; it may be empty.
void relieve(double* strain, int stride, const Dense& relief, const Elasticity& elasticity,
             const Vector& prestress = {});

}  // namespace stickslip

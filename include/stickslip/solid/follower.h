#pragma once

#include "stickslip/solid/bulk.h"

namespace stickslip {

/// A pressure load's values at the quadrature points of its undeformed faces, face by face.
Vector pressure_samples(const Solid& solid, int load, const Field& field, const Clock& clock);

/// Adds the forces of those pressures on the faces as `displacements`, a whole vector, has moved
/// them. The stiffness gets their derivatives times `factor`.
void add_follower_terms(const Solid& solid, int load, const Vector& pressures,
                        const Vector& displacements, double factor, Terms& terms);

}  // namespace stickslip

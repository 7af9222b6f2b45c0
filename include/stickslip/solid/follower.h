#pragma once

#include "stickslip/fem/solid.h"

namespace stickslip {

/// A pressure load's values at the quadrature points of its undeformed faces, face by face.
Vector pressure_samples(const Solid& solid, int load, const Field& field, const Clock& clock);

/// Adds this rank's share of the forces of those pressures to a local vector, on the faces as the
/// displacements have moved them. Unless `stiffness` is null, it gets their derivatives times
/// `factor`.
void add_follower_terms(const Solid& solid, const Elements& faces, const Vector& pressures,
                        const std::vector<Vec3>& displacements, Vector& forces, double factor,
                        std::vector<Entry>* stiffness);

}  // namespace stickslip

#pragma once

#include "stickslip/fem/solid.h"

namespace stickslip {

// A force map or a gap Jacobian as the entries of this rank's constraint points. A row is an
// unknown of a shared node or a scalar, and column `dimension * point + i` is a component in that
// constraint point's frame. The calls are collective.

std::vector<Vec3> jumps_by(const Solid& solid, int points, const std::vector<Entry>& map,
                           const Vector& displacements);

Vector forces_by(const Solid& solid, const std::vector<Entry>& map,
                 const std::vector<Vec3>& tractions);

/// Divides each constraint point's entries by its area.
std::vector<Entry> per_area(std::vector<Entry> map, int dimension, const Vector& areas);

}  // namespace stickslip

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

/// The same for normal tractions alone.
Vector pushes_by(const Solid& solid, const std::vector<Entry>& map, const Vector& pressures);

/// Takes a map's normal columns, each times the scale of its constraint point, to the pressures
/// whose `wetting` that is; see FlowCoupling. Appends the entries of this rank's rows.
void add_wetted(const Solid& solid, const std::vector<Entry>& map, const Vector& scales,
                const Matrix& wetting, std::vector<Entry>& entries);

/// Divides each constraint point's entries by its area.
std::vector<Entry> per_area(std::vector<Entry> map, int dimension, const Vector& areas);

}  // namespace stickslip

#pragma once

#include <optional>

#include "stickslip/fem/reference.h"

namespace stickslip {

/// A cell, mapped from its own nodes.
struct Cell {
  Shape shape;
  std::vector<Vec3> positions;

  Vec3 position(const ShapeValues& at) const;
  /// Row d is the derivative of the position by reference coordinate d. In 2D the last row is z.
  Mat3 jacobian(const ShapeValues& at) const;
  /// The reference coordinates of a point, if Newton's method finds them.
  std::optional<Vec3> locate(const Vec3& point) const;
};

/// How far a point lies outside a reference cell.
double excess_over(Shape shape, const Vec3& xi);

}  // namespace stickslip

#include "stickslip/fem/cell.h"

#include <algorithm>

#include "stickslip/core/span.h"

namespace stickslip {

Vec3 Cell::position(const ShapeValues& at) const {
  Vec3 offset;
  for (int node = 1; node < count(positions); ++node)
    offset += at.values[node] * (positions[node] - positions[0]);
  return positions[0] + offset;
}

Mat3 Cell::jacobian(const ShapeValues& at) const {
  Mat3 result;
  for (int node = 1; node < count(positions); ++node)
    result += outer(at.gradients[node], positions[node] - positions[0]);
  if (info(shape).dimension == 2) result[2][2] = 1;
  return result;
}

std::optional<Vec3> Cell::locate(const Vec3& point) const {
  Vec3 xi = reference_element(shape).centre;
  for (int iteration = 0; iteration < 30 && norm(xi) < 10; ++iteration) {
    const ShapeValues at = cell_shape_values(shape, xi);
    const Vec3 step = (point - position(at)) * inverse(jacobian(at));
    xi += step;
    if (norm(step) < 1e-7) return xi;
  }
  return std::nullopt;
}

double excess_over(Shape shape, const Vec3& xi) {
  const ShapeInfo& about = info(info(shape).linear);
  double most = 0;
  for (const ShapeInfo::Side& side : about.sides) {
    const Vec3& base = about.positions[side.nodes[0]];
    const Vec3 across =
        about.dimension == 2 ? Vec3::axis(2) : about.positions[side.nodes[2]] - base;
    most = std::max(
        most, dot(xi - base, normalized(cross(about.positions[side.nodes[1]] - base, across))));
  }
  return most;
}

}  // namespace stickslip

#pragma once

#include <functional>
#include <optional>

#include "stickslip/mesh/elements.h"

namespace stickslip {

/// The quadric on which `slope · d + d · curvature d` is zero, where d is the way from `origin`.
struct FittedSurface {
  Vec3 origin;
  Vec3 slope;
  Mat3 curvature;
  /// The nodes around lie on it, as those of a plane, cylinder, cone or sphere do.
  bool is_exact = false;

  bool is_flat() const { return norm(curvature) == 0; }
  double value(const Vec3& point) const {
    return dot(point - origin, slope + curvature * (point - origin));
  }
  /// It points out of the body, and has about unit length except near a cone's apex.
  Vec3 gradient(const Vec3& point) const { return slope + 2 * (curvature * (point - origin)); }
};

/// For each face, the smooth surface that it is a facet of: a least-squares fit to the nodes around
/// it, a circle for a line. It is missing where they are too rough to tell. Faces are parted by an
/// edge where the cosine between their normals is below `least_cosine`.
std::vector<std::optional<FittedSurface>> fit_surfaces(
    const Elements& faces, const std::function<Vec3(int node)>& position, double least_cosine);

}  // namespace stickslip

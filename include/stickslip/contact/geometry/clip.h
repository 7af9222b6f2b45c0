#pragma once

#include "stickslip/contact/geometry/dual_vector.h"
#include "stickslip/contact/geometry/surface.h"

namespace stickslip {

/// Variable 3 c + d is coordinate d of corner c of the non-mortar facet. The mortar one's follow
/// at 12.
constexpr int corner_variables = 24;

/// A facet's corners from an origin, as the variables from `first` on.
template <int n>
std::array<DualVector<n>, 4> corner_vectors(const Facet& facet, const Vec3& origin, int first) {
  std::array<DualVector<n>, 4> corners;
  for (int c = 0; c < facet.flat.size; ++c)
    corners[c] = DualVector<n>::variable(facet.flat.positions[c] - origin, first + 3 * c);
  return corners;
}

/// A place in the non-mortar facet's plane, or reference coordinates. On a line the second is zero.
template <int n>
using Spot = std::array<Dual<n>, 2>;

/// The part of a facet's plane that another facet covers, seen along the first one's normal. `n` is
/// 0, or `corner_variables` to differentiate all of it.
template <int n>
class ClipPolygon {
 public:
  /// With no `mortar` it is the whole facet.
  ClipPolygon(const Facet& nonmortar, const Facet* mortar);

  struct Point {
    Spot<n> spot;
    Dual<n> area;
  };
  /// Gauss's rule with `points` in each direction, on a fan of triangles. Two are exact for cubics.
  std::vector<Point> rule(int points) const;

  /// Reference coordinates in either facet.
  Spot<n> in_nonmortar(const Spot<n>& spot) const;
  Spot<n> in_mortar(const Spot<n>& spot) const;
  /// From the non-mortar facet's centre.
  Vec3 offset(const Spot<n>& spot) const;

  /// In 2D the ends of a segment.
  const std::vector<Spot<n>>& corners() const { return polygon_; }
  const Dual<n>& nonmortar_area() const { return nonmortar_area_; }
  const DualVector<n>& nonmortar_normal() const { return nonmortar_normal_; }
  const DualVector<n>& mortar_normal() const { return mortar_normal_; }

 private:
  Dual<n> nonmortar_area_;
  DualVector<n> nonmortar_normal_;
  DualVector<n> mortar_normal_;
  std::array<DualVector<n>, 2> axes_;
  std::vector<Spot<n>> window_;  ///< the non-mortar facet
  std::vector<Spot<n>> shadow_;  ///< the mortar one
  std::vector<Spot<n>> polygon_;
};

/// What the search keeps of a ClipPolygon.
struct Overlap {
  std::vector<Vec3> corners;  ///< relative to the non-mortar facet's centre, like the next
  Vec3 middle;
  double area = 0;
};

Overlap clip(const Facet& nonmortar, const Facet& mortar);

}  // namespace stickslip

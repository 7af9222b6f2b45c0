#include "moving_overlap.h"

#include <algorithm>

namespace stickslip {
namespace {

/// A place in the own facet's plane, or reference coordinates. On a line the second is zero.
template <int n>
using Spot = std::array<Dual<n>, 2>;

template <int n>
Spot<n> between(const Spot<n>& a, const Spot<n>& b, const Dual<n>& share) {
  return {a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])};
}

template <int n>
Dual<n> turn(const Spot<n>& from, const Spot<n>& a, const Spot<n>& b) {
  return (a[0] - from[0]) * (b[1] - from[1]) - (a[1] - from[1]) * (b[0] - from[0]);
}

template <int n>
struct Outline {
  std::vector<DualVector<n>> corners;

  Outline(const Facet& facet, const Vec3& origin, int first) {
    for (int c = 0; c < facet.flat.size; ++c)
      corners.push_back(DualVector<n>::variable(facet.flat.positions[c] - origin, first + 3 * c));
  }
  DualVector<n> normal() const {
    if (corners.size() == 2) return normalized(cross(corners[1] - corners[0], Vec3::axis(2)));
    return normalized(cross(corners[2] - corners[0], corners[3 % corners.size()] - corners[1]));
  }
  std::vector<Spot<n>> flattened(const DualVector<n>& first, const DualVector<n>& second) const {
    std::vector<Spot<n>> spots;
    spots.reserve(corners.size());
    for (const DualVector<n>& corner : corners)
      spots.push_back({dot(first, corner), corners.size() == 2 ? 0 : dot(second, corner)});
    return spots;
  }
};

/// Sutherland and Hodgman's method. Where two edges all but coincide, their crossing races along
/// them and moves no area, so it is not followed.
template <int n>
std::vector<Spot<n>> clipped(std::vector<Spot<n>> polygon, const std::vector<Spot<n>>& window,
                             double size) {
  if (window.size() == 2) {
    for (Spot<n>& end : polygon) {
      if (end[0].value < window[0][0].value) end = window[0];
      if (end[0].value > window[1][0].value) end = window[1];
    }
    return polygon;
  }
  for (int w = 0; w < count(window); ++w) {
    std::vector<Dual<n>> sides;
    sides.reserve(polygon.size());
    for (const Spot<n>& spot : polygon)
      sides.push_back(turn(window[w], window[(w + 1) % count(window)], spot));
    std::vector<Spot<n>> kept;
    for (int i = 0; i < count(polygon); ++i) {
      const int next = (i + 1) % count(polygon);
      if (sides[i].value >= 0) kept.push_back(polygon[i]);
      if ((sides[i].value >= 0) == (sides[next].value >= 0)) continue;
      const Dual<n> share = sides[i] / (sides[i] - sides[next]);
      const bool grazes = std::abs(sides[i].value - sides[next].value) < 1e-7 * size * size;
      kept.push_back(between(polygon[i], polygon[next], grazes ? Dual<n>(share.value) : share));
    }
    polygon = std::move(kept);
  }
  return polygon;
}

/// The reference coordinates of a spot in a flattened facet. They are found without derivatives,
/// and one more step of Newton's method gives those.
template <int n>
Spot<n> located(const std::vector<Spot<n>>& corners, const Spot<n>& spot) {
  if (corners.size() == 2) return {(spot[0] - corners[0][0]) / (corners[1][0] - corners[0][0]), 0};
  const Shape shape = corners.size() == 3 ? Shape::tri3 : Shape::quad4;
  Vec3 xi{0.5, 0.5, 0};
  for (int iteration = 0;; ++iteration) {
    const PerFaceNode<Vec3> functions = face_functions(shape, xi);
    std::array<Vec3, 2> map;
    for (int c = 0; c < count(corners); ++c) {
      for (int d = 0; d < 2; ++d) map[d] += corners[c][d].value * functions[c];
    }
    const double area = map[0][1] * map[1][2] - map[0][2] * map[1][1];
    const auto step = [&](const auto& x, const auto& y) {
      return std::array{(map[1][2] / area) * x - (map[0][2] / area) * y,
                        (map[0][1] / area) * y - (map[1][1] / area) * x};
    };
    const auto [du, dv] = step(spot[0].value - map[0][0], spot[1].value - map[1][0]);
    if (std::abs(du) + std::abs(dv) > 1e-8 && iteration < 12) {
      xi += {du, dv, 0};
      continue;
    }
    Spot<n> miss = spot;
    for (int c = 0; c < count(corners); ++c) {
      for (int d = 0; d < 2; ++d) miss[d] += -functions[c][0] * corners[c][d];
    }
    const Spot<n> last = step(miss[0], miss[1]);
    return {xi[0] + last[0], xi[1] + last[1]};
  }
}

template <int n>
PerFaceNode<Dual<n>> functions_at(Shape shape, const Spot<n>& xi) {
  const PerFaceNode<Vec3> functions = face_functions(shape, {xi[0].value, xi[1].value, 0});
  PerFaceNode<Dual<n>> values;
  for (int k = 0, nodes = info(shape).nodes; k < nodes; ++k)
    values[k] = Dual<n>::chain(functions[k][0], functions[k][1], xi[0], functions[k][2], xi[1]);
  return values;
}

/// The face's shape functions, from those of the facet's corners.
template <int n>
PerFaceNode<Dual<n>> on_face(const Face& face, const Facet& facet,
                             const PerFaceNode<Dual<n>>& of_corners) {
  if (face.size == facet.flat.size) return of_corners;
  Spot<n> xi;
  for (int c = 0; c < facet.flat.size; ++c) {
    for (int d = 0; d < 2; ++d) xi[d] += facet.reference.positions[c][d] * of_corners[c];
  }
  return functions_at(face.shape, xi);
}

template <int n, class Visit>
void for_each_point(const std::vector<Spot<n>>& polygon, int points, const Visit& visit) {
  if (polygon.size() == 2) {
    for (const auto& [xi, weight] : gauss_rule(points))
      visit(between<n>(polygon[0], polygon[1], xi[0]), weight * (polygon[1][0] - polygon[0][0]));
  }
  for (int i = 2; i < count(polygon); ++i) {
    const Dual<n> area = turn(polygon[0], polygon[i - 1], polygon[i]);
    for (const auto& [xi, weight] : face_rule(Shape::tri3, points)) {
      Spot<n> spot;
      for (int d = 0; d < 2; ++d)
        spot[d] =
            (1 - xi[0] - xi[1]) * polygon[0][d] + xi[0] * polygon[i - 1][d] + xi[1] * polygon[i][d];
      visit(spot, weight * area);
    }
  }
}

/// `other` is null for the whole facet.
template <int n>
OverlapSums<n> integrate(const Face& face, const Facet& facet, const Face* other_face,
                         const Facet* other, const Section& section, int points) {
  const Outline<n> own(facet, facet.centre, 0);
  const DualVector<n> normal = own.normal();
  const DualVector<n> edge = own.corners[1] - own.corners[0];
  const DualVector<n> first = normalized(edge - dot(edge, normal) * normal);
  const DualVector<n> second = cross(normal, first);
  const std::vector<Spot<n>> window = own.flattened(first, second);

  OverlapSums<n> sums;
  Dual<n> share = 1;
  std::vector<Spot<n>> shadow;
  std::vector<Spot<n>> polygon = window;
  if (other != nullptr) {
    const Outline<n> opposite(*other, facet.centre, corner_variables / 2);
    sums.normal = opposite.normal();
    share = facing_weight(-dot(normal, sums.normal));
    shadow = opposite.flattened(first, second);
    polygon = clipped<n>({shadow.rbegin(), shadow.rend()}, window, facet.size);
    if (polygon.size() < std::min<std::size_t>(3, window.size())) return sums;
  }
  for_each_point(polygon, points, [&](const Spot<n>& spot, const Dual<n>& area) {
    const PerFaceNode<Dual<n>> tests = functions_at(facet.flat.shape, located(window, spot));
    const PerFaceNode<Dual<n>> here = on_face(face, facet, tests);
    const PerFaceNode<Dual<n>> there =
        other != nullptr
            ? on_face(*other_face, *other, functions_at(other->flat.shape, located(shadow, spot)))
            : PerFaceNode<Dual<n>>{};
    Dual<n> depth = section.depth(facet.centre);
    for (int c = 0; section.axisymmetric() && c < 2; ++c)
      depth += 2 * pi * tests[c] * own.corners[c][0];
    sums.coverage += area;
    const Dual<n> measure = share * depth * area;
    for (int c = 0; c < facet.flat.size; ++c) {
      const Dual<n> weight = measure * tests[c];
      auto& corner = sums.corners[c];
      corner.area += weight;
      for (int k = 0; k < face.size; ++k) corner.own[k] += weight * here[k];
      for (int k = 0; other != nullptr && k < other_face->size; ++k)
        corner.opposite[k] += weight * there[k];
    }
  });
  Dual<n> whole;
  for_each_point(window, 1, [&](const Spot<n>& /*spot*/, const Dual<n>& area) { whole += area; });
  sums.coverage = share * sums.coverage / whole;
  return sums;
}

/// How far a quadrilateral is from a parallelogram.
double skewness(const Facet& facet) {
  const PerFaceNode<Vec3>& at = facet.flat.positions;
  return facet.flat.size == 4 ? norm(at[0] - at[1] + at[2] - at[3]) / facet.size : 0;
}

// The values need a fine rule: its error jumps as the overlap's corners come and go, and Newton's
// method cannot converge below that. The derivatives need only half the digits.
MovingOverlap integrate(const Face& face, const Facet& facet, const Face* other_face,
                        const Facet* other, const Section& section, bool with_slopes) {
  const bool is_curved =
      std::max(face.size, other != nullptr ? other_face->size : 0) > facet.flat.size;
  const int coarse = is_curved ? 4 : 3;
  const double skew = std::max(skewness(facet), other != nullptr ? skewness(*other) : 0);
  const int fine = coarse + (!with_slopes || skew < 1e-6 ? 0
                             : skew < 3e-3               ? 1
                             : skew < 0.05               ? 2
                                                         : 4);
  const int middling = (coarse + fine + 1) / 2;
  MovingOverlap result;
  if (with_slopes)
    result = integrate<corner_variables>(face, facet, other_face, other, section, middling);
  if (with_slopes && fine == middling) return result;

  const OverlapSums<0> exact = integrate<0>(face, facet, other_face, other, section, fine);
  result.coverage.value = exact.coverage.value;
  for (int d = 0; d < 3; ++d) result.normal[d].value = exact.normal[d].value;
  for (int c = 0; c < facet.flat.size; ++c) {
    result.corners[c].area.value = exact.corners[c].area.value;
    for (int k = 0; k < max_face_nodes; ++k) {
      result.corners[c].own[k].value = exact.corners[c].own[k].value;
      result.corners[c].opposite[k].value = exact.corners[c].opposite[k].value;
    }
  }
  return result;
}

}  // namespace

std::array<DualVector<corner_variables>, 2> moving_plane(const Facet& facet) {
  const Outline<corner_variables> outline(facet, {}, 0);
  DualVector<corner_variables> sum;
  for (const DualVector<corner_variables>& corner : outline.corners) sum = sum + corner;
  return {1.0 / facet.flat.size * sum, outline.normal()};
}

MovingOverlap integrate_moving(const Surface& own, const Facet& facet, const Surface& opposite,
                               const Facet& other, const Section& section, bool with_slopes) {
  return integrate(own.faces[facet.face], facet, &opposite.faces[other.face], &other, section,
                   with_slopes);
}

MovingOverlap integrate_moving(const Surface& own, const Facet& facet, const Section& section,
                               bool with_slopes) {
  return integrate(own.faces[facet.face], facet, nullptr, nullptr, section, with_slopes);
}

}  // namespace stickslip

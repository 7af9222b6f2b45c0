#include "stickslip/contact/geometry/clip.h"

#include <algorithm>
#include <utility>

namespace stickslip {
namespace {

template <int n>
Spot<n> between(const Spot<n>& a, const Spot<n>& b, const Dual<n>& share) {
  return {a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])};
}

template <int n>
Dual<n> turn(const Spot<n>& from, const Spot<n>& a, const Spot<n>& b) {
  return (a[0] - from[0]) * (b[1] - from[1]) - (a[1] - from[1]) * (b[0] - from[0]);
}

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
  std::vector<Spot<n>> kept;
  kept.reserve(2 * window.size());
  for (int w = 0; w < count(window) && !polygon.empty(); ++w) {
    const auto side_of = [&](const Spot<n>& spot) {
      return turn(window[w], window[(w + 1) % count(window)], spot);
    };
    Dual<n> there = side_of(polygon[0]);
    for (int i = 0; i < count(polygon); ++i) {
      const Spot<n>& next = polygon[(i + 1) % count(polygon)];
      const Dual<n> here = std::exchange(there, side_of(next));
      if (here.value >= 0) kept.push_back(polygon[i]);
      if ((here.value >= 0) == (there.value >= 0)) continue;
      // A crossing at a corner differs from that only in its derivatives.
      if (n == 0 && (here.value == 0 || there.value == 0)) continue;
      const Dual<n> share = here / (here - there);
      const bool grazes = std::abs(here.value - there.value) < 1e-7 * size * size;
      kept.push_back(between(polygon[i], next, grazes ? Dual<n>(share.value) : share));
    }
    polygon.swap(kept);
    kept.clear();
  }
  if (polygon.size() < 3) polygon.clear();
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

}  // namespace

template <int n>
ClipPolygon<n>::ClipPolygon(const Facet& nonmortar, const Facet* mortar) {
  const auto flattened = [&](const std::array<DualVector<n>, 4>& corners, int size) {
    std::vector<Spot<n>> spots(size);
    for (int c = 0; c < size; ++c)
      spots[c] = {dot(axes_[0], corners[c]), size == 2 ? 0 : dot(axes_[1], corners[c])};
    return spots;
  };
  const std::array<DualVector<n>, 4> here = corner_vectors<n>(nonmortar, nonmortar.centre, 0);
  const DualVector<n> area = area_vector(here, nonmortar.flat.size);
  nonmortar_area_ = sqrt(dot(area, area));
  nonmortar_normal_ = 1 / nonmortar_area_ * area;
  const DualVector<n> edge = here[1] - here[0];
  axes_[0] = normalized(edge - dot(edge, nonmortar_normal_) * nonmortar_normal_);
  axes_[1] = cross(nonmortar_normal_, axes_[0]);
  window_ = flattened(here, nonmortar.flat.size);
  if (mortar == nullptr) {
    polygon_ = window_;
    return;
  }
  const std::array<DualVector<n>, 4> there =
      corner_vectors<n>(*mortar, nonmortar.centre, corner_variables / 2);
  mortar_normal_ = normalized(area_vector(there, mortar->flat.size));
  polygon_ = shadow_ = flattened(there, mortar->flat.size);
  if (dot(nonmortar.normal, mortar->normal) < 0) std::reverse(polygon_.begin(), polygon_.end());
  polygon_ = clipped<n>(std::move(polygon_), window_, nonmortar.size);
}

template <int n>
std::vector<typename ClipPolygon<n>::Point> ClipPolygon<n>::rule(int points) const {
  std::vector<Point> result;
  if (polygon_.size() == 2) {
    for (const auto& [xi, weight] : gauss_rule(points)) {
      result.push_back({between<n>(polygon_[0], polygon_[1], xi[0]),
                        weight * (polygon_[1][0] - polygon_[0][0])});
    }
    return result;
  }
  // Strang and Fix's rule for cubics, which two Gauss points integrate along a line.
  static const std::vector<QuadraturePoint> cubic{{{1.0 / 3, 1.0 / 3, 0}, -27.0 / 96},
                                                  {{0.2, 0.2, 0}, 25.0 / 96},
                                                  {{0.6, 0.2, 0}, 25.0 / 96},
                                                  {{0.2, 0.6, 0}, 25.0 / 96}};
  const std::vector<QuadraturePoint>& triangle =
      points == 2 ? cubic : face_rule(Shape::tri3, points);
  result.reserve(std::max(0, count(polygon_) - 2) * triangle.size());
  for (int i = 2; i < count(polygon_); ++i) {
    const Dual<n> area = turn(polygon_[0], polygon_[i - 1], polygon_[i]);
    for (const auto& [xi, weight] : triangle) {
      Spot<n> spot;
      for (int d = 0; d < 2; ++d) {
        spot[d] = (1 - xi[0] - xi[1]) * polygon_[0][d] + xi[0] * polygon_[i - 1][d] +
                  xi[1] * polygon_[i][d];
      }
      result.push_back({spot, weight * area});
    }
  }
  return result;
}

template <int n>
Spot<n> ClipPolygon<n>::in_nonmortar(const Spot<n>& spot) const {
  return located(window_, spot);
}

template <int n>
Spot<n> ClipPolygon<n>::in_mortar(const Spot<n>& spot) const {
  return located(shadow_, spot);
}

template <int n>
Vec3 ClipPolygon<n>::offset(const Spot<n>& spot) const {
  return spot[0].value * axes_[0].value() + spot[1].value * axes_[1].value();
}

template class ClipPolygon<0>;
template class ClipPolygon<corner_variables>;

Overlap clip(const Facet& nonmortar, const Facet& mortar) {
  const ClipPolygon<0> polygon(nonmortar, &mortar);
  Overlap overlap;
  for (const auto& [spot, area] : polygon.rule(2)) {
    overlap.area += area.value;
    overlap.middle += area.value * polygon.offset(spot);
  }
  if (overlap.area <= 1e-13 * nonmortar.area) return {};
  overlap.middle = overlap.middle / overlap.area;
  overlap.corners.reserve(polygon.corners().size());
  for (const Spot<0>& corner : polygon.corners()) overlap.corners.push_back(polygon.offset(corner));
  return overlap;
}

}  // namespace stickslip

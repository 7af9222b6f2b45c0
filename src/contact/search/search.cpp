#include "stickslip/contact/search/search.h"

#include <algorithm>
#include <boost/container/flat_set.hpp>
#include <utility>

namespace stickslip {
namespace {

/// So many of the nearest facets are tried as the one that lies opposite.
constexpr int candidates = 8;

/// Two facets lie level if they are parallel to within this cosine's angle (3 degrees).
constexpr double level_cosine = 0.9986;

/// Facets overlap by no more than this part of the thicknesses of both their bodies.
constexpr double deepest_part = 0.45;

Span<Vec3> corners_of(const Facet& facet) {
  return {facet.flat.positions.data(), facet.flat.size};
}

bool face_each_other(const Facet& a, const Facet& b) {
  return dot(a.normal, b.normal) < -(a.at_tip || b.at_tip ? grazing_cosine : facing_cosine);
}

/// From `point` along `direction` to the facet's plane.
double distance_to(const Facet& facet, const Vec3& point, const Vec3& direction) {
  return dot(facet.centre - point, facet.normal) / dot(direction, facet.normal);
}

bool contains(const Facet& facet, const Vec3& point) {
  const Vec3 xi = facet.flat.pierce(point, facet.normal, facet.flat.reference_centre());
  const double far_side = facet.flat.size == 3 ? xi[0] + xi[1] : std::max(xi[0], xi[1]);
  return std::min(xi[0], xi[1]) > -1e-9 && far_side < 1 + 1e-9;
}

/// What a facet sweeps along its normal. Most facets near it lie beside that, and need no clipping.
class Prism {
 public:
  explicit Prism(const Facet& facet) : facet_(facet) {
    const Span<Vec3> corners = corners_of(facet);
    for (int c = 0; c < count(corners); ++c) {
      const Vec3 edge = corners[(c + 1) % count(corners)] - corners[c];
      outwards_[c] = count(corners) == 2 ? -edge : cross(edge, facet.normal);
    }
  }

  bool may_meet(const Facet& other) const {
    const Span<Vec3> corners = corners_of(other);
    for (int c = 0; c < facet_.flat.size; ++c) {
      const auto is_beside = [&](const Vec3& corner) {
        return dot(corner - facet_.flat.positions[c], outwards_[c]) >= 0;
      };
      if (std::all_of(corners.begin(), corners.end(), is_beside)) return false;
    }
    return true;
  }

 private:
  const Facet& facet_;
  std::array<Vec3, 4> outwards_;  ///< of the wall that starts at each corner
};

}  // namespace

double gap_of(const Pair& pair, const Vec3& offset) {
  return distance_to(*pair.mortar, pair.nonmortar->centre + offset, pair.nonmortar->normal);
}

std::vector<Pair> nearest_layer(std::vector<Pair> pairs) {
  std::vector<std::pair<double, double>> ranges;
  std::vector<int> order;
  for (const Pair& pair : pairs) {
    order.push_back(count(ranges));
    auto& [least, most] = ranges.emplace_back(HUGE_VAL, -HUGE_VAL);
    for (const Vec3& corner : pair.overlap.corners) {
      least = std::min(least, gap_of(pair, corner));
      most = std::max(most, gap_of(pair, corner));
    }
  }
  std::sort(order.begin(), order.end(), [&](int a, int b) { return ranges[a] < ranges[b]; });
  double low = -HUGE_VAL;
  double high = -HUGE_VAL;
  double cover = 0;
  for (const int p : order) {
    if (ranges[p].first > high + least_step * pairs[p].nonmortar->size) {
      if (cover > sliver_cover) break;
      low = ranges[p].first;
      cover = 0;
    }
    high = std::max(high, ranges[p].second);
    cover += pairs[p].overlap.area / pairs[p].nonmortar->area;
  }
  const auto is_in = [&](int p) { return ranges[p].first >= low && ranges[p].first <= high; };

  // Beside a chamfer, the dual test functions would turn its wide gaps into an overlap.
  const auto is_level = [&](int p) {
    return dot(pairs[p].nonmortar->normal, pairs[p].mortar->normal) < -level_cosine;
  };
  double level_gap = HUGE_VAL;
  for (const int p : order) {
    if (is_in(p) && is_level(p)) level_gap = std::min(level_gap, ranges[p].first);
  }
  std::vector<Pair> layer;
  for (int p = 0; p < count(pairs); ++p) {
    const bool is_chamfer =
        dot(pairs[p].nonmortar->normal, pairs[p].mortar->normal) > -smooth_cosine &&
        ranges[p].first > level_gap - 1e-3 * pairs[p].nonmortar->size;
    if (is_in(p) && !is_chamfer) layer.push_back(std::move(pairs[p]));
  }
  return layer;
}

Search::Search(const Surface& first, const Surface& second)
    : surfaces_{&first, &second}, trees_{FacetTree(first), FacetTree(second)} {
  measure();
}

Search::Search(MovingSurface& first, MovingSurface& second)
    : surfaces_{&first.surface(), &second.surface()}, trees_{FacetTree(first), FacetTree(second)} {
  measure();
}

void Search::measure() {
  BoundingBox both = trees_[0].bounds();
  both.add(trees_[1].bounds().low);
  both.add(trees_[1].bounds().high);
  span_ = surfaces_[1]->faces.empty() ? 0 : both.diagonal();
  for (int side = 0; side < 2; ++side) thickest_[side] = largest(surfaces_[side]->thicknesses);
}

Search::Opposite Search::opposite(int side, const Facet& facet) const {
  const Facet* nearest = nullptr;
  for (const Facet* other : trees_[1 - side].nearest(facet.centre, candidates)) {
    if (face_each_other(facet, *other) &&
        (nearest == nullptr ||
         norm(other->centre - facet.centre) < norm(nearest->centre - facet.centre)))
      nearest = other;
  }
  if (nearest == nullptr) return {};
  const Vec3 offset = nearest->centre - facet.centre;
  return {nearest, std::max(dot(offset, facet.normal), norm(offset) - nearest->size)};
}

Encounter Search::encounter() const {
  struct Neighbours {
    int side;
    int face;
    double gap;
    double size;
    double log_ratio;
  };
  std::vector<Neighbours> found;
  Encounter result{HUGE_VAL, 0};
  for (int side = 0; side < 2; ++side) {
    for (const Facet& nonmortar : surfaces_[side]->facets) {
      const auto [nearest, gap] = opposite(side, nonmortar);
      if (nearest == nullptr) continue;
      found.push_back({side, nonmortar.face, gap, std::min(nonmortar.size, nearest->size),
                       (side == 0 ? 1 : -1) * std::log(nonmortar.size / nearest->size)});
      result.distance = std::min(result.distance, std::max(0.0, gap));
    }
  }
  int close = 0;
  for (const Neighbours& pair : found) {
    if (pair.gap > result.distance + 0.37 * pair.size) continue;  // no regular mesh sits on 0.37
    result.log_size_ratio += (pair.log_ratio - result.log_size_ratio) / ++close;
    result.faces[pair.side].push_back(pair.face);
  }
  if (found.empty()) result.distance = 0;
  return result;
}

const Facet& Search::nearest(int side, const Vec3& point) const {
  return *trees_[side].nearest(point, 1).front();
}

std::vector<int> Search::nearest_faces(int side, const Vec3& point, int facets,
                                       const std::function<bool(int)>& admits) const {
  std::vector<int> faces;
  for (const Facet* facet : trees_[side].nearest(point, facets, admits))
    faces.push_back(facet->face);
  faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
  return faces;
}

const Facet* Search::facet_below(int side, const Vec3& point) const {
  const Facet* nearest = nullptr;
  double least = HUGE_VAL;
  for (const Facet* candidate : trees_[side].nearest(point, candidates)) {
    const Facet& facet = *candidate;
    const double gap = dot(point - facet.centre, facet.normal);
    const double deepest = 0.2 * std::min(facet.size, surfaces_[side]->thicknesses[facet.face]);
    if (std::abs(gap) >= least || -gap > deepest || !contains(facet, point)) continue;
    least = std::abs(gap);
    nearest = &facet;
  }
  return nearest;
}

bool Search::is_hidden(int side, const Pair& pair, double gap) const {
  const Facet& nonmortar = *pair.nonmortar;
  if (std::abs(gap) < 1e-3 * nonmortar.size) return false;
  const Vec3 start = nonmortar.centre + pair.overlap.middle;
  const Vec3 way = gap * nonmortar.normal;
  const bool is_self = surfaces_[0] == surfaces_[1];
  for (int s = 0; s < (is_self ? 1 : 2); ++s) {
    const auto hides = [&](const Facet& other) {
      const double along = distance_to(other, start, way);
      const bool is_nonmortar = is_self ? along < 0.5 : s == side;
      if (other.face == (is_nonmortar ? nonmortar.face : pair.mortar->face)) return false;
      // The neighbours of the pair's own facets cross the way near its ends.
      const bool like_an_end = (dot(other.normal, nonmortar.normal) > 0) == is_nonmortar;
      const double margin = like_an_end ? 0.2 : -1e-6;
      return along > margin && along < 1 - margin && contains(other, start + along * way);
    };
    if (!trees_[s].along({&start, 1}, {}, way, 4 * nonmortar.size, hides).empty()) return true;
  }
  return false;
}

std::vector<Pair> Search::pairs(int side, const Facet& nonmortar, double reach, double cells,
                                const Filter& admits) const {
  const Surface& mortar = *surfaces_[1 - side];
  const double thickness = surfaces_[side]->thicknesses[nonmortar.face];
  const Prism prism(nonmortar);
  boost::container::flat_set<int> met;
  const auto may_overlap = [&](const Facet& other) {
    return face_each_other(nonmortar, other) && prism.may_meet(other) &&
           met.insert(other.number).second;
  };
  std::vector<Pair> waiting;  // whose gap is beyond the range so far
  const auto sweep = [&](double from, double to) {
    for (const Facet* other :
         trees_[1 - side].along(corners_of(nonmortar), from * nonmortar.normal,
                                to * nonmortar.normal, 4 * nonmortar.size, may_overlap)) {
      Pair pair{&nonmortar, other, clip(nonmortar, *other)};
      if (pair.overlap.area > 0) waiting.push_back(std::move(pair));
    }
  };
  const auto is_seen = [&](const Pair& pair, double gap) {
    const Facet& other = *pair.mortar;
    return gap <= reach + cells * std::max(nonmortar.size, other.size) &&
           -gap <= deepest_part * (thickness + mortar.thicknesses[other.face]) &&
           (!admits || admits(other, gap)) && !is_hidden(side, pair, gap);
  };

  const double depth = deepest_part * (thickness + thickest_[1 - side]);
  const double furthest =
      std::min(span_, std::max(reach + cells * nonmortar.size, 0.5 * thickness));
  std::vector<Pair> found;
  double covered = 0;
  sweep(-std::min(nonmortar.size, depth), nonmortar.size);
  for (double range = nonmortar.size;; range *= 4) {
    for (Pair& pair : std::exchange(waiting, {})) {
      const double gap = gap_of(pair, pair.overlap.middle);
      if (std::abs(gap) > range) {
        waiting.push_back(std::move(pair));
      } else if (is_seen(pair, gap)) {
        covered += pair.overlap.area;
        found.push_back(std::move(pair));
      }
    }
    if (covered > 0.999 * nonmortar.area || range > furthest) break;
    sweep(range, std::min(4 * range, span_));
    if (range < depth) sweep(-std::min(4 * range, depth), -range);
  }
  std::sort(found.begin(), found.end(),
            [](const Pair& a, const Pair& b) { return a.mortar->number < b.mortar->number; });
  return found;
}

std::vector<Search::Hit> Search::hits(int side, const Vec3& from, const Vec3& to) const {
  const Surface& surface = *surfaces_[side];
  const Vec3 way = to - from;
  const auto is_entered = [&](const Facet& facet) {
    if (dot(way, facet.normal) >= 0) return false;
    const double along = distance_to(facet, from, way);
    return along > -1e-9 && along <= 1 && contains(facet, from + along * way);
  };
  std::vector<Hit> found;
  for (const Facet* facet :
       trees_[side].along({&from, 1}, {}, way, surface.facets.front().size, is_entered))
    found.push_back({facet, distance_to(*facet, from, way)});
  return found;
}

}  // namespace stickslip

#include "stickslip/contact/pairing/fixed_corners.h"

#include <algorithm>
#include <set>

namespace stickslip {
namespace {

/// One with a wider gap, in units of its size, gets its point when it has come nearer.
constexpr double widest_gap = 2.37;
/// A point that is nearer to a corner than this part of its size holds that corner already.
constexpr double same_place = 0.013;
constexpr double same_angle = 1e-4;

/// Where the surfaces have their nodes, which is after any shift.
std::map<int, Vec3> positions_of(const Search& search) {
  std::map<int, Vec3> positions;
  for (int side = 0; side < 2; ++side) {
    const Surface& surface = search.surface(side);
    for (int f = 0; f < count(surface.faces); ++f) {
      for (int i = 0; i < surface.faces[f].size; ++i)
        positions[surface.region.faces.nodes(f)[i]] = surface.faces[f].positions[i];
    }
  }
  return positions;
}

/// Dual test functions overshoot at a kink, and could give a point beside a corner a gap below the
/// least that its faces have. A rigid surface may also be rounded more finely than a flat is
/// meshed, and must not overlap that unless its faces do.
void lift_neighbours(const Surface& nonmortar, bool meets_rigid, const std::vector<FaceGap>& gaps,
                     const std::set<int>& touched, int first, Interface& interface) {
  std::set<int> beside;
  std::set<int> curved;
  std::map<int, double> floors;
  for (int f = 0; f < count(gaps); ++f) {
    const Span<int> nodes = nonmortar.region.faces.nodes(f);
    if (std::any_of(nodes.begin(), nodes.end(), [&](int node) { return touched.count(node) > 0; }))
      beside.insert(nodes.begin(), nodes.end());
    if (nonmortar.roughness[f] > 1e-9) curved.insert(nodes.begin(), nodes.end());
    for (const int node : nodes) {
      double& floor = floors.emplace(node, HUGE_VAL).first->second;
      floor = std::min(floor, gaps[f].least);
    }
  }
  for (int p = first; p < count(interface.points); ++p) {
    ContactPoint& point = interface.points[p];
    const double floor = floors[point.node];
    if (floor == HUGE_VAL) continue;
    if (beside.count(point.node) > 0) point.gap = std::max(point.gap, floor);
    if (meets_rigid && curved.count(point.node) == 0 && floor > -1e-9 * point.size)
      point.gap = std::max(point.gap, 0.0);
  }
}

/// The point that a non-mortar vertex has already stays, unless it has another normal or gap. False
/// if there is none.
bool take_over(const ContactPoint& vertex, int first, Interface& interface) {
  ContactPoint* best = nullptr;
  for (int p = first; p < count(interface.points); ++p) {
    ContactPoint& point = interface.points[p];
    if (point.node == vertex.node &&
        dot(point.frame[0], vertex.frame[0]) >
            (best != nullptr ? dot(best->frame[0], vertex.frame[0]) : facing_cosine))
      best = &point;
  }
  if (best == nullptr) return false;
  if (norm(best->frame[0] - vertex.frame[0]) < same_angle &&
      std::abs(best->gap - vertex.gap) < same_angle * vertex.size)
    return true;
  best->frame = vertex.frame;
  best->leans = {};
  best->gap = vertex.gap;
  best->centre = vertex.centre;
  best->nonmortar = vertex.nonmortar;
  best->mortar = vertex.mortar;
  best->spread = 1;
  return true;
}

}  // namespace

void add_fixed_corners(const Solid& solid, const Search& search, const std::vector<FaceGap>& gaps,
                       const CornerPoints::Filter& admits, int first, Interface& interface) {
  const Surface& nonmortar = search.surface(interface.side);
  const Surface& mortar = search.surface(1 - interface.side);
  const CornerPoints corners(nonmortar, &mortar);
  const std::map<int, Vec3> positions = positions_of(search);
  const auto position = [&](int node) { return positions.at(node); };
  const TouchNodes nodes(position, position, false);
  const double modulus = nonmortar.moduli.front();

  std::vector<ContactPoint> found;
  std::vector<ContactPoint> vertices;
  std::set<int> touched;
  for (const CornerPoints::Point& corner : corners.points()) {
    const Moments moments = corners.touch(corner, search, interface.side, nodes, admits);
    if (moments.area.value == 0 || moments.relief.value > 0) continue;
    ContactPoint point = corners.contact_point(solid, corner.side == 0 ? nonmortar : mortar, corner,
                                               corner.side == 0 ? mortar.moduli.front() : modulus);
    point.nonmortar = shares_of(moments, moments.nonmortar);
    point.mortar = shares_of(moments, moments.mortar);
    point.node = heaviest(point.nonmortar);
    point.frame = frame_from(normalized(value_of(moments.normal)));
    point.centre = {};
    for (const auto& [node, weight] : point.nonmortar) point.centre += weight * position(node);
    for (const auto& [node, weight] : point.mortar)
      point.gap += weight * dot(point.centre - position(node), point.frame[0]);
    if (point.gap > widest_gap * point.size ||
        std::binary_search(interface.tied_nodes.begin(), interface.tied_nodes.end(), point.node))
      continue;
    if (corner.side == 0 && corner.wall >= 0) {
      vertices.push_back(std::move(point));
      continue;
    }
    for (const Share& share : point.nonmortar) touched.insert(share.node);
    found.push_back(std::move(point));
  }
  lift_neighbours(nonmortar, mortar.is_rigid, gaps, touched, first, interface);
  std::set<int> exact;
  std::vector<ContactPoint> further;
  for (ContactPoint& vertex : vertices) {
    if (!exact.insert(vertex.node).second || !take_over(vertex, first, interface))
      further.push_back(std::move(vertex));
  }
  interface.points.insert(interface.points.end(), further.begin(), further.end());
  for (ContactPoint& point : found) {
    if (exact.count(point.node) == 0 ||
        norm(point.centre - position(point.node)) > same_place * point.size)
      interface.points.push_back(std::move(point));
  }
}

}  // namespace stickslip

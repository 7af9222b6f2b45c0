#include "stickslip/contact/pairing/pairer.h"

#include <algorithm>
#include <set>

#include "stickslip/contact/geometry/rigid_shape.h"
#include "stickslip/contact/mortar/points.h"
#include "stickslip/contact/pairing/fixed_corners.h"
#include "stickslip/contact/periodic.h"
#include "stickslip/contact/search/rims.h"
#include "stickslip/contact/search/sides.h"
#include "stickslip/contact/wedges.h"

namespace stickslip {
namespace {

/// A face that is turned away has no gap. A steep face counts only if its
/// lowest node has no better one, as at a sharp tip.
std::vector<FaceGap> gaps_to_shape(const Surface& nonmortar,
                                   const std::function<Distance(const Vec3&)>& distance) {
  struct Lowest {
    double gap = HUGE_VAL;
    int node = -1;
    double facing = 0;
  };
  std::vector<FaceGap> gaps(nonmortar.faces.size());
  std::vector<Lowest> lowest(nonmortar.faces.size());
  std::set<int> served;
  for (int f = 0; f < count(nonmortar.faces); ++f) {
    for (int i = 0; i < nonmortar.faces[f].size; ++i) {
      const int node = nonmortar.region.faces.nodes(f)[i];
      const auto [gap, normal] = distance(nonmortar.faces[f].positions[i]);
      const double facing = -dot(normal, nonmortar.normals[f][i]);
      if (gap < lowest[f].gap) lowest[f] = {gap, node, facing};
      if (facing <= facing_cosine) continue;
      gaps[f].least = std::min(gaps[f].least, gap);
      served.insert(node);
    }
  }
  const Vector sizes = nonmortar.face_sizes();
  for (int f = 0; f < count(gaps); ++f) {
    const auto [gap, node, facing] = lowest[f];
    if (facing > grazing_cosine && served.count(node) == 0) gaps[f].least = gap;
    gaps[f].size = sizes[f];
    if (gaps[f].least < HUGE_VAL)
      gaps[f].mean =
          distance(nonmortar.faces[f].at(nonmortar.faces[f].reference_centre()).position).gap;
  }
  return gaps;
}

/// The gap has a kink at a crease, where dual test functions overshoot. That must not make an
/// overlap of faces that have none.
void lift_creases(const Surface& nonmortar, const std::vector<FaceGap>& gaps, int first,
                  Interface& interface) {
  struct Fan {
    Vec3 normal;
    bool is_creased = false;
    double least = HUGE_VAL;
  };
  std::map<int, Fan> fans;
  for (int f = 0; f < count(gaps); ++f) {
    for (int i = 0; i < nonmortar.faces[f].size && gaps[f].least < HUGE_VAL; ++i) {
      const Vec3& normal = nonmortar.normals[f][i];
      Fan& fan = fans.emplace(nonmortar.region.faces.nodes(f)[i], Fan{normal}).first->second;
      fan.is_creased = fan.is_creased || dot(fan.normal, normal) < smooth_cosine;
      fan.least = std::min(fan.least, gaps[f].least);
    }
  }
  for (int p = first; p < count(interface.points); ++p) {
    ContactPoint& point = interface.points[p];
    const Fan& fan = fans[point.node];
    if (fan.is_creased && fan.least > -1e-9 * point.size) point.gap = std::max(point.gap, 0.0);
  }
}

}  // namespace

Reach Pairer::reach(double distance, double extent) const {
  // A face may have one node within a tie's reach, and the others well beyond it.
  if (input_.reach) return {*input_.reach, interface_.rigid < 0 ? 6.0 : 0};
  if (!is_latest_) {
    const Reach near = near_reach(solid_, contact_, extent);
    return {distance + near.length, near.cells};
  }
  return {HUGE_VAL, 0};
}

bool Pairer::joins_only_its_seat() const {
  const std::array<Region, 2>& sides = solid_.model().contacts[contact_];
  const auto is_surface = [&](const Region& side) {
    return side.dimension == solid_.dimension() - 1;
  };
  return is_latest_ && input_.is_joined() && !input_.reach &&
         std::none_of(sides.begin(), sides.end(), is_surface);
}

// Each rank takes a run of faces.
MortarIntegrals Pairer::integrate(const Search& search, const Reach& limit) const {
  const Surface& nonmortar = search.surface(interface_.side);
  const Surface& mortar = search.surface(1 - interface_.side);
  const bool is_layered = is_latest_ && !input_.is_joined();
  const Comm& comm = solid_.comm();
  MortarIntegrals mine;
  std::vector<Pair> pairs;
  for (int f = 0; f < count(nonmortar.facets); ++f) {
    const Facet& facet = nonmortar.facets[f];
    if (static_cast<long>(facet.face) * comm.size() / count(nonmortar.faces) != comm.rank())
      continue;
    const auto admits = [&](const Facet& other, double gap) {
      return self_ == nullptr || self_->admits(facet, nonmortar.region.faces.nodes(facet.face),
                                               other, mortar.region.faces.nodes(other.face), gap);
    };
    for (Pair& pair : search.pairs(interface_.side, facet, limit.length, limit.cells, admits))
      pairs.push_back(std::move(pair));
    if (f + 1 < count(nonmortar.facets) && nonmortar.facets[f + 1].face == facet.face) continue;
    if (is_layered || input_.reach || joins_only_its_seat())
      pairs = nearest_layer(std::move(pairs));
    integrate_overlaps(nonmortar, mortar, solid_.section(), pairs, mine);
    pairs.clear();
  }
  return {comm.all_gather(mine.terms), comm.all_gather(mine.weights), is_layered,
          input_.reach.value_or(HUGE_VAL)};
}

void Pairer::add_points(const Surface& nonmortar, const Surface* mortar, MortarIntegrals integrals,
                        const std::vector<FaceGap>& gaps, double extent) {
  std::vector<bool> seat;
  if (joins_only_its_seat() || (is_latest_ && !input_.is_joined()))
    seat = find_seat(solid_, contact_, nonmortar, gaps, extent);
  if (joins_only_its_seat()) {
    const auto keep_seat = [&](auto& items) {
      const auto is_off = [&](const auto& item) { return !seat[item.face]; };
      items.erase(std::remove_if(items.begin(), items.end(), is_off), items.end());
    };
    keep_seat(integrals.terms);
    keep_seat(integrals.weights);
  }
  form_points(solid_.model(), nonmortar, mortar, integrals, constraints_, seat, interface_);

  // A face without a pair may touch when it has moved by about its size, and so may a tip that is
  // too steep to be seen.
  double& clearance = interface_.clearance;
  double mean_size = 0;
  for (const Facet& facet : nonmortar.facets) {
    mean_size += facet.size * facet.area / nonmortar.area;
    if (gaps[facet.face].least == HUGE_VAL) clearance = std::min(clearance, facet.size / 2);
  }
  clearance = std::min(clearance, mean_size);
}

void Pairer::with_mesh(Surface& a, Surface& b) {
  const Search search(a, b);
  const Encounter encounter = meet(search, constraints_, a, b);
  if (interface_.side < 0) interface_.side = choose_side(input_, constraints_, a, b, encounter);
  if (is_latest_ && !input_.is_joined() && a.is_curved() && b.is_curved()) {
    for (Surface* surface : {&a, &b}) surface->fit_quadrics();
  }
  const int first = count(interface_.points);
  const std::vector<FaceGap> gaps =
      add_overlaps(search, reach(encounter.distance, std::min(a.extent, b.extent)));
  if (is_latest_ && !input_.is_joined())
    lift_creases(search.surface(interface_.side), gaps, first, interface_);
  if (self_ == nullptr) mark_rims(search, interface_);
  if (!has_corner_points(solid_.input(), contact_)) return;
  const auto admits = [&](int node, int face) {
    if (is_on_periodic_face(solid_.model(), node)) return false;
    return self_ == nullptr ||
           self_->admits(node, (place_in(a.region, node) >= 0 ? b : a).region.faces.nodes(face));
  };
  add_fixed_corners(solid_, search, gaps, admits, first, interface_);
}

void Pairer::with_itself(const Surface& surface, double reach) {
  add_overlaps(Search(surface, surface), {reach, 0});
}

std::vector<FaceGap> Pairer::add_overlaps(const Search& search, const Reach& limit) {
  const Surface& nonmortar = search.surface(interface_.side);
  const Surface& mortar = search.surface(1 - interface_.side);
  MortarIntegrals integrals = integrate(search, limit);

  const Vector sizes = nonmortar.face_sizes();
  std::vector<FaceGap> gaps(nonmortar.faces.size());
  Vector areas(gaps.size());
  for (const MortarTerm& term : integrals.terms) areas[term.face] += term.area;
  for (const MortarTerm& term : integrals.terms) {
    FaceGap& gap = gaps[term.face];
    if (term.node == 0) gap = {term.least_gap, 0, std::max(sizes[term.face], term.mortar_size)};
    gap.mean += term.nonmortar_gap / areas[term.face];
  }
  add_points(nonmortar, &mortar, std::move(integrals), gaps,
             std::min(nonmortar.extent, mortar.extent));
  return gaps;
}

void Pairer::with_shape(const Surface& nonmortar, const Vec3& way) {
  Placement placement = meshed_placement(solid_);
  placement.centres[interface_.rigid] += way;
  const auto distance = [&](const Vec3& position) {
    return distance_from_shape(solid_.input(), placement, interface_.rigid, position);
  };
  const std::vector<FaceGap> gaps = gaps_to_shape(nonmortar, distance);
  double least = HUGE_VAL;
  for (const FaceGap& gap : gaps) least = std::min(least, std::max(0.0, gap.least));
  const Reach limit = reach(least, nonmortar.extent);
  MortarIntegrals integrals;
  for (int f = 0; f < count(nonmortar.faces); ++f) {
    if (gaps[f].least < limit.length + limit.cells * gaps[f].size)
      integrate_face(nonmortar, solid_.section(), f, integrals);
  }
  const int first = count(interface_.points);
  add_points(nonmortar, nullptr, std::move(integrals), gaps, nonmortar.extent);
  mark_rims(nonmortar, interface_);
  const double radius = solid_.input().rigids[interface_.rigid].radius;
  for (int p = first; p < count(interface_.points); ++p) {
    ContactPoint& point = interface_.points[p];
    const Vec3 inward = point.frame[0];
    point.frame = frame_from(distance(point.centre).normal);
    if (radius > 0) point.curvature += 1 / radius;
    point.leans = leans_on_shape(point, inward);
    point.spread = 0;
    for (const auto& [node, weight] : point.nonmortar) {
      const Distance at_node = distance(solid_.model().nodes[node].position);
      point.gap += weight * at_node.gap;
      point.spread += weight * dot(at_node.normal, point.frame[0]);
    }
  }
}

}  // namespace stickslip

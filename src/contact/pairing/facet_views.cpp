#include "stickslip/contact/pairing/facet_views.h"

#include <algorithm>

#include "stickslip/contact/geometry/rigid_shape.h"
#include "stickslip/contact/search/search.h"

namespace stickslip {
namespace {

/// A facet with a wider gap, in units of its size, is integrated roughly and without derivatives.
constexpr double near_gap = 0.3;

Detail detail_of(bool is_near, bool wants_slopes) {
  return !is_near ? Detail::rough : wants_slopes ? Detail::slopes : Detail::fine;
}

/// What any of a facet's points has.
Bearing bearing_of(const SlidingPoints::Tests& tests, const std::vector<Bearing>& bearings) {
  Bearing any{false, false};
  for (const int p : tests.points)
    any = {any.wants_slopes || bearings[p].wants_slopes, any.is_wet || bearings[p].is_wet};
  return any;
}

/// The normal that a facet has when its nodes are at `positions`.
Vec3 normal_at(const Surface& surface, const Facet& facet, const std::vector<Vec3>& positions) {
  std::array<Vec3, 4> corners;
  for (int c = 0; c < facet.flat.size; ++c) {
    for (const auto& [node, weight] : corner_shares(surface, facet, c))
      corners[c] += weight * positions[node];
  }
  return normalized(area_vector(corners, facet.flat.size));
}

double least_gap(const Pair& pair) {
  double least = HUGE_VAL;
  for (const Vec3& corner : pair.overlap.corners)
    least = std::min(
        least, dot(pair.nonmortar->centre + corner - pair.mortar->centre, pair.mortar->normal));
  return least;
}

bool admits(const SlidingPoints& sliding, const Surface& surface, const Facet& facet,
            const Facet& other, double gap) {
  const Elements& faces = surface.region.faces;
  return sliding.self->admits(sliding.meshed_facets[facet.number], faces.nodes(facet.face),
                              sliding.meshed_facets[other.number], faces.nodes(other.face), gap);
}

/// Whether one of these nodes may come to lie under the facet, judged from the committed
/// `positions`.
bool is_near_any(const std::vector<int>& nodes, const Surface& surface, const Facet& facet,
                 const std::vector<Vec3>& positions) {
  constexpr double reach = 4;  // in sizes of the facet
  const Vec3& place = positions[surface.region.faces.nodes(facet.face)[0]];
  return std::any_of(nodes.begin(), nodes.end(), [&](int node) {
    return norm(cross(positions[node] - place, facet.normal)) <
           reach * info(surface.faces[facet.face].shape).order * facet.size;
  });
}

/// How far a pair counts as cover. Beside a corner that touches, dual test functions would turn the
/// rising gap into an overlap, or hold that corner a second time.
Dual<corner_variables> levelness(const Facet& facet, const MovingOverlap& overlap, double dent) {
  const std::array corners = corner_vectors<corner_variables>(facet, facet.centre, 0);
  return smooth_step(-dot(normalized(area_vector(corners, facet.flat.size)), overlap.normal),
                     std::cos(clear_rise + dent), std::cos(level_rise + dent));
}

/// The `facing_weight` of a facet against a rigid shape, differentiated by the facet's corners.
Dual<corner_variables> facing_shape(const RigidInput& shape, const Vec3& centre,
                                    const Mat3& rotation, const Facet& facet) {
  using Moving = DualVector<corner_variables>;
  const std::array<Moving, 4> corners = corner_vectors<corner_variables>(facet, centre, 0);
  Moving sum;
  for (const Moving& corner : corners) sum = sum + corner;
  const Moving way =
      way_from(shape, Moving(rotation * shape.direction), 1.0 / facet.flat.size * sum);
  if (norm(way.value()) == 0) return 0;
  return facing_weight(-dot(normalized(way), normalized(area_vector(corners, facet.flat.size))));
}

std::vector<FacetView> views_of_shape(const SlidingPoints& sliding, const PairingTrial& trial,
                                      const Surface& nonmortar, const FacetTree::Facets& mine,
                                      const std::vector<Bearing>& bearings) {
  const int rigid = sliding.interface.rigid;
  const Case& input = trial.solid.input();
  std::vector<FacetView> views;
  for (const Facet* own : mine) {
    const Facet& facet = *own;
    const auto [gap, normal] = distance_from_shape(input, trial.now, rigid, facet.centre);
    const Dual<corner_variables> weight = facing_shape(
        input.rigids[rigid], trial.now.centres[rigid], trial.now.rotations[rigid], facet);
    if (weight.value == 0) continue;
    const bool is_wet = bearing_of(sliding.tests[facet.number], bearings).is_wet;
    const Detail detail =
        detail_of(is_wet || gap < (2 + near_gap) * facet.size, trial.with_derivatives);
    views.push_back({facet.number, {nonmortar, facet, detail == Detail::slopes}, normal, 1});
    views.back().moments.add(integrate_moving(nonmortar, facet, trial.solid.section(), detail),
                             weight);
    if (is_wet) views.back().moments.add_inward(facet);
  }
  return views;
}

/// From the facets of all ranks to the other side; zero if that is turned away.
double distance_of(const Comm& comm, const Search& search, const FacetTree::Facets& mine) {
  double least = HUGE_VAL;
  for (const Facet* facet : mine) least = std::min(least, search.opposite(0, *facet).gap);
  least = comm.min(least);
  return std::isfinite(least) ? std::max(0.0, least) : 0;
}

std::vector<FacetView> views_of_mesh(const SlidingPoints& sliding, const PairingTrial& trial,
                                     const Search& search, const Dents& dents,
                                     const FacetTree::Facets& mine,
                                     const std::vector<Bearing>& bearings) {
  const Solid& solid = trial.solid;
  const Surface& nonmortar = search.surface(0);
  const Surface& mortar = search.surface(1);
  std::vector<FacetView> views;
  const auto dent_of = [&](int side, const Facet& facet) {
    double most = 0;
    for (int k = 0; !dents[side].empty() && k < search.surface(side).faces[facet.face].size; ++k)
      most = std::max(most, dents[side][sliding.corners->creases(side).fan_places[facet.face][k]]);
    return most;
  };
  const auto see = [&](const Facet& facet, double reach) {
    const int f = facet.number;
    const std::vector<Pair> pairs =
        search.pairs(0, facet, reach, 4.1, [&](const Facet& other, double gap) {
          return !sliding.self || admits(sliding, nonmortar, facet, other, gap);
        });
    if (pairs.empty()) return false;
    const bool is_near = std::any_of(pairs.begin(), pairs.end(), [&](const Pair& pair) {
      return least_gap(pair) < near_gap * std::max(facet.size, pair.mortar->size);
    });
    const auto [wants_slopes, is_wet] = bearing_of(sliding.tests[f], bearings);
    const Detail detail = detail_of(is_near || is_wet, wants_slopes);
    FacetView& view =
        views.emplace_back(FacetView{f, {nonmortar, facet, detail == Detail::slopes}, {}, 0});
    const bool is_near_sharp =
        is_near_any(sliding.sharp_nodes, nonmortar, facet, trial.before.nodes);
    for (const Pair& pair : pairs) {
      const MovingOverlap overlap =
          integrate_moving(nonmortar, facet, mortar, *pair.mortar, solid.section(), detail);
      const Vec3 old_normal = normal_at(mortar, *pair.mortar, trial.before.nodes);
      const bool is_near_corner =
          (is_near_sharp || sliding.near_corner[0][facet.face] ||
           sliding.near_corner[1][pair.mortar->face]) &&
          (!sliding.self ||
           sliding.self->admits_corners(nonmortar.region.faces.nodes(facet.face),
                                        mortar.region.faces.nodes(pair.mortar->face)));
      view.moments.add(overlap, mortar, *pair.mortar, old_normal,
                       is_near_corner
                           ? levelness(facet, overlap, dent_of(0, facet) + dent_of(1, *pair.mortar))
                           : 1);
      view.old_normal += overlap.coverage.value * old_normal;
    }
    if (is_wet) view.moments.add_inward(facet);
    view.facing = -dot(view.old_normal, normal_at(nonmortar, facet, trial.before.nodes));
    return true;
  };
  for (const Facet* facet : mine) see(*facet, sliding.reach);
  if (solid.comm().max(count(views)) == 0) {
    const double distance = sliding.self ? sliding.far : distance_of(solid.comm(), search, mine);
    for (const Facet* facet : mine) see(*facet, distance + sliding.reach);
  }
  std::vector<bool> is_blind(sliding.tests.size(), solid.input().revision == Revision::latest);
  for (const FacetView& view : views) is_blind[view.facet] = false;
  for (const Facet* facet : mine) {
    if (is_blind[facet->number] && see(*facet, HUGE_VAL)) views.back().is_far = true;
  }
  return views;
}

}  // namespace

std::vector<FacetView> facet_views(const SlidingPoints& sliding, const std::vector<bool>& is_mine,
                                   const std::vector<Bearing>& bearings, const PairingTrial& trial,
                                   MovingSurface& nonmortar, const Search* search,
                                   const Dents& dents) {
  FacetTree::Facets mine;
  for (int f = 0; f < count(sliding.tests); ++f) {
    const std::vector<int>& points = sliding.tests[f].points;
    if (std::any_of(points.begin(), points.end(), [&](int p) { return is_mine[p]; }))
      mine.push_back(&nonmortar.facet(f));
  }
  return search != nullptr ? views_of_mesh(sliding, trial, *search, dents, mine, bearings)
                           : views_of_shape(sliding, trial, nonmortar.surface(), mine, bearings);
}

}  // namespace stickslip

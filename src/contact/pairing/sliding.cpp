#include "stickslip/contact/sliding.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "stickslip/contact/geometry/rigid_shape.h"
#include "stickslip/contact/owners.h"
#include "stickslip/contact/pairing/facet_views.h"
#include "stickslip/contact/pairing/point_terms.h"
#include "stickslip/contact/search/search.h"
#include "stickslip/core/exchange.h"

namespace stickslip {
namespace {

/// The test functions are dual on a facet that is covered, and plain below this part of it, where
/// dual ones could have no area.
constexpr double dual_cover = 0.8;

// Two patches of one node that see the same surface would hold it twice. The one that faced it
// better in the committed state stands for both.
std::vector<int> merged_multipliers(const SlidingPoints& sliding,
                                    const std::vector<FacetView>& views) {
  const std::vector<ContactPoint>& points = sliding.interface.points;
  std::vector<Vec3> normals(points.size());
  Vector facings(points.size());
  for (const FacetView& view : views) {
    if (view.is_far) continue;
    for (const int p : sliding.tests[view.facet].points) {
      normals[p] += view.old_normal;
      facings[p] = std::max(facings[p], view.facing);
    }
  }
  std::vector<int> result(points.size());
  std::iota(result.begin(), result.end(), 0);
  for (int p = 0, first = 0; p < count(points); ++p) {
    if (points[p].node != points[first].node) first = p;
    for (int rival = first; rival < p && result[p] == p; ++rival) {
      const double sizes = norm(normals[p]) * norm(normals[rival]);
      if (result[rival] != rival || dot(normals[p], normals[rival]) <= smooth_cosine * sizes)
        continue;
      const bool wins = facings[p] > facings[rival] + 0.013;
      std::replace(&result[first], &result[p] + 1, wins ? rival : p, wins ? p : rival);
    }
  }
  return result;
}

/// By point, the integrals of its test function. Only those of this rank's points are there.
std::vector<Moments> point_moments(const SlidingPoints& sliding, const std::vector<bool>& is_mine,
                                   const std::vector<FacetView>& views) {
  const std::vector<int> multiplier = merged_multipliers(sliding, views);
  // A patch that faces the other side much worse than its fellow would only add its wide gaps.
  Vector cosines(multiplier.size());
  Vector best(multiplier.size());
  std::vector<bool> sees_near(multiplier.size());
  // A point in a fold of its own surface may see both walls, whose mean normal means nothing.
  std::vector<const FacetView*> fullest(multiplier.size());
  for (const FacetView& view : views) {
    for (const int p : sliding.tests[view.facet].points) {
      const FacetView*& other = fullest[multiplier[p]];
      if (other == nullptr ||
          std::pair(!view.is_far, view.facing) > std::pair(!other->is_far, other->facing))
        other = &view;
    }
    if (view.is_far) continue;
    const double cosine = view.facing / std::max(norm(view.old_normal), 1e-300);
    for (const int p : sliding.tests[view.facet].points) {
      sees_near[p] = true;
      cosines[p] = std::max(cosines[p], cosine);
      best[multiplier[p]] = std::max(best[multiplier[p]], cosine);
    }
  }
  std::vector<Moments> moments(sliding.interface.points.size());
  for (const FacetView& view : views) {
    const SlidingPoints::Tests& tests = sliding.tests[view.facet];
    const Graded& cover = view.moments.coverage();
    const Dual<1> blend = smooth_step(Dual<1>::variable(cover.value, 0), dual_cover, 1);
    for (int r = 0; r < count(tests.points); ++r) {
      const int p = tests.points[r];
      const double part =
          cosines[p] < best[multiplier[p]]
              ? smooth_step(Dual<0>(cosines[p] / best[multiplier[p]]), 0.8, 0.97).value
              : 1;
      if (part == 0 || (view.is_far && sees_near[p]) || !is_mine[p]) continue;
      if (sliding.self && dot(view.old_normal, fullest[multiplier[p]]->old_normal) < 0) continue;
      for (int c = 0; c < tests.plain.columns(); ++c) {
        const double change = tests.dual(r, c) - tests.plain(r, c);
        Graded factor;
        if (blend.slopes[0] != 0) factor.add(part * change * blend.slopes[0], cover);
        factor.value = part * (tests.plain(r, c) + blend.value * change);
        moments[multiplier[p]].add(factor, view.moments.corner(c));
      }
    }
  }
  return moments;
}

/// Those of corner point `p` of the interface. `search` is null against a shape. One that is far
/// from the other side needs no derivatives.
Moments corner_moments(const SlidingPoints& sliding, int p, const PairingTrial& trial,
                       const Surface& nonmortar, const Search* search, const Dents& dents) {
  const ContactPoint& point = sliding.interface.points[p];
  const CornerPoints::Point& corner = sliding.corner_points[p - count(sliding.homes)];
  const auto admits = [&](int node, int face) {
    if (!sliding.self) return true;
    const Span<int> nodes = nonmortar.region.faces.nodes(face);
    return corner.wall >= 0 ? sliding.self->admits(node, nodes)
                            : sliding.self->admits_crossing(node, nodes);
  };
  const auto touch = [&](bool with_slopes) {
    const TouchNodes nodes([&](int node) { return trial.now.nodes[node]; },
                           [&](int node) { return trial.before.nodes[node]; }, with_slopes);
    if (search != nullptr) return sliding.corners->touch(corner, *search, 0, nodes, admits, dents);
    const Distance distance = distance_from_shape(
        trial.solid.input(), trial.now, sliding.interface.rigid, trial.now.nodes[point.corner]);
    return tip_touch(nodes, {nonmortar, sliding.corners->creases(0), false, dents[0]},
                     sliding.corners->corner_of(corner), distance.normal);
  };
  Moments unit = touch(false);
  if (unit.area.value == 0) return {};
  Vec3 separation;
  Vec3 meshed;
  for (int i = 0; search != nullptr && i < count(unit.nodes); ++i) {
    const double weight = (unit.nonmortar[i].value - unit.mortar[i].value) / unit.area.value;
    separation += weight * trial.now.nodes[unit.nodes[i]];
    meshed += weight * trial.solid.model().nodes[unit.nodes[i]].position;
  }
  if (sliding.self &&
      sliding.self->is_wall(unit.nodes, meshed, separation, value_of(unit.normal), point.size))
    return {};
  if (trial.with_derivatives && norm(separation) < point.size) unit = touch(true);
  Moments moments;
  moments.add({point.area}, unit);
  moments.relief = point.size * moments.relief;
  return moments;
}

/// Of a point with nothing opposite.
Mat3 idle_frame(const SlidingPoints& sliding, int p, MovingSurface& nonmortar,
                const std::vector<Vec3>& positions) {
  const Vec3 chord = positions[sliding.chords[p][1]] - positions[sliding.chords[p][0]];
  const Vec3 normal = p < count(sliding.homes)
                          ? -nonmortar.normal(sliding.homes[p][0], sliding.homes[p][1])
                          : frame_from(normalized(chord))[1];
  const Vec3 across = normalized(cross(normal, chord));
  return {{normal, cross(across, normal), across}};
}

/// Collective. Corner points look at their flanks without a search, so those have their normals.
std::vector<MovingSurface> moving_sides(const SlidingPoints& sliding, const Solid& solid) {
  std::vector<MovingSurface> sides;
  sides.reserve(sliding.clusters.size());
  for (int side = 0; side < count(sliding.clusters); ++side) {
    MovingSurface& surface = sides.emplace_back(
        solid, solid.model().contacts[sliding.contact][(sliding.interface.side + side) % 2],
        sliding.clusters[side]);
    if (!sliding.corners) continue;
    for (const Creases::Corner& corner : sliding.corners->creases(side).corners) {
      for (const auto& [face, node] : corner.flanks) surface.normal(face, node);
    }
  }
  return sides;
}

bool are_curved(const Solid& solid, const std::array<Region, 2>& sides) {
  return std::all_of(sides.begin(), sides.end(), [&](const Region& side) {
    return !side.faces.empty() && Surface(solid.model(), solid.input(), side).is_curved();
  });
}

}  // namespace

Sliding::Sliding(const Solid& solid, const ConstraintSet& constraints, int contact,
                 const std::vector<Interface>& others)
    : points_(std::make_shared<SlidingPoints>(solid, constraints, contact, others)),
      interface_(own_part(solid, contact, points_->interface)) {
  settle_gaps(solid, constraints);
}

std::vector<ContactKinematics> Sliding::evaluate(const PairingTrial& trial, int first_point,
                                                 ContactTerms& terms) const {
  return evaluate_some(std::vector(interface_.points.size(), true), trial, first_point, terms);
}

std::vector<ContactKinematics> Sliding::evaluate_some(const std::vector<bool>& is_wanted,
                                                      const PairingTrial& trial, int first_point,
                                                      ContactTerms& terms) const {
  const Solid& solid = trial.solid;
  const std::vector<int>& numbers = interface_.owned.numbers();
  std::vector<bool> is_mine(interface_.owned.total());
  for (int own = 0; own < count(numbers); ++own) is_mine[numbers[own]] = is_wanted[own];
  // The gap of an open point changes little with its overlaps, and their derivatives cost the most.
  const std::vector<Bearing> bearings = interface_.owned.all_values([&](int own) {
    return Bearing{trial.with_derivatives && trial.tractions[first_point + own][0] != 0,
                   trial.fluid_pressure(first_point + own) != 0};
  });
  std::vector<MovingSurface> sides = moving_sides(*points_, solid);
  MovingSurface& nonmortar = sides.front();
  const std::unique_ptr<const Search> search =
      interface_.rigid < 0 ? std::make_unique<Search>(nonmortar, sides.back()) : nullptr;
  Dents dents;
  for (int side = 0; side < 2 && search && !points_->corner_points.empty(); ++side)
    dents[side] = points_->corners->creases(side).dents(search->surface(side).region.faces,
                                                        trial.before.nodes);
  std::vector<Moments> moments = point_moments(
      *points_, is_mine,
      facet_views(*points_, is_mine, bearings, trial, nonmortar, search.get(), dents));
  for (int p = count(points_->homes); p < count(moments); ++p) {
    if (is_mine[p])
      moments[p] = corner_moments(*points_, p, trial, nonmortar.surface(), search.get(), dents);
  }

  BlockTerms blocks(solid, terms);
  PointTerms point_terms(trial, interface_.rigid, blocks);
  std::vector<ContactKinematics> mine;
  for (int own = 0; own < count(numbers); ++own) {
    const int p = numbers[own];
    const ContactPoint& point = interface_.points[own];
    ContactKinematics& kinematics = mine.emplace_back();
    if (is_mine[p] && moments[p].area.value > 1e-10 * point.area)
      kinematics =
          point_terms.add(first_point + own, point, points_->chords[p], std::move(moments[p]));
    kinematics.slides = true;
    if (kinematics.area > 0) continue;
    kinematics.centre = trial.now.nodes[point.place()];
    kinematics.frame = idle_frame(*points_, p, nonmortar, trial.now.nodes);
    kinematics.jump = {points_->far, 0, 0};
  }

  return mine;
}

// A `gap` is meant for the faces that touch. Those that are far off keep their distance from them.
void Sliding::settle_gaps(const Solid& solid, const ConstraintSet& constraints) {
  const Placement meshed = meshed_placement(solid);
  const std::vector<Vec3> tractions(interface_.points.size());
  ContactTerms terms;
  const std::vector<ContactKinematics> kinematics =
      evaluate({solid, constraints, meshed, meshed, tractions, false}, 0, terms);
  double least = points_->far;
  for (const ContactKinematics& point_kinematics : kinematics)
    least = std::min(least, point_kinematics.jump[0]);
  least = solid.comm().min(least);
  const std::array<Region, 2>& sides = solid.model().contacts[points_->contact];
  const bool is_whole = std::max(sides[0].dimension, sides[1].dimension) == solid.dimension();
  const Case& input = solid.input();
  const bool has_gap = input.is_ever_given(input.contacts[points_->contact].gap);

  // The seat and the gaps of the true surfaces are those of small kinematics.
  const bool is_latest = input.revision == Revision::latest;
  const ContactInput& contact = input.contacts[points_->contact];
  const Interface fixed =
      is_latest && !points_->self && (has_gap || contact.adjust > 0 || are_curved(solid, sides))
          ? pair_again(solid, constraints, points_->contact, interface_, {})
          : Interface();
  std::vector<int> seat;
  std::map<int, const ContactPoint*> smoothed;
  // Beside a corner, a sliding point has the mean gap of its faces, where `adjust` asks for that of
  // its node.
  std::set<int> adjusted;
  for (const ContactPoint& point : fixed.points) {
    if (point.is_corner()) continue;
    if (point.is_smoothed) smoothed[point.node] = &point;
    if (contact.adjust > 0 && point.gap == 0) adjusted.insert(point.node);
    if (!point.is_seated) continue;
    for (const Share& share : point.nonmortar) seat.push_back(share.node);
  }
  seat = union_of(solid.comm(), std::move(seat));
  for (int p = 0; p < count(kinematics); ++p) {
    ContactPoint& point = interface_.points[p];
    point.centre = kinematics[p].centre;
    point.frame = kinematics[p].frame;
    point.gap = kinematics[p].jump[0];
    const bool is_off = kinematics[p].area == 0 ||
                        (is_latest ? !std::binary_search(seat.begin(), seat.end(), point.node)
                                   : is_whole && point.gap > least + 0.37 * point.size);
    meshed_gaps_.push_back(!has_gap || !is_off ? point.gap : least < points_->far ? least : 0);
    const auto twin = smoothed.find(point.node);
    if (!has_gap && twin != smoothed.end() && !point.is_corner() &&
        std::abs(twin->second->gap - point.gap) < least_step * point.size)
      point.gap = twin->second->gap;
    if (contact.counts_as_touching(point.gap - kinematics[p].relief) ||
        (adjusted.count(point.node) > 0 && !point.is_corner() && kinematics[p].area > 0))
      point.gap = kinematics[p].relief;
  }
}

}  // namespace stickslip

#include "stickslip/contact/tracker.h"

#include <algorithm>
#include <set>

#include "stickslip/contact/geometry/rigid_shape.h"
#include "stickslip/contact/pairing/levers.h"
#include "stickslip/core/exchange.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

// The first two are in units of the spacing of the points.
/// Points that land further beside their partners are paired anew.
constexpr double greatest_offset = 0.53;
/// A pairing misses a touch if it has more of a gap there. A smaller shift changes nothing.
constexpr double greatest_miss = 0.27;
/// A gap that was linearised this part of a radius away has that error in its curvature.
constexpr double greatest_bend = 0.01;
/// A sheet travels as a whole if its nodes stray from their mean by less than this part of the way.
constexpr double greatest_stray = 0.3;

/// Keeps the components of a shift that change by next to nothing, so that edges which were meshed
/// flush stay so.
Vec3 rounded(Vec3 shift, const Vec3& paired, double size) {
  for (int d = 0; d < 3; ++d) {
    if (std::abs(shift[d] - paired[d]) < 1e-3 * size) shift[d] = paired[d];
  }
  return shift;
}

Vec3 between(const Vec3& from, const Vec3& to, double along) {
  return from + along * (to - from);
}

}  // namespace

/// The displacements at the two ends of a way.
struct Tracker::Travel {
  struct OfSheet {
    std::array<Vec3, 2> means;
    std::array<double, 2> strays{};
    BoundingBox swept;
  };
  std::array<const LocalValues*, 2> ends;
  std::array<std::vector<OfSheet>, 2> sheets;

  Vec3 mean(const SheetPair& pair, double along) const {
    const auto& [nonmortar, nonmortar_end] = sheets[0][pair[0]].means;
    const auto& [mortar, mortar_end] = sheets[1][pair[1]].means;
    return between(nonmortar - mortar, nonmortar_end - mortar_end, along);
  }
  bool is_whole(const SheetPair& pair, const Vec3& paired, int end = 1) const {
    return sheets[0][pair[0]].strays[end] + sheets[1][pair[1]].strays[end] <
           greatest_stray * norm(mean(pair, end) - paired);
  }
};

struct Tracker::Touch {
  SheetPair sheets;
  double along;
  std::vector<int> faces;  ///< of the points' side
  Vec3 normal;             ///< along which that side is pushed
  Vec3 motion;             ///< of that side against the other, there and then
  Vec3 place;
};

Tracker::Tracker(const Solid& solid, int contact, const Interface& interface)
    : solid_(solid),
      contact_(contact),
      interface_(interface),
      sheets_{Sheets(region(0)), Sheets(region(1))},
      meshed_(interface.rigid >= 0 ? meshed_placement(solid) : Placement()) {
  if (solid.input().has_wear()) make_surfaces();
}

void Tracker::make_surfaces() {
  const int sides = interface_.rigid >= 0 ? 1 : 2;
  for (int side = 0; side < sides; ++side) {
    surfaces_.emplace_back(solid_.model(), solid_.input(), region(side));
    for (int f = 0; f < region(side).faces.size(); ++f) {
      for (int i = 0; i < region(side).faces.nodes(f).size(); ++i)
        uses_[side][region(side).faces.nodes(f)[i]].push_back({f, i});
    }
  }
  if (solid_.input().contacts[contact_].is_self) self_.emplace(solid_, contact_, surfaces_[0]);
  if (sides == 2) search_ = std::make_unique<Search>(surfaces_[0], surfaces_[1]);
}

const Region& Tracker::region(int side) const {
  return solid_.model().contacts[contact_][side == 0 ? interface_.side : 1 - interface_.side];
}

Tracker::SheetPair Tracker::sheets_of(const ContactPoint& point) const {
  return {sheets_[0].of_node.at(point.node),
          point.mortar.empty() ? 0 : sheets_[1].of_node.at(point.facing())};
}

Vec3 Tracker::shift_of(const SheetPair& sheets) const {
  const auto found = interface_.shifts.find(sheets);
  return found == interface_.shifts.end() ? Vec3() : found->second;
}

Vec3 Tracker::shape_motion(const LocalValues& displacements) const {
  const int carrier = solid_.input().carrier(interface_.rigid);
  Vec3 sum;
  for (int motion = 0; motion < 6; ++motion) {
    sum += displacements.scalars[Solid::rigid_scalar(carrier, motion)] *
           solid_.rigid_displacement(carrier, motion, solid_.reference_point(interface_.rigid));
  }
  return sum;
}

double Tracker::relative_motion(const LocalValues& displacements) const {
  BoundingBox box;
  for (int side = 0; side < 2; ++side) {
    for (const int node : region(side).nodes) box.add(displacements.nodes[node]);
  }
  if (interface_.rigid >= 0) box.add(shape_motion(displacements));
  return box.diagonal();
}

std::map<Tracker::SheetPair, Tracker::Landings> Tracker::stale_landings(
    const PointStates& from, const PointStates& to) const {
  Landings found;
  for (int p = 0; p < count(interface_.points); ++p) {
    if (!to.closed[p] || from.closed[p]) continue;
    const ContactPoint& point = interface_.points[p];
    const SheetPair sheets = sheets_of(point);
    if (sheets[0] == sheets[1] && solid_.input().contacts[contact_].is_self) continue;
    const Vec3 meshed = point.mortar.empty()
                            ? Vec3{}
                            : point.frame * (separation_of(solid_.model(), point) + point.shift);
    found.push_back({sheets,
                     interface_.owned.numbers()[p],
                     point.centre,
                     point.frame[0],
                     point.gap,
                     point.size,
                     point.curvature,
                     from.jumps[p][0],
                     {shear_of(from.jumps[p] + meshed), shear_of(to.jumps[p] + meshed)}});
  }
  found = solid_.comm().all_gather(found);
  if (found.empty()) return {};
  std::sort(found.begin(), found.end(),
            [](const Landing& a, const Landing& b) { return a.number < b.number; });
  std::map<SheetPair, Landings> landings;
  for (const Landing& landing : found) landings[landing.sheets].push_back(landing);

  std::vector<SheetPair> touching;
  for (int p = 0; p < count(interface_.points); ++p) {
    if (from.closed[p]) touching.push_back(sheets_of(interface_.points[p]));
  }
  touching = union_of(solid_.comm(), std::move(touching));
  const auto is_stale = [&](const SheetPair& sheets, const Landings& points) {
    double offset = 0;
    double bend = HUGE_VAL;
    double gap = HUGE_VAL;
    double last_gap = HUGE_VAL;
    for (const Landing& point : points) last_gap = std::min(last_gap, point.last_gap / point.size);
    for (const Landing& point : points) {
      // What a point slides after it has landed is no fault of the pairing.
      offset += point.offsets[last_gap < 0.05 ? 0 : 1] / point.size / count(points);
      bend = std::min(bend, point.gap * point.curvature);
      gap = std::min(gap, point.gap / point.size);
    }
    // A zone that grows needs nothing.
    if (std::binary_search(touching.begin(), touching.end(), sheets) && gap < 1) return false;
    return offset > greatest_offset || bend > greatest_bend;
  };
  for (auto landing = landings.begin(); landing != landings.end();)
    landing =
        is_stale(landing->first, landing->second) ? std::next(landing) : landings.erase(landing);
  return landings;
}

bool Tracker::is_in_doubt(const PointStates& from, const PointStates& to) const {
  bool has_slid = false;
  for (int p = 0; p < count(interface_.points) && !has_slid; ++p)
    has_slid = shear_of(to.jumps[p]) > greatest_offset * interface_.points[p].size;
  return !interface_.shifts.empty() || solid_.comm().any(has_slid) ||
         !stale_landings(from, to).empty();
}

// The tangential motion of a sheet that bends or spins is not that of its shape, so such a one is
// shifted only along the normal, from where it last was as a whole.
Vec3 Tracker::landing_shift(const SheetPair& sheets, const Landings& points,
                            const Travel& travel) const {
  const Vec3 paired = shift_of(sheets);
  if (travel.is_whole(sheets, paired)) return travel.mean(sheets, 1);
  const Vec3 start = travel.is_whole(sheets, paired, 0) ? travel.mean(sheets, 0) : paired;
  Vec3 normal;
  double gap = 0;
  for (const Landing& point : points) {
    normal += point.normal / count(points);
    gap += (point.gap + dot(point.normal, start - paired)) / count(points);
  }
  return norm(normal) < smooth_cosine ? start : start - gap * normalized(normal);
}

// By conservative advancement.
std::optional<Tracker::Touch> Tracker::touch_of_shape(int node, const Travel& travel) const {
  const Vec3& position = solid_.model().meshed_position(node);
  const auto& [start, end] = travel.sheets[1][0].means;
  const Vec3 from = travel.ends[0]->nodes[node] - start;
  const Vec3 way = travel.ends[1]->nodes[node] - end - from;
  const double close = 0.01 * interface_.clearance;
  for (double along = 0; along <= 1 && norm(way) > 0;) {
    const Vec3 motion = from + along * way;
    const auto [gap, normal] =
        distance_from_shape(solid_.input(), meshed_, interface_.rigid, position + motion);
    if (dot(way, normal) >= 0) break;  // the shapes are convex
    if (gap < close)
      return Touch{{sheets_[0].of_node.at(node), 0}, along, {}, normal, motion, position};
    along -= gap / dot(way, normal);
  }
  return std::nullopt;
}

// A node's way is taken against the mean motion of the sheet that it meets.
std::vector<Tracker::Touch> Tracker::touches(const Travel& travel) {
  const int sides = interface_.rigid >= 0 ? 1 : 2;
  if (surfaces_.empty()) make_surfaces();
  const auto faces_against = [&](int side, int node, const Vec3& normal) {
    std::vector<int> faces;
    for (const auto& [f, i] : uses_[side].at(node)) {
      if (dot(surfaces_[side].normals[f][i], normal) < -grazing_cosine) faces.push_back(f);
    }
    return faces;
  };

  std::vector<Touch> found;
  if (sides == 1) {
    for (const int node : region(0).nodes) {
      std::optional<Touch> touch = touch_of_shape(node, travel);
      if (touch) touch->faces = faces_against(0, node, touch->normal);
      if (touch && !touch->faces.empty()) found.push_back(std::move(*touch));
    }
    return found;
  }
  const auto sweep = [&](int side, int node, const SheetPair& pair) {
    const Vec3& position = solid_.model().meshed_position(node);
    const auto& [start, end] = travel.sheets[1 - side][pair[1 - side]].means;
    const Vec3 from = travel.ends[0]->nodes[node] - start;
    const Vec3 to = travel.ends[1]->nodes[node] - end;
    for (const auto& [facet, along] : search_->hits(1 - side, position + from, position + to)) {
      std::vector<int> faces = faces_against(side, node, facet->normal);
      if (sheets_[1 - side].of_face[facet->face] != pair[1 - side] || faces.empty()) continue;
      if (self_ && !self_->admits(node, region(0).faces.nodes(facet->face))) continue;
      const double sign = side == 0 ? 1 : -1;
      found.push_back({pair, along, side == 0 ? std::move(faces) : std::vector{facet->face},
                       sign * facet->normal, sign * between(from, to, along), position});
    }
  };
  for (int a = 0; a < count(travel.sheets[0]); ++a) {
    for (int b = 0; b < count(travel.sheets[1]); ++b) {
      if (!meet(travel.sheets[0][a].swept, travel.sheets[1][b].swept, interface_.clearance))
        continue;
      if (self_ && !self_->leads(self_->body_of(sheets_[0].nodes[a][0]),
                                 self_->body_of(sheets_[1].nodes[b][0])))
        continue;
      for (const int node : sheets_[0].nodes[a]) sweep(0, node, {a, b});
      for (const int node : sheets_[1].nodes[b]) sweep(1, node, {a, b});
    }
  }
  return found;
}

bool Tracker::is_foreseen(const Touch& touch, bool needs_any_point,
                          const std::multimap<int, int>& points_by_node) const {
  for (const int f : touch.faces) {
    for (const int node : region(0).faces.nodes(f)) {
      if (std::binary_search(interface_.tied_nodes.begin(), interface_.tied_nodes.end(), node))
        return true;
      for (auto [use, last] = points_by_node.equal_range(node); use != last; ++use) {
        const ContactPoint& point = interface_.points[use->second];
        if (sheets_of(point) != touch.sheets) continue;
        const double gap = point.gap + dot(point.frame[0], touch.motion - point.shift);
        if (needs_any_point ||
            (gap < greatest_miss * point.size && dot(point.frame[0], touch.normal) > facing_cosine))
          return true;
      }
    }
  }
  return false;
}

std::optional<Tracker::Finding> Tracker::review(const PointStates& from, const PointStates& to,
                                                const LocalValues& start, const LocalValues& end,
                                                bool is_long) {
  Travel travel{{&start, &end}, {}};
  for (int side = 0; side < 2; ++side) {
    for (const std::vector<int>& nodes : sheets_[side].nodes) {
      Travel::OfSheet& sheet = travel.sheets[side].emplace_back();
      for (const int node : nodes) {
        for (int i = 0; i < 2; ++i) {
          sheet.means[i] += travel.ends[i]->nodes[node] / count(nodes);
          sheet.swept.add(solid_.model().meshed_position(node) + travel.ends[i]->nodes[node]);
        }
      }
      for (const int node : nodes) {
        for (int i = 0; i < 2; ++i) {
          sheet.strays[i] =
              std::max(sheet.strays[i], norm(travel.ends[i]->nodes[node] - sheet.means[i]));
        }
      }
    }
  }
  if (interface_.rigid >= 0)
    travel.sheets[1].push_back({{shape_motion(start), shape_motion(end)}, {}, {}});

  // A shift moves all of two sheets, so it must not upset a zone in which they touch already. Nor
  // can it apply where the case says what the gap is. A body that sinks into a scar has not
  // travelled.
  const Case& input = solid_.input();
  const bool has_gap = input.is_ever_given(input.contacts[contact_].gap);
  std::vector<SheetPair> settled;
  std::multimap<int, int> points_by_node;
  for (int p = 0; p < count(interface_.points); ++p) {
    const ContactPoint& point = interface_.points[p];
    const SheetPair sheets = sheets_of(point);
    points_by_node.emplace(point.node, p);
    if ((has_gap && point.is_seated) || from.worn[p] ||
        (from.closed[p] && !travel.is_whole(sheets, shift_of(sheets))))
      settled.push_back(sheets);
  }
  settled = union_of(solid_.comm(), std::move(settled));
  const auto is_settled = [&](const SheetPair& sheets) {
    return std::binary_search(settled.begin(), settled.end(), sheets);
  };

  std::optional<Finding> finding;
  double earliest = HUGE_VAL;
  const std::vector<Touch> found = touches(travel);
  const Vector sizes = surfaces_[0].face_sizes();
  Vector foreseen;
  for (const Touch& touch : found) {
    const bool is_known =
        is_settled(touch.sheets) ||
        is_foreseen(touch, !travel.is_whole(touch.sheets, shift_of(touch.sheets)), points_by_node);
    foreseen.push_back(is_known ? 1 : 0);
  }
  solid_.comm().sum(foreseen);
  for (int t = 0; t < count(found); ++t) {
    const Touch& touch = found[t];
    if (touch.along >= earliest || foreseen[t] > 0) continue;
    const bool is_whole = travel.is_whole(touch.sheets, shift_of(touch.sheets));
    if (is_long && !is_whole) continue;
    const Vec3 shift = is_whole ? travel.mean(touch.sheets, touch.along) : touch.motion;
    if (norm(shift - shift_of(touch.sheets)) < greatest_miss * sizes[touch.faces.front()]) continue;
    earliest = touch.along;
    finding = {interface_.shifts, true, touch.place};
    finding->shifts[touch.sheets] =
        rounded(shift, shift_of(touch.sheets), sizes[touch.faces.front()]);
  }
  if (finding) return finding;

  for (const auto& [sheets, points] : stale_landings(from, to)) {
    const Landing& point = points.front();
    // A false landing may have crushed the sheets, so that nothing tells where they really met.
    if (!is_settled(sheets) && !travel.is_whole(sheets, shift_of(sheets)) &&
        norm(cross(point.normal, travel.mean(sheets, 1) - travel.mean(sheets, 0))) >
            greatest_offset * point.size)
      return Finding{{}, false, point.centre};
    const Vec3 shift = landing_shift(sheets, points, travel);
    const double change = norm(shift - shift_of(sheets));
    if (is_settled(sheets) ||
        (change < greatest_miss * point.size && change * point.curvature < greatest_bend / 2))
      continue;
    if (!finding) finding = {interface_.shifts, false, point.centre};
    finding->shifts[sheets] = rounded(shift, shift_of(sheets), point.size);
  }
  return finding;
}

}  // namespace stickslip

#include "stickslip/contact/search/cavity.h"

#include <algorithm>
#include <map>
#include <set>

#include "lookout.h"
#include "stickslip/contact/geometry/sheets.h"

namespace stickslip {
namespace {

using Cover = CavityWall::Cover;
using View = CavityWall::View;

Vec3 mean_normal(const Surface& surface) {
  Vec3 sum;
  for (const Facet& facet : surface.facets) sum += facet.area / surface.area * facet.normal;
  return sum;
}

Face::Sample centre_of(const Face& face) {
  return face.at(face.reference_centre());
}

/// Unlike Surface::neighbours, they go round the kinks that coarse faces have where they bend.
std::vector<std::vector<int>> neighbours_of(const Elements& faces) {
  std::map<int, std::vector<int>> uses;
  for (int f = 0; f < faces.size(); ++f) {
    for (int i = 0; i < info(faces.shapes[f]).corners; ++i) uses[faces.nodes(f)[i]].push_back(f);
  }
  std::vector<std::vector<int>> lists(faces.size());
  for (const auto& [node, around] : uses) {
    for (const int f : around) lists[f].insert(lists[f].end(), around.begin(), around.end());
  }
  return lists;
}

/// Offers each face that is not wholly covered to its neighbours that are, until none changes.
template <class Offer>
void spread(const Surface& surface, std::vector<View>& views, const Offer& offer) {
  const auto is_whole = [&](int f) { return views[f].cover() == Cover::whole; };
  std::vector<int> queue;
  for (int f = 0; f < count(views); ++f) {
    if (is_whole(f)) queue.push_back(f);
  }
  if (queue.size() == views.size()) return;
  const std::vector<std::vector<int>> neighbours = neighbours_of(surface.region.faces);
  for (int next = 0; next < count(queue); ++next) {
    for (const int other : neighbours[queue[next]]) {
      if (is_whole(other)) continue;
      offer(queue[next], other);
      if (is_whole(other)) queue.push_back(other);
    }
  }
}

/// Whether a place faces the other side, given what a neighbour sees of that.
using Facing = std::function<bool(const Face::Sample&, const CavityWall::Across& seen)>;

/// The wall of a cavity may be too steep to face the other side. It curves round from a wet face,
/// or runs on towards what that sees. A face that sees nothing though it `faces` overhangs instead.
void follow_steep_walls(const Surface& surface, std::vector<View>& views,
                        const Facing& faces = {}) {
  constexpr double least_bend = 1e-3;
  constexpr double level_cosine = -0.1;
  const auto overhangs = [&](int f, const CavityWall::Across& seen) {
    const Face& face = surface.faces[f];
    if (!faces || !faces(centre_of(face), seen)) return false;
    for (int q = 0; q < count(views[f].across); ++q) {
      if (views[f].across[q].gap == HUGE_VAL &&
          faces(face.at(face_rule(face.shape)[q].position), seen))
        return true;
    }
    return false;
  };
  std::vector<bool> is_steep(views.size());
  spread(surface, views, [&](int from, int to) {
    CavityWall::Across seen = views[from].nearest();
    const Face::Sample here = centre_of(surface.faces[from]);
    const Face::Sample there = centre_of(surface.faces[to]);
    const Vec3 step = normalized(there.position - here.position);
    const double bend = dot(step, normalized(here.normal()) - normalized(there.normal()));
    const double approach = dot(step, seen.way);
    const bool curves_round = bend > least_bend || (is_steep[from] && approach > level_cosine);
    if (dot(seen.place - there.position, seen.way) <= 0 ||
        (approach <= facing_cosine && (!curves_round || overhangs(to, seen))))
      return;
    seen.gap = views[from].widest_gap();
    std::fill(views[to].across.begin(), views[to].across.end(), seen);
    is_steep[to] = true;
  });
}

std::vector<View> views_of_side(const Search& search, int side) {
  const Surface& surface = search.surface(side);
  const Lookout lookout(search, side);
  const Vec3 sum = mean_normal(surface) - mean_normal(search.surface(1 - side));
  const Vec3 opening = norm(sum) > 1 ? normalized(sum) : Vec3{};  // none if the sides go round
  std::vector<View> views;
  views.reserve(surface.faces.size());
  for (int f = 0; f < count(surface.faces); ++f) views.push_back(lookout.view(f, opening));
  follow_steep_walls(surface, views, [&](const Face::Sample& place, const auto& /*seen*/) {
    return dot(normalized(place.normal()), lookout.to_nearest(place.position)) > facing_cosine;
  });
  return views;
}

/// One surface has no mean opening, so a face takes that of a neighbour. Where none sees anything,
/// as in half of a round hole, a few look for a face that opposes them, which takes long.
std::vector<View> views_of_itself(const Surface& surface) {
  constexpr int most_seekers = 64;
  const Search search(surface, surface);
  const Lookout lookout(search, 0);
  std::vector<View> views;
  std::vector<Vec3> places;
  std::vector<Vec3> normals;
  for (int f = 0; f < count(surface.faces); ++f) {
    views.push_back(lookout.view(f, {}));
    const Face::Sample centre = centre_of(surface.faces[f]);
    places.push_back(centre.position);
    normals.push_back(normalized(centre.normal()));
  }
  const auto look_across = [&](int f, const Vec3& opening) {
    if (views[f].cover() == Cover::whole) return;
    View view = lookout.view(f, normalized(opening));
    if (view.cover() > views[f].cover()) views[f] = std::move(view);
  };
  for (int f = 0; f < count(views); f += count(views) / most_seekers + 1) {
    if (views[f].cover() == Cover::whole) continue;
    const auto opposes = [&](int other) {
      return dot(normals[other], normals[f]) < -facing_cosine &&
             dot(places[other] - places[f], normals[f]) > 0;
    };
    for (const int other : search.nearest_faces(0, places[f], 1, opposes))
      look_across(f, normals[f] - normals[other]);
  }
  const auto opposite_of = [&](int f) { return normals[views[f].nearest().face]; };
  spread(surface, views, [&](int from, int to) {
    look_across(to, normals[from] - opposite_of(from));
    look_across(to, -opposite_of(from));
    if (views[to].cover() == Cover::part) look_across(to, normals[to] - opposite_of(to));
  });
  follow_steep_walls(surface, views, [&](const Face::Sample& place, const auto& seen) {
    return -dot(normalized(place.normal()), normals[seen.face]) > facing_cosine;
  });
  lookout.add_grazing_sights(views, views);
  return views;
}

CavityWall blind_wall(const Region& region) {
  CavityWall wall{&region, std::vector<View>(region.faces.size())};
  for (int f = 0; f < region.faces.size(); ++f)
    wall.faces[f].across.resize(face_rule(region.faces.shapes[f]).size());
  return wall;
}

/// Two walls, whose sheets look at each other in groups.
class Walls {
 public:
  using Filter = std::function<bool(int sheet)>;

  Walls(const Solid& solid, const Region& nonmortar, const Region& mortar)
      : walls{blind_wall(nonmortar), blind_wall(mortar)},
        solid_(solid),
        sheets_{Sheets(nonmortar), Sheets(mortar)} {}

  /// The non-mortar sheets have moved by `shift` against the others. The nearest sight counts.
  void add_sights(const std::array<Filter, 2>& are_taken, const Vec3& shift) {
    std::array<Region, 2> parts;
    std::array<std::vector<int>, 2> faces;  // of the parts, among the walls'
    for (int side = 0; side < 2; ++side) {
      parts[side] = sheets_[side].part(*walls[side].region, are_taken[side]);
      for (int f = 0; f < count(walls[side].faces); ++f) {
        if (are_taken[side](sheets_[side].of_face[f])) faces[side].push_back(f);
      }
      if (faces[side].empty()) return;
    }
    const Surface nonmortar(solid_.model(), solid_.input(), parts[0]);
    Surface mortar(solid_.model(), solid_.input(), parts[1]);
    mortar.move(Mat3::identity(), -shift);
    const Search search(nonmortar, mortar);
    std::array views{views_of_side(search, 0), views_of_side(search, 1)};
    for (int side = 0; side < 2; ++side) {
      Lookout(search, side).add_grazing_sights(views[1 - side], views[side]);
      for (int f = 0; f < count(views[side]); ++f) {
        std::vector<CavityWall::Across>& known = walls[side].faces[faces[side][f]].across;
        for (int q = 0; q < count(known); ++q) {
          if (!(views[side][f].across[q].gap < known[q].gap)) continue;
          known[q] = views[side][f].across[q];
          known[q].face = faces[1 - side][known[q].face];
        }
      }
    }
  }

  std::vector<CavityWall> walls;

 private:
  const Solid& solid_;
  std::array<Sheets, 2> sheets_;
};

}  // namespace

Cover View::cover() const {
  const auto seeing = std::count_if(across.begin(), across.end(),
                                    [](const Across& sight) { return sight.gap < HUGE_VAL; });
  return seeing == 0 ? Cover::none : seeing < count(across) ? Cover::part : Cover::whole;
}

double View::widest_gap() const {
  double widest = 0;
  for (const Across& sight : across) widest = std::max(widest, sight.gap);
  return widest;
}

const CavityWall::Across& View::nearest() const {
  return *std::min_element(across.begin(), across.end(),
                           [](const Across& a, const Across& b) { return a.gap < b.gap; });
}

ShapeOpposite::ShapeOpposite(const Solid& solid, Placement placement, int contact,
                             const Interface& interface)
    : input_(solid.input()), placement_(std::move(placement)), rigid_(interface.rigid) {
  if (interface.shifts.empty()) return;
  const Sheets sheets(solid.model().contacts[contact][interface.side]);
  for (const auto& [pair, shift] : interface.shifts) {
    for (const int node : sheets.nodes[pair[0]]) shifts_[node] = shift;
  }
}

// Less of a ball lies below a seat as it lifts. With the force on that part, it would hover.
void ShapeOpposite::set_down(const Solid& solid, const ConstraintSet& constraints,
                             const CavityWall& wall) {
  const RigidInput& shape = input_.rigids[rigid_];
  if (shape.shape == RigidInput::Shape::plane) return;
  const Elements& faces = wall.region->faces;
  Vec3 up;
  for (int f = 0; f < faces.size(); ++f) {
    if (wall.faces[f].cover() == Cover::whole)
      up += centre_of(Face(solid.model(), faces, f)).normal();
  }
  for (int d = 0; d < 3; ++d) {
    if (!constraints.is_free(Solid::rigid_scalar(input_.carrier(rigid_), d))) up[d] = 0;
  }
  up = way_from(shape, placement_.rotations[rigid_] * shape.direction, up);
  if (norm(up) == 0) return;
  up = normalized(up);
  double height = HUGE_VAL;
  for (const int node : wall.region->nodes) {
    const auto [gap, normal] = distance(node, solid.model().nodes[node].position);
    const double below = -(shape.radius + gap) * dot(normal, up);
    const double square = below * below - gap * (gap + 2 * shape.radius);
    if (below > 0 && square > 0) height = std::min(height, below - std::sqrt(square));
  }
  if (height > 0 && height < HUGE_VAL) lift_ = height * up;
}

Vec3 ShapeOpposite::shifted(int node, const Vec3& place) const {
  const auto shift = shifts_.find(node);
  return place + lift_ + (shift == shifts_.end() ? Vec3{} : shift->second);
}

Distance ShapeOpposite::distance(int node, const Vec3& place) const {
  return distance_from_shape(input_, placement_, rigid_, shifted(node, place));
}

// The sheets are grouped as they are for their points.
std::vector<CavityWall> walls_between_meshes(const Solid& solid, int contact,
                                             const Interface& interface) {
  const Region& nonmortar = solid.model().contacts[contact][interface.side];
  if (solid.input().contacts[contact].is_self)
    return {{&nonmortar, views_of_itself(Surface(solid.model(), solid.input(), nonmortar))}};
  Walls both(solid, nonmortar, solid.model().contacts[contact][1 - interface.side]);
  const auto only = [](int wanted) { return [wanted](int sheet) { return sheet == wanted; }; };
  std::set<int> moved;
  for (const auto& [pair, shift] : interface.shifts) {
    both.add_sights({only(pair[0]), only(pair[1])}, shift);
    moved.insert(pair[0]);
  }
  for (const int own : moved) {
    const auto has_stayed = [&](int other) { return interface.shifts.count({own, other}) == 0; };
    both.add_sights({only(own), has_stayed}, {});
  }
  both.add_sights({[&](int own) { return moved.count(own) == 0; }, [](int) { return true; }}, {});
  return std::move(both.walls);
}

CavityWall wall_before_shape(const Solid& solid, const Region& region, const ShapeOpposite& shape) {
  const Surface surface(solid.model(), solid.input(), region);
  const Vector sizes = surface.face_sizes();
  CavityWall wall = blind_wall(region);
  for (int f = 0; f < count(sizes); ++f) {
    const std::vector<QuadraturePoint>& rule = face_rule(surface.faces[f].shape);
    for (int q = 0; q < count(rule); ++q) {
      const Face::Sample sample = surface.faces[f].at(rule[q].position);
      const auto [gap, normal] = shape.distance(region.faces.nodes(f)[0], sample.position);
      if (-dot(normal, normalized(sample.normal())) > facing_cosine)
        wall.faces[f].across[q] = {-1, {}, gap / sizes[f], sample.position - gap * normal, -normal};
    }
  }
  follow_steep_walls(surface, wall.faces);
  return wall;
}

}  // namespace stickslip

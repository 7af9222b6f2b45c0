#include "stickslip/contact/search/cavity.h"

#include <algorithm>
#include <map>
#include <set>

#include "stickslip/contact/geometry/sheets.h"
#include "stickslip/contact/search/search.h"
#include "stickslip/core/disjoint_sets.h"

namespace stickslip {
namespace {

using Cover = CavityWall::Cover;
using View = CavityWall::View;

struct Sight {
  const Facet* facet = nullptr;
  Vec3 place;
  double gap = HUGE_VAL;
};

Vec3 mean_normal(const Surface& surface) {
  Vec3 sum;
  for (const Facet& facet : surface.facets) sum += facet.area / surface.area * facet.normal;
  return sum;
}

Face::Sample centre_of(const Face& face) {
  return face.at(face.reference_centre());
}

/// Looks from the faces of one side at the other, which may be the same surface.
class Lookout {
 public:
  Lookout(const Search& search, int side)
      : search_(search),
        side_(side),
        sizes_(search.surface(side).face_sizes()),
        reach_(search.surface(0).extent + search.surface(1).extent +
               norm(search.surface(0).facets[0].centre - search.surface(1).facets[0].centre)) {}

  /// `opening` is the direction across the cavity, or zero.
  View view(int face, const Vec3& opening) const {
    const Face& own = search_.surface(side_).faces[face];
    View made;
    for (const QuadraturePoint& point : face_rule(own.shape)) {
      const Face::Sample sample = own.at(point.position);
      const auto [facet, place, gap] =
          look(face, sample.position, normalized(sample.normal()), opening);
      CavityWall::Across& across = made.across.emplace_back();
      if (facet == nullptr) continue;
      const Vec3 xi = facet->flat.pierce(place, facet->normal, facet->flat.reference_centre());
      across = {facet->face, facet->reference.at(xi).position, gap / sizes_[face]};
    }
    return made;
  }

  Vec3 to_nearest(const Vec3& place) const { return -search_.nearest(1 - side_, place).normal; }

 private:
  /// Along its own normal, that of the nearest face of the other side, or the opening. In a round
  /// cavity the first two may leave through a plane of symmetry.
  Sight look(int face, const Vec3& place, const Vec3& normal, const Vec3& opening) const {
    Sight sight = along(face, place, normal, normal);
    if (sight.facet == nullptr) sight = along(face, place, normal, to_nearest(place));
    if (sight.facet == nullptr) sight = along(face, place, normal, opening);
    if (sight.facet == nullptr) return sight;
    // In a cavity with two like walls, this finds the mirror image.
    const Sight mirrored = along(face, place, normal, normalized(normal - sight.facet->normal));
    return mirrored.facet != nullptr ? mirrored : sight;
  }

  /// It starts a little behind the face, as sides that touch overlap in places.
  Sight along(int face, const Vec3& place, const Vec3& normal, const Vec3& way) const {
    if (!(dot(way, normal) > facing_cosine)) return {};
    const double behind = 0.2 * std::min(sizes_[face], search_.surface(side_).thicknesses[face]);
    Sight sight;
    for (const auto& [facet, part] :
         search_.hits(1 - side_, place - behind * way, place + reach_ * way)) {
      const double gap = part * (reach_ + behind) - behind;
      if (gap < sight.gap) sight = {facet, place + gap * way, gap};
    }
    if (sight.facet == nullptr || -dot(way, sight.facet->normal) <= facing_cosine) return {};
    if (sight.gap < sizes_[face] || &search_.surface(0) == &search_.surface(1)) return sight;
    const std::vector<Search::Hit> own = search_.hits(side_, place, sight.place);
    const auto hides = [&](const Search::Hit& hit) { return hit.facet->face != face; };
    return std::any_of(own.begin(), own.end(), hides) ? Sight{} : sight;
  }

  const Search& search_;
  int side_;
  Vector sizes_;
  double reach_;
};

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

/// Offers each face that is not wholly covered to its neighbours that are, until none changes. The
/// offer has the mean normal of the covered patch from which it started.
template <class Offer>
void spread(const Surface& surface, std::vector<View>& views, const Offer& offer) {
  const auto is_whole = [&](int f) { return views[f].cover() == Cover::whole; };
  std::vector<int> covered;
  for (int f = 0; f < count(views); ++f) {
    if (is_whole(f)) covered.push_back(f);
  }
  if (covered.size() == views.size()) return;
  const std::vector<std::vector<int>> neighbours = neighbours_of(surface.region.faces);
  DisjointSets patches(count(views));
  for (const int f : covered) {
    for (const int other : neighbours[f]) {
      if (is_whole(other)) patches.join(f, other);
    }
  }
  std::vector<Vec3> normals(views.size());
  std::vector<std::array<int, 2>> queue;  // faces with their patches
  for (const int f : covered) {
    normals[patches.find(f)] += centre_of(surface.faces[f]).normal();
    queue.push_back({f, patches.find(f)});
  }
  for (int next = 0; next < count(queue); ++next) {
    const auto [f, patch] = queue[next];
    for (const int other : neighbours[f]) {
      if (is_whole(other)) continue;
      offer(f, other, normalized(normals[patch]));
      if (is_whole(other)) queue.push_back({other, patch});
    }
  }
}

/// At the rim of a round cavity a wall curves on until it no longer faces the other side. Beside a
/// clamp it bends back, but still runs towards that. `faces_other`, if given, tells of a place that
/// overhangs instead.
void follow_steep_walls(const Surface& surface, std::vector<View>& views,
                        const std::function<bool(const Face::Sample&)>& faces_other = {}) {
  constexpr double least_bend = 1e-3;
  constexpr double corner_cosine = 0.4;
  const auto overhangs = [&](int f) {
    const Face& face = surface.faces[f];
    if (!faces_other || !faces_other(centre_of(face))) return false;
    for (int q = 0; q < count(views[f].across); ++q) {
      if (views[f].across[q].gap == HUGE_VAL &&
          faces_other(face.at(face_rule(face.shape)[q].position)))
        return true;
    }
    return false;
  };
  spread(surface, views, [&](int from, int to, const Vec3& mean) {
    const Face::Sample here = centre_of(surface.faces[from]);
    const Face::Sample there = centre_of(surface.faces[to]);
    if (dot(normalized(here.normal()), normalized(there.normal())) < corner_cosine) return;
    const Vec3 step = normalized(there.position - here.position);
    const double bend = dot(step, normalized(here.normal()) - normalized(there.normal()));
    if (!(bend > least_bend || dot(step, mean) > facing_cosine) || overhangs(to)) return;
    CavityWall::Across across = views[from].across.front();
    across.gap = views[from].widest_gap();
    std::fill(views[to].across.begin(), views[to].across.end(), across);
  });
}

std::vector<View> views_of_side(const Search& search, int side) {
  const Surface& surface = search.surface(side);
  const Lookout lookout(search, side);
  const Vec3 sum = mean_normal(surface) - mean_normal(search.surface(1 - side));
  const Vec3 opening = norm(sum) > 1 ? normalized(sum) : Vec3{};  // none if the sides go round
  std::vector<View> views;
  for (int f = 0; f < count(surface.faces); ++f) views.push_back(lookout.view(f, opening));
  follow_steep_walls(surface, views, [&](const Face::Sample& place) {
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
  const auto opening_at = [&](int f) {
    const auto nearest =
        std::min_element(views[f].across.begin(), views[f].across.end(),
                         [](const auto& a, const auto& b) { return a.gap < b.gap; });
    return normals[f] - normals[nearest->face];
  };
  spread(surface, views, [&](int from, int to, const Vec3& /*mean*/) {
    look_across(to, opening_at(from));
    if (views[to].cover() == Cover::part) look_across(to, opening_at(to));
  });
  follow_steep_walls(surface, views);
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
    for (int side = 0; side < 2; ++side) {
      const std::vector<View> views = views_of_side(search, side);
      for (int f = 0; f < count(views); ++f) {
        std::vector<CavityWall::Across>& known = walls[side].faces[faces[side][f]].across;
        for (int q = 0; q < count(known); ++q) {
          const auto& [face, xi, gap] = views[f].across[q];
          if (gap < known[q].gap) known[q] = {faces[1 - side][face], xi, gap};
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

ShapeOpposite::ShapeOpposite(const Solid& solid, Placement placement, int contact,
                             const Interface& interface)
    : input_(solid.input()), placement_(std::move(placement)), rigid_(interface.rigid) {
  if (interface.shifts.empty()) return;
  const Sheets sheets(solid.model().contacts[contact][interface.side]);
  for (const auto& [pair, shift] : interface.shifts) {
    for (const int node : sheets.nodes[pair[0]]) shifts_[node] = shift;
  }
}

Vec3 ShapeOpposite::shifted(int node, const Vec3& place) const {
  const auto shift = shifts_.find(node);
  return shift == shifts_.end() ? place : place + shift->second;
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
        wall.faces[f].across[q].gap = gap / sizes[f];
    }
  }
  follow_steep_walls(surface, wall.faces);
  return wall;
}

}  // namespace stickslip

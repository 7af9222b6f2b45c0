#include "stickslip/contact/search/cavity.h"

#include <algorithm>

namespace stickslip {
namespace {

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

/// Looks from the faces of one side at the other.
class Lookout {
 public:
  Lookout(const Search& search, int side)
      : search_(search),
        side_(side),
        reach_(search.surface(0).extent + search.surface(1).extent +
               norm(search.surface(0).facets[0].centre - search.surface(1).facets[0].centre)) {
    const Vec3 sum = mean_normal(search.surface(side)) - mean_normal(search.surface(1 - side));
    if (norm(sum) > 1) opening_ = normalized(sum);
  }

  /// Along its own normal, that of the nearest face of the other side, or that of the whole
  /// contact. In a round cavity the first two may leave through a plane of symmetry.
  Sight look(int face, double size, const Vec3& place, const Vec3& normal) const {
    Sight sight = along(face, size, place, normal, normal);
    if (sight.facet == nullptr) sight = along(face, size, place, normal, to_nearest(place));
    if (sight.facet == nullptr) sight = along(face, size, place, normal, opening_);
    if (sight.facet == nullptr) return sight;
    // In a cavity with two like walls, this finds the mirror image.
    const Sight mirrored =
        along(face, size, place, normal, normalized(normal - sight.facet->normal));
    return mirrored.facet != nullptr ? mirrored : sight;
  }

  Vec3 to_nearest(const Vec3& place) const { return -search_.nearest(1 - side_, place).normal; }

 private:
  /// It starts a little behind the face, as sides that touch overlap in places.
  Sight along(int face, double size, const Vec3& place, const Vec3& normal, const Vec3& way) const {
    if (!(dot(way, normal) > facing_cosine)) return {};
    const double behind = 0.2 * std::min(size, search_.surface(side_).thicknesses[face]);
    Sight sight;
    for (const auto& [facet, part] :
         search_.hits(1 - side_, place - behind * way, place + reach_ * way)) {
      const double gap = part * (reach_ + behind) - behind;
      if (gap < sight.gap) sight = {facet, place + gap * way, gap};
    }
    if (sight.facet == nullptr || -dot(way, sight.facet->normal) <= facing_cosine) return {};
    if (sight.gap < size) return sight;
    const std::vector<Search::Hit> own = search_.hits(side_, place, sight.place);
    const auto hides = [&](const Search::Hit& hit) { return hit.facet->face != face; };
    return std::any_of(own.begin(), own.end(), hides) ? Sight{} : sight;
  }

  const Search& search_;
  int side_;
  double reach_;
  Vec3 opening_;  ///< zero if the sides go round
};

CavityWall::Across across_of(const Sight& sight) {
  const Facet& facet = *sight.facet;
  const Vec3 xi = facet.flat.pierce(sight.place, facet.normal, facet.flat.reference_centre());
  return {facet.face, facet.reference.at(xi).position};
}

/// At the rim of a round cavity a wall curves on until it no longer faces the other.
void follow_steep_walls(const Surface& surface, const Lookout& lookout,
                        std::vector<CavityWall::View>& views) {
  using Cover = CavityWall::Cover;
  constexpr double least_bend = 1e-3;
  const auto centre_of = [&](int f) {
    return surface.faces[f].at(surface.faces[f].reference_centre());
  };
  std::vector<int> queue;
  for (int f = 0; f < count(views); ++f) {
    if (views[f].cover == Cover::whole) queue.push_back(f);
  }
  const std::vector<std::vector<int>> neighbours = surface.neighbours();
  for (int next = 0; next < count(queue); ++next) {
    const int f = queue[next];
    for (const int g : neighbours[f]) {
      if (views[g].cover == Cover::whole) continue;
      const Face::Sample here = centre_of(f);
      const Face::Sample there = centre_of(g);
      const Vec3 normal = normalized(there.normal());
      const double bend =
          dot(normalized(there.position - here.position), normalized(here.normal()) - normal);
      if (bend < least_bend || dot(normal, lookout.to_nearest(there.position)) > facing_cosine)
        continue;
      views[g] = views[f];
      views[g].across.assign(face_rule(surface.faces[g].shape).size(), views[f].across.front());
      queue.push_back(g);
    }
  }
}

}  // namespace

CavityWall::CavityWall(const Search& search, int side) : faces(search.surface(side).faces.size()) {
  const Surface& surface = search.surface(side);
  const Lookout lookout(search, side);
  const Vector sizes = surface.face_sizes();
  for (int f = 0; f < count(faces); ++f) {
    View& view = faces[f];
    const std::vector<QuadraturePoint>& rule = face_rule(surface.faces[f].shape);
    for (const QuadraturePoint& point : rule) {
      const Face::Sample sample = surface.faces[f].at(point.position);
      const Sight sight = lookout.look(f, sizes[f], sample.position, normalized(sample.normal()));
      if (sight.facet == nullptr) continue;
      view.gap = std::max(view.gap, sight.gap / sizes[f]);
      view.across.push_back(across_of(sight));
      view.cover = view.across.size() < rule.size() ? Cover::part : Cover::whole;
    }
  }
  follow_steep_walls(surface, lookout, faces);
}

}  // namespace stickslip

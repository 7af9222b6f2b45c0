#pragma once

#include <algorithm>

#include "stickslip/contact/search/cavity.h"
#include "stickslip/contact/search/search.h"

namespace stickslip {

/// Looks from the faces of one side at the other, which may be the same surface.
class Lookout {
 public:
  using View = CavityWall::View;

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
      made.across.push_back(
          across_of(face, look(face, sample.position, normalized(sample.normal()), opening)));
    }
    return made;
  }

  /// A steep wall that is wet has the faces below it wet too, though they barely see it.
  void add_grazing_sights(const std::vector<View>& opposite, std::vector<View>& views) const {
    for (int f = 0; f < count(views); ++f) {
      const Face& own = search_.surface(side_).faces[f];
      for (int q = 0; q < count(views[f].across); ++q) {
        if (views[f].across[q].gap < HUGE_VAL) continue;
        const Face::Sample sample = own.at(face_rule(own.shape)[q].position);
        const Vec3 normal = normalized(sample.normal());
        const Sight sight = along(f, sample.position, normal, normal, 0);
        if (sight.facet != nullptr &&
            opposite[sight.facet->face].cover() == CavityWall::Cover::whole)
          views[f].across[q] = across_of(f, sight);
      }
    }
  }

  Vec3 to_nearest(const Vec3& place) const { return -search_.nearest(1 - side_, place).normal; }

 private:
  struct Sight {
    const Facet* facet = nullptr;
    Vec3 place;
    double gap = HUGE_VAL;
    Vec3 way{};
  };

  CavityWall::Across across_of(int face, const Sight& sight) const {
    const auto& [facet, place, gap, way] = sight;
    if (facet == nullptr) return {};
    const Vec3 xi = facet->flat.pierce(place, facet->normal, facet->flat.reference_centre());
    return {facet->face, facet->reference.at(xi).position, gap / sizes_[face], place, way};
  }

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
  Sight along(int face, const Vec3& place, const Vec3& normal, const Vec3& way,
              double least_cosine = facing_cosine) const {
    if (!(dot(way, normal) > facing_cosine)) return {};
    const double behind = 0.2 * std::min(sizes_[face], search_.surface(side_).thicknesses[face]);
    Sight sight;
    for (const auto& [facet, part] :
         search_.hits(1 - side_, place - behind * way, place + reach_ * way)) {
      const double gap = part * (reach_ + behind) - behind;
      if (gap < sight.gap) sight = {facet, place + gap * way, gap, way};
    }
    if (sight.facet == nullptr || -dot(way, sight.facet->normal) <= least_cosine) return {};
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

}  // namespace stickslip

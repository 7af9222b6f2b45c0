#pragma once

#include "stickslip/contact/geometry/clip.h"
#include "stickslip/contact/search/facet_tree.h"

namespace stickslip {

/// Faces can touch if their normals oppose each other to within this cosine's angle (75 degrees).
constexpr double facing_cosine = 0.25;
/// The flanks of a sharp tip can touch up to this one's (88 degrees).
constexpr double grazing_cosine = 0.03;

/// A jump of the gap by more than this part of a facet's size is a step in the mortar surface.
constexpr double least_step = 0.23;
/// Less of a facet is covered only because two edges that coincide are meshed differently.
constexpr double sliver_cover = 0.02;

struct Pair {
  const Facet* nonmortar;
  const Facet* mortar;
  Overlap overlap;
};

/// Of the pairs of one face, those on the nearest stretch of the mortar surface. Where that has a
/// step, a mean over both levels would be the gap of neither.
std::vector<Pair> nearest_layer(std::vector<Pair> pairs);

/// The gap of a pair along its non-mortar facet's normal, at a place given like its overlap's
/// corners.
double gap_of(const Pair& pair, const Vec3& offset);

/// How two surfaces compare where they are closest.
struct Encounter {
  double distance = 0;
  double log_size_ratio = 0;                ///< of the first one's facets to the second one's
  std::array<std::vector<int>, 2> faces{};  ///< of each side, once for each facet that is close
};

/// Finds the facets of two surfaces that face each other, with an R-tree for each.
class Search {
 public:
  Search(const Surface& first, const Surface& second);
  Search(MovingSurface& first, MovingSurface& second);

  const Surface& surface(int side) const { return *surfaces_[side]; }
  /// Not for moving surfaces.
  Encounter encounter() const;
  struct Opposite {
    const Facet* facet = nullptr;
    double gap = HUGE_VAL;
  };
  /// The nearest facet of the other side that faces this one, if one of the nearest few does.
  Opposite opposite(int side, const Facet& facet) const;
  /// By the boxes round the facets.
  const Facet& nearest(int side, const Vec3& point) const;
  /// Those of so many nearest facets, among the faces that are admitted; ascending.
  std::vector<int> nearest_faces(int side, const Vec3& point, int facets,
                                 const std::function<bool(int face)>& admits) const;
  /// The nearest facet of a side on which a point projects from above, or from just below.
  const Facet* facet_below(int side, const Vec3& point) const;

  /// The facets that a facet of one side sees along its normal, up to a gap of `reach` plus
  /// `cells` times their size. What lies behind another face, or right through a body, is not seen.
  /// Nor is a facet that `admits`, if given, turns down at its gap.
  using Filter = std::function<bool(const Facet& mortar, double gap)>;
  std::vector<Pair> pairs(int side, const Facet& nonmortar, double reach, double cells,
                          const Filter& admits = {}) const;

  struct Hit {
    const Facet* facet;
    double along;  ///< from 0 to 1
  };
  /// Where the way between two points enters a side from without.
  std::vector<Hit> hits(int side, const Vec3& from, const Vec3& to) const;

 private:
  bool is_hidden(int side, const Pair& pair, double gap) const;

  void measure();

  std::array<const Surface*, 2> surfaces_;
  std::array<FacetTree, 2> trees_;
  double span_ = 0;                   ///< no two places on them are further apart
  std::array<double, 2> thickest_{};  ///< of the bodies behind each
};

}  // namespace stickslip

#pragma once

#include "stickslip/contact/mortar/moments.h"
#include "stickslip/contact/pairing.h"
#include "stickslip/contact/pairing/sliding_points.h"

namespace stickslip {

/// What a facet of a sliding contact sees of the other side.
struct FacetView {
  int facet;
  FacetMoments moments;
  Vec3 old_normal;  ///< of the mortar side, times the cover
  double facing;    ///< the same for the cosine between the sides
  /// It counts only for the points that see nothing near, so that no gap is a mean of both.
  bool is_far = false;
};

/// What a point carries at an iterate.
struct Bearing {
  bool wants_slopes;  ///< of its overlaps
  bool is_wet;        ///< it has a force even if the other side is far
};

/// Searches, clips and integrates for the facets of this rank's points. `nonmortar` is where the
/// trial has it. The two lists are by point. Collective.
std::vector<FacetView> facet_views(const SlidingPoints& sliding, const std::vector<bool>& is_mine,
                                   const std::vector<Bearing>& bearings, const PairingTrial& trial,
                                   MovingSurface& nonmortar, const Search* search,
                                   const Dents& dents);

}  // namespace stickslip

#pragma once

#include "stickslip/contact/search/search.h"

namespace stickslip {

/// What the faces of one side of an open contact have before them. Unlike the mortar integrals, it
/// is the same whichever side has the points, and needs the sides to be nowhere near parallel.
struct CavityWall {
  CavityWall(const Search& search, int side);

  /// A place on a face of the other side.
  struct Across {
    int face = -1;
    Vec3 xi;
  };
  enum class Cover { none, part, whole };
  struct View {
    Cover cover = Cover::none;
    double gap = 0;              ///< the widest, in the face's sizes
    std::vector<Across> across;  ///< by point of `face_rule`, if the cover is whole
  };
  std::vector<View> faces;
};

}  // namespace stickslip

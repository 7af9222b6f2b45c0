#pragma once

#include "dual_vector.h"
#include "stickslip/contact/surface.h"

namespace stickslip {

/// Variable 3 c + d is coordinate d of corner c of the own facet. The opposite one's follow at 12.
constexpr int corner_variables = 24;

/// Integrals over the overlap of two facets, each with the function of one of the own corners.
template <int n>
struct OverlapSums {
  struct Corner {
    Dual<n> area;
    PerFaceNode<Dual<n>> own;  ///< times the shape functions of the two faces
    PerFaceNode<Dual<n>> opposite;
  };
  std::array<Corner, 4> corners;
  Dual<n> coverage;      ///< the part of the own facet
  DualVector<n> normal;  ///< of the opposite one
};
using MovingOverlap = OverlapSums<corner_variables>;

/// How much two faces count, by the cosine between the one's normal and the other's reverse. It
/// fades out towards the limit, so that a face which turns away takes no force with it at once.
template <int n>
Dual<n> facing_weight(const Dual<n>& cosine) {
  return smooth_step(cosine, 0.25, 0.45);
}

/// A facet's centre and normal, with their derivatives by its corners.
std::array<DualVector<corner_variables>, 2> moving_plane(const Facet& facet);

/// Seen along the own facet's normal. Without `with_slopes` the derivatives are left at zero.
MovingOverlap integrate_moving(const Surface& own, const Facet& facet, const Surface& opposite,
                               const Facet& other, const Section& section, bool with_slopes);

/// The same over a whole facet, with nothing opposite.
MovingOverlap integrate_moving(const Surface& own, const Facet& facet, const Section& section,
                               bool with_slopes);

}  // namespace stickslip

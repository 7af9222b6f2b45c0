#pragma once

#include <memory>

#include "stickslip/contact/search/moving_surface.h"

namespace stickslip {

/// An R-tree over the boxes round a surface's facets, or round their clusters. It lists facets by
/// their numbers, so that sums depend on neither the tree nor the ranks.
class FacetTree {
 public:
  explicit FacetTree(const Surface& surface);
  /// A query forms the clusters that it meets.
  explicit FacetTree(MovingSurface& surface);

  using Facets = std::vector<const Facet*>;
  /// Those that `corners` may meet as they move from `from` to `to`, and that are wanted. One box
  /// round a long slanted way would hold most of the surface, so the way is halved down to about
  /// `piece`.
  Facets along(Span<Vec3> corners, const Vec3& from, const Vec3& to, double piece,
               const std::function<bool(const Facet&)>& is_wanted) const;
  /// So many of those whose faces are admitted, by the distances to their boxes.
  Facets nearest(const Vec3& point, int wanted,
                 const std::function<bool(int face)>& admits = {}) const;

  const BoundingBox& bounds() const { return bounds_; }

 private:
  void plant(const std::vector<BoundingBox>& boxes);

  struct Tree;
  std::shared_ptr<const Tree> tree_;
  std::function<Span<Facet>(int leaf)> facets_of_;
  BoundingBox bounds_;
};

}  // namespace stickslip

#pragma once

#include "stickslip/contact/geometry/surface.h"
#include "stickslip/fem/smooth_normals.h"
#include "stickslip/fem/solid.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {

/// A side of a contact, cut into clusters of a few faces that lie together as meshed.
struct Clusters {
  Clusters(const Model& model, const Region& region);

  std::vector<std::vector<int>> faces;  ///< by cluster, ascending
  std::vector<int> of_face;
  std::vector<int> first_facets{0};  ///< by face, and then the number of all
  NodeStars stars;
};

/// A side of a sliding contact at one iterate. Each rank bounds a run of its clusters, and the
/// ranks exchange those boxes. A rank forms the normals and facets only of the clusters that it
/// asks for.
class MovingSurface {
 public:
  /// `solid` has its nodes where they are now. Collective.
  MovingSurface(const Solid& solid, const Region& region, const Clusters& clusters);

  /// It has no area or extent, and its facets are in the order in which they were formed.
  const Surface& surface() const { return surface_; }
  const std::vector<BoundingBox>& boxes() const { return boxes_; }

  // What these form stays where it is.
  Span<Facet> cluster(int index);
  const Facet& facet(int number);
  const Vec3& normal(int face, int node);

 private:
  const Clusters& clusters_;
  Surface surface_;
  std::vector<BoundingBox> boxes_;
  std::vector<bool> has_normals_;           ///< by star
  std::vector<std::array<int, 2>> ranges_;  ///< by cluster: its first facet, and how many so far
};

}  // namespace stickslip

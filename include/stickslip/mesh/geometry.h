#pragma once

#include <limits>

#include "stickslip/mesh/mesh.h"

namespace stickslip {

struct BoundingBox {
  static constexpr double far = std::numeric_limits<double>::infinity();
  Vec3 low{far, far, far};
  Vec3 high{-far, -far, -far};

  void add(const Vec3& point);
  Vec3 centre() const { return 0.5 * (low + high); }
  double diagonal() const { return norm(high - low); }
  int longest_axis() const {
    const Vec3 size = high - low;
    return size[0] >= std::max(size[1], size[2]) ? 0 : size[1] >= size[2] ? 1 : 2;
  }
};

BoundingBox bounding_box(const std::vector<Vec3>& points);
BoundingBox bounding_box(const std::vector<Vec3>& points, Span<int> nodes);
Vec3 mean_position(const std::vector<Vec3>& points, Span<int> nodes);

/// The length, area or volume of an element.
double element_measure(const std::vector<Vec3>& points, Shape shape, Span<int> nodes);

/// The integral of the unit normal over a face, or over an edge in the xy plane.
Vec3 area_vector(const std::vector<Vec3>& points, Shape shape, Span<int> nodes);

/// `(1, 2.5)`, for messages.
std::string point_text(const Vec3& point, int dimension);

/// `cell 12 at (1, 2.5)`, for messages.
std::string cell_text(const Mesh& mesh, int cell);

}  // namespace stickslip

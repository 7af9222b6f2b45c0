#pragma once

#include <string>
#include <vector>

#include "stickslip/core/comm.h"
#include "stickslip/core/dense.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip::report {

/// A picture with a depth buffer, into which each rank draws its own faces. Its size on the page
/// does not grow with the mesh.
class Raster {
 public:
  static constexpr int most_colours = 16;

  /// The rows of `view` point right, up and at the viewer. The box is in those axes.
  Raster(const Mat3& view, const BoundingBox& box);

  struct Vertex {
    Vec3 position;
    double colour;  ///< its whole part counts, after interpolation
  };
  /// Unless it looks away. What `is_on_top` hides what lies at the same depth.
  void add_polygon(const std::vector<Vertex>& outline, bool is_on_top = false);
  void add_line(const Vec3& from, const Vec3& to, int colour);

  int height() const { return height_; }
  /// A ring round a place.
  std::string mark(const Vec3& position) const;
  /// Of all ranks. Collective.
  std::string svg(const Comm& comm, const std::vector<std::string>& colours) const;

 private:
  Vec3 pixel(const Vec3& position) const;
  void add_triangle(const std::array<Vec3, 3>& corners, const Vec3& colours, int shade);
  void put(int x, int y, double depth, int code);

  Mat3 view_;
  Vec3 centre_;
  double scale_;
  int height_;
  Vector
      pixels_;  ///< the depth in the upper digits, and the shade and the colour in the lower ones
};

}  // namespace stickslip::report

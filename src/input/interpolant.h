#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "interval.h"
#include "stickslip/core/errors.h"
#include "stickslip/core/small.h"

namespace stickslip::input {

using Box = std::array<Interval, 3>;

/// One point of a table. The coordinates that the table lacks are zero.
struct Row {
  Vec3 at;
  double value = 0;
  int line = 0;
};

struct Rows {
  int coordinates = 0;
  std::vector<Row> rows;  ///< in the order given
  Origin origin;
  std::string headings{};  ///< by column, the x, y, z or t that its name says, or else a blank

  Origin origin_of(const Row& row) const { return {origin.file, row.line, origin.subject}; }
};

/// A function that is linear between its points, and level beyond them.
class Interpolant {
 public:
  struct Bounds {
    Interval value;
    std::array<Interval, 3> slopes{};
    bool jumps = false;  ///< it may, so that the slopes say nothing
    /// For each coordinate, a value near the middle of the box at which the slope changes.
    std::array<std::optional<double>, 3> corners{};
  };

  virtual ~Interpolant() = default;
  virtual double operator()(const Vec3& at) const = 0;
  virtual Bounds bounds(const Box& box) const = 0;
};

/// Multilinear interpolation. Null unless the rows fill a grid, as those of one coordinate do.
std::unique_ptr<Interpolant> grid_interpolant(const Rows& table);

/// For rows that fill no grid. They may lie on a line or in a plane.
std::unique_ptr<Interpolant> scattered_interpolant(const Rows& table);

/// Linear interpolation on the Delaunay triangulation of distinct points of about unit extent,
/// which span their two or three coordinates. Outside, it has the value at the nearest point of
/// their hull.
std::unique_ptr<Interpolant> delaunay_interpolant(Rows table);

}  // namespace stickslip::input

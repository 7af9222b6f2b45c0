// Brings scattered rows into a frame of unit size that has just the directions which they span.
#include <fmt/format.h>

#include <algorithm>

#include "case_limits.h"
#include "interpolant.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

/// Relative to the largest, an extent below this is rounding.
constexpr double rounding = 1e-12;
/// Coordinates whose extents differ more have different units, as a length and a time do.
constexpr double widest_ratio = 1e4;
/// Thinner points lie in a plane or on a line, to the six digits with which they may be written.
constexpr double least_thickness = 1e-5;

struct Frame {
  Vec3 origin;
  Mat3 axes;  ///< by rows; zero beyond the dimension
  int dimension = 0;

  Vec3 operator()(const Vec3& at) const { return axes * (at - origin); }
};

Frame frame_of(const Rows& table) {
  Box box{table.rows[0].at[0], table.rows[0].at[1], table.rows[0].at[2]};
  for (const Row& row : table.rows) {
    for (int d = 0; d < 3; ++d) box[d] = hull(box[d], row.at[d]);
  }
  const double largest = std::max({box[0].width(), box[1].width(), box[2].width()});
  Frame aligned{table.rows[0].at, {}};
  for (int d = 0; d < 3; ++d) {
    const double extent = box[d].width();
    if (extent > rounding * std::max(largest, magnitude(box[d]).high))
      aligned.axes[aligned.dimension++][d] =
          1 / (extent * widest_ratio < largest ? extent : largest);
  }
  // Gram and Schmidt's method, on the point that is farthest from the directions so far.
  Frame spanned{aligned.origin, {}};
  while (spanned.dimension < aligned.dimension) {
    Vec3 farthest;
    for (const Row& row : table.rows) {
      const Vec3 point = aligned(row.at);
      const Vec3 rest = point - (spanned.axes * point) * spanned.axes;
      if (dot(rest, rest) > dot(farthest, farthest)) farthest = rest;
    }
    if (norm(farthest) < least_thickness) {
      spanned.axes = spanned.axes * aligned.axes;
      return spanned;
    }
    spanned.axes[spanned.dimension++] = normalized(farthest);
  }
  return aligned;
}

class Framed final : public Interpolant {
 public:
  Framed(const Frame& frame, std::unique_ptr<Interpolant> inner)
      : frame_(frame), inner_(std::move(inner)) {}

  double operator()(const Vec3& at) const override { return (*inner_)(frame_(at)); }

  Bounds bounds(const Box& box) const override {
    Box framed;
    for (int i = 0; i < 3; ++i) {
      for (int d = 0; d < 3; ++d)
        framed[i] = framed[i] + frame_.axes[i][d] * (box[d] - frame_.origin[d]);
    }
    const Bounds inner = inner_->bounds(framed);
    Bounds result{inner.value, {}, inner.jumps};
    for (int i = 0; i < 3; ++i) {
      for (int d = 0; d < 3; ++d)
        result.slopes[d] = result.slopes[d] + frame_.axes[i][d] * inner.slopes[i];
    }
    return result;
  }

 private:
  Frame frame_;
  std::unique_ptr<Interpolant> inner_;
};

/// Sorts the rows, and keeps one of those that say the same.
void merge_repeats(Rows& table) {
  std::vector<Row>& rows = table.rows;
  std::stable_sort(rows.begin(), rows.end(),
                   [](const Row& a, const Row& b) { return a.at.entries < b.at.entries; });
  const auto is_repeat = [&](const Row& a, const Row& b) {
    if (a.at.entries != b.at.entries) return false;
    if (a.value == b.value) return true;
    throw InputError(table.origin_of(b),
                     fmt::format("the point of line {} is given a value again. Only a table on a "
                                 "full grid can have a jump: remove one of the two rows.",
                                 a.line));
  };
  rows.erase(std::unique(rows.begin(), rows.end(), is_repeat), rows.end());
}

}  // namespace

std::unique_ptr<Interpolant> scattered_interpolant(const Rows& table) {
  if (count(table.rows) > limits::scattered_rows)
    throw InputError(table.origin,
                     fmt::format("its {} rows fill no grid, and are more than the limit of {} "
                                 "scattered ones. Thin them out, or fill the grid.",
                                 table.rows.size(), limits::scattered_rows));
  // Sorted first, so that the frame and the triangles do not depend on the order of the rows.
  Rows framed = table;
  merge_repeats(framed);
  const Frame frame = frame_of(framed);
  for (Row& row : framed.rows) row.at = frame(row.at);
  framed.coordinates = std::max(frame.dimension, 1);
  merge_repeats(framed);
  std::unique_ptr<Interpolant> inner = grid_interpolant(framed);
  return std::make_unique<Framed>(
      frame, inner ? std::move(inner) : delaunay_interpolant(std::move(framed)));
}

}  // namespace stickslip::input

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <algorithm>
#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

#include "delaunay.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

namespace geometry = boost::geometry;
using TreePoint = geometry::model::point<double, 3, geometry::cs::cartesian>;
using TreeBox = geometry::model::box<TreePoint>;
using Leaf = std::pair<TreeBox, int>;
using Tree = geometry::index::rtree<Leaf, geometry::index::quadratic<16>>;
using Weights = std::array<double, 4>;

/// In barycentric coordinates, and in lengths: a point no farther outside a simplex lies in it.
constexpr double rounding = 1e-12;
/// A simplex has no volume if the sine of its spread is smaller.
constexpr double least_spread = 1e-10;
/// A box over more cells gets the bounds of the whole table, so that the cost stays the same.
constexpr int most_cells_to_bound = 256;

int size_of(const Simplex& simplex) {
  return static_cast<int>(std::find(simplex.begin(), simplex.end(), -1) - simplex.begin());
}

Simplex without(Simplex simplex, int corner) {
  for (int i = corner; i < 3; ++i) simplex[i] = simplex[i + 1];
  simplex[3] = -1;
  return simplex;
}

TreeBox tree_box(const Box& box, double margin) {
  return {{box[0].low - margin, box[1].low - margin, box[2].low - margin},
          {box[0].high + margin, box[1].high + margin, box[2].high + margin}};
}

Box box_at(const Vec3& point) {
  return {point[0], point[1], point[2]};
}

/// Barycentric coordinates in a simplex of any dimension, of a point's projection on it.
struct Barycentric {
  Vec3 origin;
  Mat3 gradients;  ///< of the weights of corners 1 to 3

  Weights operator()(const Vec3& at) const {
    const Vec3 w = gradients * (at - origin);
    return {1 - w[0] - w[1] - w[2], w[0], w[1], w[2]};
  }
};

/// The point of the triangulation that is nearest to another.
struct Nearest {
  double distance = HUGE_VAL;
  double value = 0;
  Simplex on{};  ///< the cell, face, edge or corner that it lies in
};

class Delaunay final : public Interpolant {
 public:
  Delaunay(Triangulation triangulation, Rows table)
      : rows_(std::move(table.rows)),
        dimension_(table.coordinates),
        cells_(std::move(triangulation.cells)),
        hull_(std::move(triangulation.hull)),
        cell_tree_(tree_of(cells_)),
        hull_tree_(tree_of(hull_)),
        range_(rows_[0].value) {
    for (const Row& row : rows_) range_ = hull(range_, row.value);
    for (const Simplex& face : hull_)
      steepest_on_hull_ = std::max(steepest_on_hull_, steepest(face));
  }

  double operator()(const Vec3& at) const override { return nearest(at).value; }

  Bounds bounds(const Box& box) const override {
    std::vector<Vec3> corners{{box[0].low, box[1].low, box[2].low}};
    for (int d = 0; d < dimension_; ++d) {
      if (!box[d].is_bounded()) return {range_, {}, true};
      for (int i = count(corners) - 1; i >= 0 && !box[d].is_point(); --i) {
        corners.push_back(corners[i]);
        corners.back()[d] = box[d].high;
      }
    }
    const Nearest first = nearest(corners[0]);
    bool is_linear = true;
    bool leaves_hull = false;
    for (const Vec3& corner : corners) {
      const Nearest other = nearest(corner);
      is_linear = is_linear && other.on == first.on;
      leaves_hull = leaves_hull || other.distance > rounding;
    }
    // The points that are nearest to one cell, face, edge or corner form a convex set.
    std::vector<Vec3> gradients;
    if (is_linear) {
      gradients.push_back(gradient(first.on));
    } else if (!add_gradients(box, corners, gradients)) {
      return {range_, {}, true};
    }
    Bounds result{first.value};
    for (int d = 0; d < dimension_; ++d) {
      Interval& slope = result.slopes[d];
      slope = gradients.empty() || (leaves_hull && !is_linear)
                  ? Interval(-steepest_on_hull_, steepest_on_hull_)
                  : Interval(gradients[0][d]);
      for (const Vec3& other : gradients) slope = hull(slope, other[d]);
      result.value = result.value + slope * Interval(0, box[d].width());
    }
    result.value = intersection(result.value, range_);
    return result;
  }

 private:
  Tree tree_of(const std::vector<Simplex>& simplices) const {
    std::vector<Leaf> leaves;
    leaves.reserve(simplices.size());
    for (const Simplex& simplex : simplices) {
      Box box = box_at(rows_[simplex[0]].at);
      for (int i = 1; i < size_of(simplex); ++i) {
        for (int d = 0; d < 3; ++d) box[d] = hull(box[d], rows_[simplex[i]].at[d]);
      }
      leaves.emplace_back(tree_box(box, rounding), count(leaves));
    }
    return Tree(leaves);
  }

  static std::vector<Leaf> leaves_in(const Tree& tree, const TreeBox& box) {
    std::vector<Leaf> leaves;
    tree.query(geometry::index::intersects(box), std::back_inserter(leaves));
    return leaves;
  }

  /// None if the simplex is flat.
  std::optional<Barycentric> barycentric(const Simplex& simplex) const {
    const int edges = size_of(simplex) - 1;
    Barycentric result{rows_[simplex[0]].at, {}};
    if (edges == 0) return result;
    Mat3 spans;
    for (int i = 0; i < edges; ++i) spans[i] = rows_[simplex[i + 1]].at - result.origin;
    if (edges == 1) spans[1] = frame_from(normalized(spans[0]))[1];
    const double right_area = norm(spans[0]) * norm(spans[1]);
    if (edges < 3) spans[2] = cross(spans[0], spans[1]) / right_area;
    if (edges < 3 ? norm(spans[2]) <= least_spread
                  : std::abs(determinant(spans)) <= least_spread * right_area * norm(spans[2]))
      return std::nullopt;
    const Mat3 duals = transpose(inverse(spans));
    for (int i = 0; i < edges; ++i) result.gradients[i] = duals[i];
    return result;
  }

  Vec3 gradient(const Simplex& simplex) const {
    Vec3 rises;
    for (int i = 1; i < size_of(simplex); ++i)
      rises[i - 1] = rows_[simplex[i]].value - rows_[simplex[0]].value;
    return rises * barycentric(simplex).value_or(Barycentric{}).gradients;
  }

  double steepest(const Simplex& face) const {
    double slope = norm(gradient(face));
    for (int i = 0; size_of(face) == 3 && i < 3; ++i)
      slope = std::max(slope, norm(gradient(without(face, i))));
    return slope;
  }

  /// Those of the cells that may overlap a box. False if they are too many.
  bool add_gradients(const Box& box, const std::vector<Vec3>& corners,
                     std::vector<Vec3>& gradients) const {
    int seen = 0;
    for (auto leaf = cell_tree_.qbegin(geometry::index::intersects(tree_box(box, 0)));
         leaf != cell_tree_.qend(); ++leaf) {
      const Simplex& cell = cells_[leaf->second];
      const std::optional<Barycentric> weights_at = barycentric(cell);
      if (!weights_at) continue;
      Weights most = (*weights_at)(corners[0]);
      for (const Vec3& corner : corners) {
        const Weights weights = (*weights_at)(corner);
        for (int i = 0; i < 4; ++i) most[i] = std::max(most[i], weights[i]);
      }
      if (*std::min_element(most.begin(), most.end()) < -rounding) continue;
      gradients.push_back(gradient(cell));
      if (++seen > most_cells_to_bound) return false;
    }
    return true;
  }

  /// Takes the simplex if the point's projection lies in it. With `or_sides`, tries those
  /// otherwise.
  void approach(const Vec3& at, const Simplex& simplex, bool or_sides, Nearest& best) const {
    const int corners = size_of(simplex);
    const std::optional<Barycentric> weights_at = barycentric(simplex);
    const Weights weights = weights_at ? (*weights_at)(at) : Weights{-1, -1, -1, -1};
    if (*std::min_element(weights.begin(), weights.end()) < -rounding) {
      for (int i = 0; or_sides && i < corners; ++i) {
        if (weights[i] < 0) approach(at, without(simplex, i), true, best);
      }
      return;
    }
    const Row& first = rows_[simplex[0]];
    Vec3 point = first.at;
    double value = first.value;
    for (int i = 1; i < corners; ++i) {
      point += weights[i] * (rows_[simplex[i]].at - first.at);
      value += weights[i] * (rows_[simplex[i]].value - first.value);
    }
    const double distance = corners > dimension_ ? 0 : norm(at - point);
    if (distance < best.distance) best = {distance, value, simplex};
  }

  Nearest nearest(const Vec3& at) const {
    Nearest best;
    if (!std::isfinite(norm(at))) return {HUGE_VAL, NAN};
    const std::vector<Leaf> around = leaves_in(cell_tree_, tree_box(box_at(at), 0));
    for (const Leaf& leaf : around) {
      approach(at, cells_[leaf.second], false, best);
      if (best.distance == 0) return best;
    }
    // It lies outside, or by rounding between the cells.
    for (const Leaf& leaf : around) approach(at, cells_[leaf.second], true, best);
    std::vector<Leaf> close;
    hull_tree_.query(geometry::index::nearest(TreePoint(at[0], at[1], at[2]), 1),
                     std::back_inserter(close));
    approach(at, hull_[close.front().second], true, best);
    for (const Leaf& leaf : leaves_in(hull_tree_, tree_box(box_at(at), best.distance)))
      approach(at, hull_[leaf.second], true, best);
    return best;
  }

  std::vector<Row> rows_;
  int dimension_;
  std::vector<Simplex> cells_;
  std::vector<Simplex> hull_;
  Tree cell_tree_;
  Tree hull_tree_;
  Interval range_;
  double steepest_on_hull_ = 0;
};

}  // namespace

std::unique_ptr<Interpolant> delaunay_interpolant(Rows table) {
  Triangulation triangulation = triangulate(table);
  return std::make_unique<Delaunay>(std::move(triangulation), std::move(table));
}

}  // namespace stickslip::input

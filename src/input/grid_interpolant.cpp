#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "interpolant.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

using Index = std::array<int, 3>;
using Axes = std::array<std::vector<double>, 3>;

/// A box over more cells gets the bounds of the whole table, so that the cost stays the same.
constexpr double most_cells_to_bound = 64;

/// A coordinate that passes a point by no more than this has only reached it.
double rounding_of(double x) {
  return std::isfinite(x) ? 4 * std::numeric_limits<double>::epsilon() * std::abs(x) : 0;
}

std::size_t node_of(const Axes& axes, const Index& index) {
  return index[0] + axes[0].size() * (index[1] + axes[1].size() * index[2]);
}

Index index_of(const Axes& axes, std::size_t node) {
  Index index{};
  for (int d = 0; d < 3; ++d) {
    index[d] = static_cast<int>(node % axes[d].size());
    node /= axes[d].size();
  }
  return index;
}

/// Along an axis, cell c lies between points c - 1 and c, and includes the latter. The first and
/// the last reach to infinity. A coordinate of a jump is there twice, with a cell of no width
/// between.
class Grid final : public Interpolant {
 public:
  Grid(int coordinates, Axes axes, std::vector<double> values)
      : coordinates_(coordinates), axes_(std::move(axes)), values_(std::move(values)) {
    const auto [low, high] = std::minmax_element(values_.begin(), values_.end());
    range_ = {*low, *high};
  }

  double operator()(const Vec3& at) const override {
    Index cell{};
    for (int d = 0; d < coordinates_; ++d) cell[d] = cell_of(d, at[d]);
    return value_in(cell, at, coordinates_ - 1, {});
  }

  Bounds bounds(const Box& box) const override {
    Bounds result{range_};
    Index first{};
    Index last{};
    double cells = 1;
    for (int d = 0; d < coordinates_; ++d) {
      first[d] = cell_of(d, box[d].low);
      last[d] = cell_of(d, box[d].high);
      if (first[d] < last[d] && !is_jump(d, first[d] + 1) &&
          box[d].low + rounding_of(box[d].low) >= axes_[d][first[d]])
        ++first[d];
      if (first[d] < last[d]) result.corners[d] = axes_[d][(first[d] + last[d] - 1) / 2];
      cells *= last[d] - first[d] + 1;
    }
    result.jumps = cells > most_cells_to_bound;
    if (result.jumps) return result;
    const Interval nothing(HUGE_VAL, -HUGE_VAL);
    result.value = nothing;
    result.slopes.fill(nothing);
    for (Index cell = first; cell[2] <= last[2]; ++cell[2]) {
      for (cell[1] = first[1]; cell[1] <= last[1]; ++cell[1]) {
        for (cell[0] = first[0]; cell[0] <= last[0]; ++cell[0]) add_cell(cell, box, result);
      }
    }
    for (Interval& slope : result.slopes) {
      if (slope.low > slope.high) slope = 0;
    }
    return result;
  }

 private:
  int cell_of(int d, double x) const {
    const std::vector<double>& axis = axes_[d];
    return static_cast<int>(std::lower_bound(axis.begin(), axis.end(), x - rounding_of(x)) -
                            axis.begin());
  }

  bool is_jump(int d, int cell) const {
    return cell > 0 && cell < count(axes_[d]) && axes_[d][cell - 1] == axes_[d][cell];
  }

  /// Interpolates along the axes up to `d`. `node` has the indices along the others.
  double value_in(const Index& cell, const Vec3& at, int d, Index node) const {
    if (d < 0) return values_[node_of(axes_, node)];
    const std::vector<double>& axis = axes_[d];
    node[d] = std::min(cell[d], count(axis) - 1);
    const double upper = value_in(cell, at, d - 1, node);
    if (cell[d] == 0 || at[d] >= axis[node[d]] || cell[d] == count(axis)) return upper;
    const double from = axis[--node[d]];
    const double lower = value_in(cell, at, d - 1, node);
    if (at[d] <= from) return lower;
    return lower + (at[d] - from) / (axis[cell[d]] - from) * (upper - lower);
  }

  /// A multilinear function and its slopes have their extremes at the corners of a box.
  void add_cell(const Index& cell, const Box& box, Bounds& result) const {
    Box part;
    for (int d = 0; d < coordinates_; ++d) {
      result.jumps = result.jumps || is_jump(d, cell[d]);
      part[d] = box[d];
      if (cell[d] > 0) part[d].low = std::max(part[d].low, axes_[d][cell[d] - 1]);
      if (cell[d] < count(axes_[d])) part[d].high = std::min(part[d].high, axes_[d][cell[d]]);
    }
    std::array<double, 8> values{};
    for (int corner = 0; corner < 1 << coordinates_; ++corner) {
      Vec3 at;
      for (int d = 0; d < coordinates_; ++d)
        at[d] = (corner >> d & 1) != 0 ? part[d].high : part[d].low;
      values[corner] = value_in(cell, at, coordinates_ - 1, {});
      result.value = hull(result.value, values[corner]);
      for (int d = 0; d < coordinates_; ++d) {
        if ((corner >> d & 1) == 0 || part[d].high <= part[d].low) continue;
        const double rise = values[corner] - values[corner - (1 << d)];
        result.slopes[d] = hull(result.slopes[d], rise / part[d].width());
      }
    }
  }

  int coordinates_;
  Axes axes_;
  std::vector<double> values_;
  Interval range_;
};

/// Puts rows on the nodes of a grid, and finds its jumps.
class Filling {
 public:
  Filling(const Rows& table, Axes axes) : table_(table), axes_(std::move(axes)) {
    nodes_.resize(axes_[0].size() * axes_[1].size() * axes_[2].size());
    for (const Row& row : table.rows) {
      Index index{};
      for (int d = 0; d < table.coordinates; ++d)
        index[d] = static_cast<int>(std::lower_bound(axes_[d].begin(), axes_[d].end(), row.at[d]) -
                                    axes_[d].begin());
      Node& node = nodes_[node_of(axes_, index)];
      if (node.differs() && row.value != node.last->value)
        refuse(row, node, "for the third time. A jump has just two values");
      if (node.first == nullptr) node.first = &row;
      node.last = &row;
    }
  }

  std::unique_ptr<Interpolant> grid() {
    if (std::any_of(nodes_.begin(), nodes_.end(), [](const Node& n) { return n.first == nullptr; }))
      return nullptr;
    const Axes axes = with_jumps();
    std::vector<double> values(axes[0].size() * axes[1].size() * axes[2].size());
    for (std::size_t n = 0; n < values.size(); ++n) {
      const Index index = index_of(axes, n);
      const Index source{sources_[0][index[0]], sources_[1][index[1]], sources_[2][index[2]]};
      const Node& node = nodes_[node_of(axes_, source)];
      const int d = node.jump_axis;
      const bool is_above = d >= 0 && index[d] > 0 && sources_[d][index[d] - 1] == source[d];
      values[n] = (is_above ? node.last : node.first)->value;
    }
    return std::make_unique<Grid>(table_.coordinates, axes, std::move(values));
  }

 private:
  struct Node {
    const Row* first = nullptr;
    const Row* last = nullptr;
    int jump_axis = -1;

    bool differs() const { return first != nullptr && first->value != last->value; }
  };

  [[noreturn]] void refuse(const Row& row, const Node& node, const std::string& reason) const {
    const auto coordinates = row.at.entries.begin();
    throw InputError(table_.origin_of(row),
                     fmt::format("the point ({}) of line {} is given a value {}.",
                                 fmt::join(coordinates, coordinates + table_.coordinates, ", "),
                                 node.first->line, reason));
  }

  /// The axes, with each coordinate of a jump twice. Its nodes get their lower side first.
  Axes with_jumps() {
    std::array<std::vector<bool>, 3> is_twice;  // by coordinate: at all its nodes
    std::array<std::vector<bool>, 3> jumps;
    for (int d = 0; d < 3; ++d) {
      is_twice[d].assign(axes_[d].size(), d < table_.coordinates);
      jumps[d].resize(axes_[d].size());
    }
    for (std::size_t n = 0; n < nodes_.size(); ++n) {
      if (nodes_[n].first != nodes_[n].last) continue;
      const Index index = index_of(axes_, n);
      for (int d = 0; d < 3; ++d) is_twice[d][index[d]] = false;
    }
    std::vector<Node*> descending;
    for (std::size_t n = 0; n < nodes_.size(); ++n) {
      Node& node = nodes_[n];
      if (!node.differs()) continue;
      const Index index = index_of(axes_, n);
      int candidates = 0;
      for (int d = 0; d < 3; ++d) {
        if (!is_twice[d][index[d]]) continue;
        ++candidates;
        node.jump_axis = d;
        jumps[d][index[d]] = true;
      }
      if (candidates != 1)
        refuse(*node.last, node,
               "again. A jump is one coordinate that is given twice throughout the grid, and "
               "crosses no other. Remove one of the two rows");
      if (is_in_order(index, node, 1)) continue;
      if (!is_in_order(index, node, -1))
        refuse(*node.last, node,
               "again, but the order of the rows does not show which lies before the jump. Sort "
               "the rows, or keep just one branch of a curve that turns back");
      descending.push_back(&node);
    }
    for (Node* node : descending) std::swap(node->first, node->last);

    Axes axes;
    for (int d = 0; d < 3; ++d) {
      for (int i = 0; i < count(axes_[d]); ++i) {
        axes[d].insert(axes[d].end(), jumps[d][i] ? 2 : 1, axes_[d][i]);
        sources_[d].resize(axes[d].size(), i);
      }
    }
    return axes;
  }

  /// Whether the rows run through a jump upwards, for 1, or downwards, for -1.
  bool is_in_order(const Index& index, const Node& node, int way) const {
    const auto neighbour = [&](int step) -> const Node* {
      Index other = index;
      const int i = other[node.jump_axis] += step;
      return i < 0 || i >= count(axes_[node.jump_axis]) ? nullptr : &nodes_[node_of(axes_, other)];
    };
    const Node* before = neighbour(-way);
    const Node* after = neighbour(way);
    return (before == nullptr || before->last < node.first) &&
           (after == nullptr || node.last < after->first);
  }

  const Rows& table_;
  Axes axes_;  ///< each coordinate once
  std::vector<Node> nodes_;
  std::array<std::vector<int>, 3> sources_;  ///< from the axes with jumps to those without
};

}  // namespace

std::unique_ptr<Interpolant> grid_interpolant(const Rows& table) {
  Axes axes{{{0}, {0}, {0}}};
  double nodes = 1;
  for (int d = 0; d < table.coordinates; ++d) {
    std::vector<double> all;
    all.reserve(table.rows.size());
    for (const Row& row : table.rows) all.push_back(row.at[d]);
    std::sort(all.begin(), all.end());
    axes[d].assign(all.begin(), std::unique(all.begin(), all.end()));
    nodes *= count(axes[d]);
  }
  return nodes > count(table.rows) ? nullptr : Filling(table, std::move(axes)).grid();
}

}  // namespace stickslip::input

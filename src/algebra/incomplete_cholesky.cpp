#include "stickslip/algebra/incomplete_cholesky.h"

#include <cstring>
#include <optional>

#include "lanes.h"
#include "rows.h"

namespace stickslip {
namespace {

/// Of a block's norm, against a diagonal of ones.
constexpr double least_term = 8e-3;

Vec3 entrywise(const Vec3& a, const Vec3& b) {
  return {a[0] * b[0], a[1] * b[1], a[2] * b[2]};
}

Vec3 sizes_of(const Vec3& a) {
  return {std::abs(a[0]), std::abs(a[1]), std::abs(a[2])};
}

Mat3 scaled(const Vec3& by_row, const Mat3& block, const Vec3& by_column) {
  return {{by_row[0] * entrywise(block[0], by_column), by_row[1] * entrywise(block[1], by_column),
           by_row[2] * entrywise(block[2], by_column)}};
}

std::array<Lanes, 3> rows_of(const Block& block) {
  std::array<Lanes, 3> rows{};
  for (int i = 0; i < 3; ++i)
    std::memcpy(&rows[i], &block.values[std::min(3 * i, 5)], sizeof(Lanes));
  rows[2] = __builtin_shufflevector(rows[2], rows[2], 1, 2, 3, 3);
  return rows;
}

/// The inverse of the upper triangular R with Rᵀ R = `pivot`, if that is definite.
std::optional<Mat3> inverse_root(Mat3 pivot) {
  for (int k = 0; k < 3; ++k) {
    if (!(pivot[k][k] > 1e-7)) return std::nullopt;
    for (int i = 0; i < k; ++i) pivot[k][i] = 0;
    pivot[k] = pivot[k] / std::sqrt(pivot[k][k]);
    for (int i = k + 1; i < 3; ++i) pivot[i] -= pivot[k][i] * pivot[k];
  }
  return inverse(pivot);
}

}  // namespace

class IncompleteCholesky::Patch {
 public:
  explicit Patch(const BlockMatrix& matrix) : matrix_(matrix), ghosts_(matrix.ghost_rows()) {}

  int size() const { return own() + ghosts_.size(); }
  std::size_t blocks() const { return matrix_.rows().blocks.size() + ghosts_.blocks.size(); }
  Span<Block> operator[](int row) const {
    return row < own() ? matrix_.rows()[row] : ghosts_[row - own()];
  }
  const Mat3& diagonal(int row) const {
    return row < own() ? matrix_.rows().diagonal[row] : ghosts_.diagonal[row - own()];
  }

  /// Reverse Cuthill-McKee, and then the border, whose rows are long.
  std::vector<int> narrow_band_order() const {
    std::vector<int> order;
    std::vector<int> border;
    std::vector<bool> is_taken(size());
    for (int row = 0; row < size(); ++row) {
      is_taken[row] = matrix_.global(row) >= matrix_.first_of_border();
      if (is_taken[row]) border.push_back(row);
    }
    const auto spread_from = [&](int start) {
      is_taken[start] = true;
      order.push_back(start);
      for (std::size_t next = order.size() - 1; next < order.size(); ++next) {
        for (const Block& block : (*this)[order[next]]) {
          if (!is_taken[block.column]) order.push_back(block.column);
          is_taken[block.column] = true;
        }
      }
    };
    for (int row = 0; row < size(); ++row) {
      if (is_taken[row]) continue;
      const std::size_t first = order.size();
      spread_from(row);
      const int furthest = order.back();
      for (; order.size() > first; order.pop_back()) is_taken[order.back()] = false;
      spread_from(furthest);
      if (!is_taken[row]) spread_from(row);  // a tangent's pattern need not be symmetric
    }
    std::reverse(order.begin(), order.end());
    order.insert(order.end(), border.begin(), border.end());
    return order;
  }

 private:
  int own() const { return matrix_.nodes().own(); }

  const BlockMatrix& matrix_;
  BlockRows ghosts_;
};

IncompleteCholesky::IncompleteCholesky(const BlockMatrix& matrix)
    : own_nodes_(matrix.nodes().own()) {
  const Patch patch(matrix);
  matrix.comm().agree([&] {
    order_ = patch.narrow_band_order();
    for (const int row : order_) {
      Vec3& scale = scales_.emplace_back();
      for (int i = 0; i < 3; ++i) {
        const double stiffness = std::abs(patch.diagonal(row)[i][i]);
        scale[i] = stiffness > 0 ? 1 / std::sqrt(stiffness) : 0;
      }
    }
    factor_.blocks.reserve(3 * patch.blocks() / 2);
    // Full compensation cannot break down, but half of it is more accurate and mostly enough.
    if (!factorise(patch, 0.5)) factorise(patch, 1);
  });
}

bool IncompleteCholesky::factorise(const Patch& patch, double compensation) {
  const int size = patch.size();
  std::vector<int> places(size);
  for (int k = 0; k < size; ++k) places[order_[k]] = k;
  factor_.diagonal.clear();
  factor_.starts.assign(1, 0);
  factor_.blocks.clear();
  const std::vector<std::size_t>& starts = factor_.starts;
  const std::vector<Block>& terms = factor_.blocks;

  // Each finished row waits in the list of the column of its next term.
  std::vector<int> heads(size, -1);
  std::vector<int> links(size);
  std::vector<std::size_t> next_terms(size);
  const auto enlist = [&](int row, std::size_t term) {
    next_terms[row] = term;
    if (term < starts[row + 1]) links[row] = std::exchange(heads[terms[term].column], row);
  };
  BlockSum sum(size);
  std::vector<Vec3> dropped(size);
  std::vector<std::pair<int, const Mat3*>> kept;
  bool is_definite = true;
  for (int k = 0; k < size; ++k) {
    for (const Block& block : patch[order_[k]]) {
      const int column = places[block.column];
      if (column > k) sum[column] += scaled(scales_[k], block.matrix(), scales_[column]);
    }
    Mat3 pivot = scaled(scales_[k], patch.diagonal(order_[k]), scales_[k]);
    for (int row = heads[k]; row >= 0;) {
      const std::size_t first = next_terms[row];
      const Mat3 factor = -1 * transpose(terms[first].matrix());
      pivot += factor * terms[first].matrix();
      for (std::size_t t = first + 1, end = starts[row + 1]; t < end; ++t)
        sum[terms[t].column] += factor * terms[t].matrix();
      enlist(std::exchange(row, links[row]), first + 1);
    }

    kept.clear();
    sum.drain([&](int column, const Mat3& block) {
      if (norm(block) >= least_term) {
        kept.emplace_back(column, &block);
        return;
      }
      for (int i = 0; i < 3; ++i) {
        const Vec3 sizes = sizes_of(block[i]);
        dropped[k][i] += sizes[0] + sizes[1] + sizes[2];
        dropped[column] += sizes;
      }
    });
    for (int i = 0; i < 3; ++i) pivot[i][i] += scales_[k][i] > 0 ? compensation * dropped[k][i] : 1;
    const std::optional<Mat3> root = inverse_root(pivot);
    if (root) {
      std::sort(kept.begin(), kept.end());
      for (const auto& [column, block] : kept)
        factor_.blocks.emplace_back(column, transpose(*root) * *block);
    }
    is_definite = is_definite && root;
    factor_.end_row(root.value_or(Mat3::identity()));
    enlist(k, starts[k]);
  }
  return is_definite;
}

Vector IncompleteCholesky::solve(const Vector& right_side) const {
  const int size = count(order_);
  double greatest = 0;
  for (int k = 0; k < size; ++k) {
    for (int i = 0; i < 3; ++i)
      greatest = std::max(greatest, std::abs(scales_[k][i] * right_side[3 * order_[k] + i]));
  }
  Vector result(3 * static_cast<std::size_t>(own_nodes_));
  if (greatest == 0) return result;
  std::vector<Lanes> x(size);
  for (int k = 0; k < size; ++k)
    x[k] = lanes_of((1 / greatest) * entrywise(scales_[k], block_of(right_side, order_[k])));
  for (int k = 0; k < size; ++k) {
    const Lanes known = x[k] = lanes_of(Vec3{x[k][0], x[k][1], x[k][2]} * factor_.diagonal[k]);
    for (const Block& term : factor_[k]) {
      const auto [a, b, c] = rows_of(term);
      x[term.column] -= known[0] * a + known[1] * b + known[2] * c;
    }
  }
  for (int k = size - 1; k >= 0; --k) {
    std::array<Lanes, 3> sums{};
    const Span<Block> row = factor_[k];
    for (int t = row.size() - 1; t >= 0; --t) {
      const std::array<Lanes, 3> rows = rows_of(row[t]);
      for (int i = 0; i < 3; ++i) sums[i] += rows[i] * x[row[t].column];
    }
    Vec3 value;
    for (int i = 0; i < 3; ++i) value[i] = x[k][i] - sums[i][0] - sums[i][1] - sums[i][2];
    value = factor_.diagonal[k] * value;
    x[k] = lanes_of(value);
    if (order_[k] < own_nodes_)
      set_block(result, order_[k], greatest * entrywise(scales_[k], value));
  }
  return result;
}

}  // namespace stickslip

#pragma once

#include <optional>
#include <utility>

#include "stickslip/algebra/matrix.h"
#include "stickslip/core/exchange.h"
#include "stickslip/core/small.h"

namespace stickslip {

/// A 3 by 3 block in single precision, by rows. The time of a product goes by its bytes.
struct Block {
  int column = 0;
  std::array<float, 9> values{};

  Block() = default;
  Block(int at, const Mat3& matrix) : column(at) {
    for (int i = 0; i < 9; ++i) values[i] = static_cast<float>(matrix[i / 3][i % 3]);
  }
  Mat3 matrix() const {
    return {{Vec3{values[0], values[1], values[2]}, Vec3{values[3], values[4], values[5]},
             Vec3{values[6], values[7], values[8]}}};
  }
};

/// Rows of blocks, of which those on the diagonal are kept apart.
struct BlockRows {
  std::vector<Mat3> diagonal;
  std::vector<std::size_t> starts{0};
  std::vector<Block> blocks;

  int size() const { return count(diagonal); }
  Span<Block> operator[](int row) const {
    return {blocks.data() + starts[row], static_cast<int>(starts[row + 1] - starts[row])};
  }
  void end_row(const Mat3& on_diagonal) {
    diagonal.push_back(on_diagonal);
    starts.push_back(blocks.size());
  }
};

inline Vec3 block_of(const Vector& values, int node) {
  return {values[3 * node], values[3 * node + 1], values[3 * node + 2]};
}

inline void set_block(Vector& values, int node, const Vec3& block) {
  for (int i = 0; i < 3; ++i) values[3 * node + i] = block[i];
}

/// A distributed matrix with a block for each pair of coupled nodes. A Vector that goes with it has
/// three values for each of this rank's nodes. The last nodes may be a border, which holds no
/// displacements. Calls are collective.
class BlockMatrix {
 public:
  using Add = std::function<void(int column, const Mat3& block)>;
  /// `row_of` adds the blocks of one of this rank's rows, each once and by global columns. What
  /// rounding takes from them goes to the diagonal, so that a translation still takes no force.
  BlockMatrix(const Comm& comm, int own_nodes, int border, std::size_t expected_blocks,
              const std::function<void(int row, const Add& add)>& row_of);

  const Comm& comm() const { return comm_; }
  const Runs& nodes() const { return nodes_; }
  int border() const { return border_; }
  int first_of_border() const { return nodes_.total() - border_; }

  /// Their columns are local: this rank's nodes, and then the ghosts.
  const BlockRows& rows() const { return rows_; }
  const std::vector<int>& ghosts() const { return ghosts_; }  ///< ascending
  int global(int local) const {
    return local < nodes_.own() ? nodes_.first() + local : ghosts_[local - nodes_.own()];
  }
  /// The rows of the ghosts, in the local columns.
  BlockRows ghost_rows() const;

  Vector with_ghosts(Vector values) const;
  /// forces − this * x
  Vector residual(Vector forces, const Vector& x) const;

 private:
  /// -1 for a node that is neither this rank's nor a ghost.
  int local(int node) const;

  Comm comm_;
  Runs nodes_;
  int border_;
  BlockRows rows_;
  /// By row: the sum of its blocks, unless it has one in a row or a column of the border.
  std::vector<std::optional<Mat3>> sums_;
  std::vector<int> ghosts_;
  Matrix to_ghosts_;
};

}  // namespace stickslip

#include "stickslip/algebra/block_matrix.h"

#include <cstring>

#include "lanes.h"

namespace stickslip {
namespace {

using WideLanes = double __attribute__((vector_size(32)));

std::array<Lanes, 3> rows_of(const Block& block) {
  std::array<Lanes, 3> rows{};
  for (int i = 0; i < 3; ++i)
    std::memcpy(&rows[i], &block.values[std::min(3 * i, 5)], sizeof(Lanes));
  rows[2] = __builtin_shufflevector(rows[2], rows[2], 1, 2, 3, 3);
  return rows;
}

}  // namespace

BlockMatrix::BlockMatrix(const Comm& comm, int own_nodes, int border, std::size_t expected_blocks,
                         const std::function<void(int, const Add&)>& row_of)
    : comm_(comm), nodes_(comm, own_nodes), border_(border) {
  rows_.blocks.reserve(expected_blocks);
  int node = nodes_.first();
  Mat3 diagonal;
  const Add add = [&](int column, const Mat3& block) {
    if (column == node) {
      diagonal += block;
      return;
    }
    const Block& rounded = rows_.blocks.emplace_back(column, block);
    if (std::max(node, column) < first_of_border()) diagonal += block - rounded.matrix();
    if (!nodes_.owns(column)) ghosts_.push_back(column);
  };
  for (int row = 0; row < own_nodes; ++row, ++node) {
    row_of(row, add);
    rows_.end_row(diagonal);
    bool is_plain = node < first_of_border();
    for (const Block& block : rows_[row]) {
      diagonal += block.matrix();
      is_plain = is_plain && block.column < first_of_border();
    }
    sums_.push_back(is_plain ? std::optional(diagonal) : std::nullopt);
    diagonal = {};
  }

  std::sort(ghosts_.begin(), ghosts_.end());
  ghosts_.erase(std::unique(ghosts_.begin(), ghosts_.end()), ghosts_.end());
  ghosts_.shrink_to_fit();
  for (Block& block : rows_.blocks) block.column = local(block.column);
  std::vector<int> picked;
  for (const int ghost : ghosts_)
    picked.insert(picked.end(), {3 * ghost, 3 * ghost + 1, 3 * ghost + 2});
  to_ghosts_ = Matrix::picking(comm, 3 * own_nodes, picked);
}

int BlockMatrix::local(int node) const {
  if (nodes_.owns(node)) return node - nodes_.first();
  const auto found = std::lower_bound(ghosts_.begin(), ghosts_.end(), node);
  return found == ghosts_.end() || *found != node
             ? -1
             : nodes_.own() + static_cast<int>(found - ghosts_.begin());
}

// The ghosts ascend, so their rows come back in their order.
BlockRows BlockMatrix::ghost_rows() const {
  std::vector<int> owners;
  for (const int ghost : ghosts_) owners.push_back(nodes_.owner(ghost));
  const Exchange question(comm_, owners);
  const std::vector<int> asked = question.send(ghosts_);
  std::vector<Mat3> diagonal;
  std::vector<int> sizes;
  std::vector<Block> blocks;
  std::vector<int> askers;
  for (int rank = 0, k = 0; rank < comm_.size(); ++rank) {
    for (; k < question.received_starts()[rank + 1]; ++k) {
      const int row = asked[k] - nodes_.first();
      diagonal.push_back(rows_.diagonal[row]);
      sizes.push_back(rows_[row].size());
      blocks.insert(blocks.end(), rows_[row].begin(), rows_[row].end());
    }
    askers.resize(blocks.size(), rank);
  }
  for (Block& block : blocks) block.column = global(block.column);
  blocks = Exchange(comm_, askers).send(blocks);
  diagonal = question.answer(diagonal);
  sizes = question.answer(sizes);

  BlockRows result;
  auto next = blocks.begin();
  for (int ghost = 0; ghost < count(ghosts_); ++ghost) {
    for (const auto end = next + sizes[ghost]; next != end; ++next) {
      next->column = local(next->column);
      if (next->column >= 0) result.blocks.push_back(*next);
    }
    result.end_row(diagonal[ghost]);
  }
  return result;
}

Vector BlockMatrix::with_ghosts(Vector values) const {
  const Vector more = to_ghosts_ * values;
  values.insert(values.end(), more.begin(), more.end());
  return values;
}

// The blocks act on the differences from the row's own node, for which single precision is enough.
Vector BlockMatrix::residual(Vector forces, const Vector& x) const {
  const Vector all = with_ghosts(x);
  const double unit = std::max(largest(all), 1e-300);
  std::vector<std::array<double, 4>> nodes(all.size() / 3);
  for (int node = 0; node < count(nodes); ++node) {
    const Vec3 value = (1 / unit) * block_of(all, node);
    nodes[node] = {value[0], value[1], value[2], 0};
  }
  for (int row = 0; row < rows_.size(); ++row) {
    const std::optional<Mat3>& whole = sums_[row];
    Vec3 sum = whole.value_or(rows_.diagonal[row]) * block_of(all, row);
    if (whole) {
      WideLanes own;
      std::memcpy(&own, &nodes[row], sizeof own);
      std::array<Lanes, 3> sums{};
      for (const Block& block : rows_[row]) {
        WideLanes other;
        std::memcpy(&other, &nodes[block.column], sizeof other);
        const Lanes difference = __builtin_convertvector(other - own, Lanes);
        const std::array<Lanes, 3> rows = rows_of(block);
        for (int i = 0; i < 3; ++i) sums[i] += rows[i] * difference;
      }
      sum += unit * sums_of(sums);
    } else {
      for (const Block& block : rows_[row]) sum += block.matrix() * block_of(all, block.column);
    }
    set_block(forces, row, block_of(forces, row) - sum);
  }
  return forces;
}

}  // namespace stickslip

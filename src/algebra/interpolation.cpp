#include "stickslip/algebra/interpolation.h"

#include "local_basis.h"
#include "petsc.h"
#include "rows.h"

namespace stickslip {
namespace {

struct BlockEntry {
  int row;
  int column;
  Mat3 block;
};

}  // namespace

Interpolation::Interpolation(const BlockMatrix& fine, const Matrix& weights) {
  const int border = fine.nodes().own() - weights.own_rows();
  std::vector<Entry> entries = weights.own_entries();
  for (int k = 0; k < border; ++k)
    entries.push_back({weights.rows() + k, weights.columns() + k, 1});
  weights_ = Matrix(fine.comm(), fine.nodes().own(), weights.own_columns() + border, entries);
  Mat components = nullptr;
  check(MatCreateMAIJ(weights_.handle(), 3, &components));
  components_ = Matrix(components);
}

BlockMatrix Interpolation::coarse_matrix(const BlockMatrix& fine) const {
  const Comm& comm = fine.comm();
  const LocalBasis basis(weights_, fine.ghosts());
  const LocalColumns& coarse = basis.columns();

  // What this rank's rows give to a row of the product.
  BlockSum sum(coarse.size());
  const auto add_row = [&](int row) {
    for (const Entry& left : basis.column(row)) {
      const int node = left.column;
      const auto add = [&](int column, const Mat3& block) {
        for (const Entry& right : basis.row(column))
          sum[right.column] += (left.value * right.value) * block;
      };
      add(node, fine.rows().diagonal[node]);
      for (const Block& block : fine.rows()[node]) add(block.column, block.matrix());
    }
  };

  std::vector<BlockEntry> entries;
  for (int row = coarse.own(); row < coarse.size(); ++row) {
    add_row(row);
    sum.drain([&](int column, const Mat3& block) {
      entries.push_back({coarse.global(row), coarse.global(column), block});
    });
  }
  const Runs nodes(comm, coarse.own());
  entries =
      send_each(comm, entries, [&](const BlockEntry& entry) { return nodes.owner(entry.row); });
  std::sort(entries.begin(), entries.end(), [](const BlockEntry& a, const BlockEntry& b) {
    return std::pair(a.row, a.column) < std::pair(b.row, b.column);
  });

  auto next = entries.begin();
  return {comm, coarse.own(), fine.border(), fine.rows().blocks.size(),
          [&](int row, const BlockMatrix::Add& add) {
            add_row(row);
            for (; next != entries.end() && next->row == coarse.global(row); ++next) {
              const bool is_repeated = next + 1 != entries.end() && next[1].row == next->row &&
                                       next[1].column == next->column;
              if (is_repeated) {
                next[1].block += next->block;
              } else if (coarse.has(next->column)) {
                sum[coarse.local(next->column)] += next->block;
              } else {
                add(next->column, next->block);
              }
            }
            sum.drain([&](int column, const Mat3& block) {
              if (norm(block) > 0) add(coarse.global(column), block);
            });
          }};
}

}  // namespace stickslip

#include "stickslip/algebra/multigrid.h"

#include "petsc.h"
#include "rows.h"
#include "stickslip/algebra/boomer_amg.h"
#include "stickslip/algebra/change_of_basis.h"

namespace stickslip {
namespace {

/// Joins the rows of a node into blocks.
class NodeRows {
 public:
  explicit NodeRows(int dimension) : dimension_(dimension) {}

  /// The sum over the matrices, by ascending global columns. The diagonal is always among them.
  const std::vector<std::pair<int, Mat3>>& of(std::initializer_list<const Matrix*> matrices,
                                              int own_node) {
    const int first = (*matrices.begin())->first_row() + dimension_ * own_node;
    blocks_.assign(1, {first / dimension_, {}});
    for (const Matrix* matrix : matrices) {
      for (int i = 0; i < dimension_; ++i) {
        matrix->visit_row(first + i, [&](int /*row*/, Span<int> columns, const double* values) {
          enter(i, columns, values);
        });
      }
    }
    return blocks_;
  }

 private:
  void enter(int i, Span<int> columns, const double* values) {
    auto at = blocks_.begin();
    for (int k = 0; k < columns.size(); ++k) {
      if (values[k] == 0) continue;
      while (at != blocks_.end() && dimension_ * (at->first + 1) <= columns[k]) ++at;
      if (at == blocks_.end() || dimension_ * at->first > columns[k])
        at = blocks_.emplace(at, columns[k] / dimension_, Mat3{});
      at->second[i][columns[k] - dimension_ * at->first] += values[k];
    }
  }

  int dimension_;
  std::vector<std::pair<int, Mat3>> blocks_;
};

BlockMatrix finest_matrix(const Matrix& bulk, const Matrix& springs, const NodeLayout& layout,
                          double scale) {
  const int dimension = layout.dimension;
  NodeRows rows(dimension);
  const std::size_t entries = bulk.own_entry_count() + springs.own_entry_count();
  return {bulk.comm(), bulk.own_rows() / dimension, count(layout.border) / dimension,
          entries / dimension / dimension + bulk.own_rows(),
          [&](int row, const BlockMatrix::Add& add) {
            for (const auto& [column, block] : rows.of({&bulk, &springs}, row))
              add(column, scale * block);
          }};
}

/// The traces of the blocks between nodes, with a diagonal as if nothing were supported. All
/// components share the weights that come from these, and some may be free where others are held.
Matrix strengths_of(const Matrix& bulk, const NodeLayout& layout) {
  const int dimension = layout.dimension;
  const int first = bulk.first_row() / dimension;
  const int nodes = (bulk.rows() - count(layout.border)) / dimension;
  const int end = std::min(nodes, first + bulk.own_rows() / dimension);
  const double scale = 1 / bulk.comm().max(largest(bulk.diagonal()));
  NodeRows rows(dimension);
  CompressedRows strengths;
  for (int node = first; node < end; ++node) {
    int diagonal = 0;
    double sum = 0;
    for (const auto& [column, block] : rows.of({&bulk}, node - first)) {
      if (column >= nodes) continue;
      const double trace = scale * (block[0][0] + block[1][1] + block[2][2]);
      if (column == node) diagonal = count(strengths.values);
      strengths.add(column, trace);
      sum -= column == node ? 0 : trace;
    }
    // With a little more, a body that has come down to one node still has a stiffness.
    strengths.values[diagonal] = sum > 0 ? (1 + 1e-8) * sum : 1;
    strengths.end_row();
  }
  return {bulk.comm(), strengths, strengths.values};
}

/// Of the nodes that are not held.
double mean_neighbours(const Matrix& strengths) {
  Vector sums(2);
  for (int row = 0; row < strengths.own_rows(); ++row) {
    strengths.visit_row(strengths.first_row() + row,
                        [&](int /*row*/, Span<int> columns, const double* /*values*/) {
                          sums[0] += columns.size() - 1;
                          sums[1] += columns.size() > 1 ? 1 : 0;
                        });
  }
  strengths.comm().sum(sums);
  return sums[0] / std::max(sums[1], 1.0);
}

Matrix weights_of_corners(const Matrix& strengths, std::vector<Entry> parents) {
  const Comm comm = strengths.comm();
  const int first = strengths.first_row();
  std::vector<bool> is_corner(strengths.own_rows(), true);
  for (const Entry& parent : parents) is_corner[parent.row - first] = false;
  const Runs corners(comm, static_cast<int>(std::count(is_corner.begin(), is_corner.end(), true)));
  std::vector<Entry> numbers;
  for (int node = 0; node < count(is_corner); ++node) {
    if (!is_corner[node]) continue;
    parents.push_back({first + node, first + node, 1});
    numbers.push_back({first + node, corners.first() + count(numbers), 1});
  }
  return Matrix(comm, count(is_corner), count(is_corner), parents) *
         Matrix(comm, count(is_corner), corners.own(), numbers);
}

/// Each rank factorises the whole, scaled to a diagonal of ones.
Operator direct_solver(const BlockMatrix& matrix) {
  const BlockRows& rows = matrix.rows();
  Vector scales;
  for (const Mat3& block : rows.diagonal) {
    for (int i = 0; i < 3; ++i)
      scales.push_back(block[i][i] != 0 ? 1 / std::sqrt(std::abs(block[i][i])) : 0);
  }
  const Vector local = matrix.with_ghosts(scales);
  std::vector<Entry> entries;
  const auto enter = [&](int row, int column, const Mat3& block) {
    for (int i = 0; i < 9; ++i) {
      const double value = local[3 * row + i / 3] * block[i / 3][i % 3] * local[3 * column + i % 3];
      const bool is_diagonal = row == column && i % 4 == 0;
      if (value != 0 || is_diagonal)
        entries.push_back({3 * matrix.global(row) + i / 3, 3 * matrix.global(column) + i % 3,
                           value != 0 ? value : 1});
    }
  };
  for (int row = 0; row < rows.size(); ++row) {
    enter(row, row, rows.diagonal[row]);
    for (const Block& block : rows[row]) enter(row, block.column, block.matrix());
  }
  const Matrix scaled(matrix.comm(), count(scales), count(scales), entries);
  const auto solver = preconditioner_for(scaled, PCREDUNDANT);
  check(PCSetUp(solver.get()));
  return [scaled, solver, scales](const Vector& forces) {
    return products(scales, applied(solver.get(), scaled, products(scales, forces)));
  };
}

}  // namespace

std::vector<Matrix> coarsening_of(const Matrix& bulk, const NodeLayout& layout) {
  Matrix strengths = strengths_of(bulk, layout);
  std::vector<Matrix> weights;
  if (bulk.comm().max(count(layout.parents)) > 0) {
    weights.push_back(weights_of_corners(strengths, layout.parents));
    strengths = in_basis(strengths, weights.front());
  }
  // Where nodes have many neighbours, as in a block of hexahedra, the next level would have as many
  // entries as this one and save hardly a cycle.
  const bool is_aggressive = mean_neighbours(strengths) > 18;
  for (const Matrix& more : algebraic_weights(strengths, is_aggressive)) weights.push_back(more);
  return weights;
}

Multigrid::Multigrid(const Matrix& bulk, const Matrix& springs, const NodeLayout& layout,
                     const std::vector<Matrix>& coarsening)
    : dimension_(layout.dimension), scale_(1 / bulk.comm().max(largest(bulk.diagonal()))) {
  BlockMatrix matrix = finest_matrix(bulk, springs, layout, scale_);
  for (const Matrix& weights : coarsening) {
    Interpolation interpolation(matrix, weights);
    BlockMatrix coarse = interpolation.coarse_matrix(matrix);
    levels_.emplace_back(std::exchange(matrix, std::move(coarse)), std::move(interpolation));
  }
  coarsest_solver_ = direct_solver(matrix);
}

Vector Multigrid::cycle(const Vector& residual) const {
  const int nodes = count(residual) / dimension_;
  Vector forces(3 * static_cast<std::size_t>(nodes));
  for (int node = 0; node < nodes; ++node) {
    for (int i = 0; i < dimension_; ++i)
      forces[3 * node + i] = scale_ * residual[dimension_ * node + i];
  }
  const Vector x = cycle(levels_.begin(), forces);
  Vector result(residual.size());
  for (int node = 0; node < nodes; ++node)
    std::copy_n(&x[3 * node], dimension_, &result[dimension_ * node]);
  return result;
}

Vector Multigrid::cycle(std::list<Level>::const_iterator level, const Vector& forces) const {
  if (level == levels_.end()) return coarsest_solver_(forces);
  const auto& [matrix, interpolation, smoother] = *level;
  Vector x = smoother.correction(forces);
  add(x, 1,
      interpolation *
          cycle(std::next(level), interpolation.transposed_times(matrix.residual(forces, x))));
  add(x, 1, smoother.correction(matrix.residual(forces, x)));
  return x;
}

}  // namespace stickslip

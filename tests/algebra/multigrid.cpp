#include "stickslip/algebra/multigrid.h"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

using namespace stickslip;

namespace {

/// Springs of stiffness 1 along the rows of an n by n grid and `across` between them. The grid is
/// held all round. The first `idle` ranks get none of it.
Matrix grid_of_springs(const Comm& comm, int n, double across, int idle = 0) {
  const auto start = [&](int rank) {
    return n * n * std::max(0, rank - idle) / (comm.size() - idle);
  };
  const int first = start(comm.rank());
  const int own = start(comm.rank() + 1) - first;
  std::vector<Entry> entries;
  for (int node = first; node < first + own; ++node) {
    entries.push_back({node, node, 2 + 2 * across});
    for (const int way : {-1, 1}) {
      if (node % n + way >= 0 && node % n + way < n) entries.push_back({node, node + way, -1});
      if (node / n + way >= 0 && node / n + way < n)
        entries.push_back({node, node + way * n, -across});
    }
  }
  return {comm, own, own, entries};
}

}  // namespace

// Under a unit force on each node, a string of n nodes sags by i (n + 1 - i) / 2 at node i.
BOOST_AUTO_TEST_CASE(incomplete_cholesky_is_exact_where_nothing_fills_in) {
  constexpr int n = 12;
  const Mat3 coupling = as_matrix({4, 3, 2, 1, -1, 0.5});
  const Vec3 way{1, -2, 0.5};
  const BlockMatrix string(Comm::self(), n, 0, 0, [&](int row, const BlockMatrix::Add& add) {
    for (int node = std::max(0, row - 1); node < std::min(n, row + 2); ++node)
      add(node, (node == row ? 2 : -1) * coupling);
  });
  Vector forces(3 * std::size_t{n});
  for (int node = 0; node < n; ++node) set_block(forces, node, coupling * way);
  const Vector sag = IncompleteCholesky(string).solve(forces);
  for (int i = 1; i <= n; ++i)
    BOOST_TEST(norm(block_of(sag, i - 1) / (i * (n + 1 - i) / 2.0) - way) < 1e-5);
}

// A product of sines is an eigenvector of the grid.
BOOST_AUTO_TEST_CASE(multigrid_needs_few_cycles_on_any_grid, *boost::unit_test::label("parallel")) {
  const Comm comm = Comm::world();
  for (const int n : {1, 8, 40, 160}) {
    for (const double across : {1.0, 1e-4}) {
      BOOST_TEST_INFO_SCOPE(n << " nodes a side, " << across << " across");
      const Matrix springs = grid_of_springs(comm, n, across);
      const int own = springs.own_rows();
      const Multigrid hierarchy(springs, Matrix(comm, own, own, {}), {1},
                                coarsening_of(springs, {1}));
      const double angle = pi / (n + 1);
      Vector shape(own);
      for (int i = 0; i < own; ++i) {
        const auto [row, column] = std::div(springs.first_row() + i, n);
        shape[i] = std::sin(angle * (row + 1)) * std::sin(angle * (column + 1));
      }
      Vector forces(own);
      add(forces, (1 + across) * (2 - 2 * std::cos(angle)), shape);
      KrylovResult result = gmres(
          comm, [&](const Vector& x) { return springs * x; },
          [&](const Vector& r) { return hierarchy.cycle(r); }, forces,
          1e-8 * std::sqrt(comm.sum(dot(forces, forces))), 100);
      BOOST_TEST(result.iterations <= 10);
      add(result.solution, -1, shape);
      BOOST_TEST(comm.max(largest(result.solution)) < 1e-7);
    }
  }
}

BOOST_AUTO_TEST_CASE(multigrid_bears_a_rank_without_rows, *boost::unit_test::label("parallel")) {
  const Comm comm = Comm::world();
  const Matrix springs = grid_of_springs(comm, 8, 1, comm.size() / 2);
  const int own = springs.own_rows();
  const Multigrid hierarchy(springs, Matrix(comm, own, own, {}), {1}, coarsening_of(springs, {1}));
  const Vector ones(own, 1.0);
  KrylovResult result = gmres(
      comm, [&](const Vector& x) { return springs * x; },
      [&](const Vector& r) { return hierarchy.cycle(r); }, springs * ones, 1e-10, 10);
  add(result.solution, -1, ones);
  BOOST_TEST(comm.max(largest(result.solution)) < 1e-8);
}

// The last node is a border. A block is not symmetric, as in a tangent.
BOOST_AUTO_TEST_CASE(the_coarse_matrix_acts_like_its_three_factors,
                     *boost::unit_test::label("parallel")) {
  const Comm comm = Comm::world();
  const Runs fine(comm, 9);
  const Runs coarse(comm, 3);
  const int border = comm.rank() + 1 == comm.size() ? 1 : 0;
  const auto block_at = [](int row, int column) {
    return outer({std::sin(row), 1, std::cos(column)}, {2, std::sin(row + column), -1});
  };
  const BlockMatrix matrix(comm, fine.own() + border, 1, 0,
                           [&](int row, const BlockMatrix::Add& add) {
                             for (int column = row % 3; column <= fine.total(); column += 3)
                               add(column, block_at(fine.first() + row, column));
                           });
  std::vector<Entry> weights;
  for (int node = fine.first(); node < fine.first() + fine.own(); ++node)
    weights.insert(weights.end(), {{node, node / 3, 0.7}, {node, 5 * node % coarse.total(), 0.3}});
  const Interpolation interpolation(matrix, {comm, fine.own(), coarse.own(), weights});
  Vector x(3 * static_cast<std::size_t>(coarse.own() + border));
  for (int i = 0; i < count(x); ++i) x[i] = std::cos(3 * coarse.first() + i);

  const Vector moved = interpolation * x;
  const Vector expected =
      interpolation.transposed_times(matrix.residual(Vector(moved.size()), moved));
  const Vector misses =
      interpolation.coarse_matrix(matrix).residual(expected, products(Vector(x.size(), -1), x));
  BOOST_TEST(comm.max(largest(misses)) < 1e-6 * comm.max(largest(expected)));
}

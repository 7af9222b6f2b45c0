#include "stickslip/algebra/multigrid.h"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

using namespace stickslip;

namespace {

const double pi = std::acos(-1.0);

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
  const Vector sag = IncompleteCholesky(grid_of_springs(Comm::self(), n, 0))
                         .solve(Vector(std::size_t{n} * n, 1.0));
  for (int node = 0; node < n * n; ++node) {
    const int i = node % n + 1;
    BOOST_TEST(sag[node] == i * (n + 1 - i) / 2.0, boost::test_tools::tolerance(1e-5));
  }
}

// A product of sines is an eigenvector of the grid.
BOOST_AUTO_TEST_CASE(multigrid_needs_few_cycles_on_any_grid, *boost::unit_test::label("parallel")) {
  const Comm comm = Comm::world();
  for (const int n : {1, 8, 40, 160}) {
    for (const double across : {1.0, 1e-4}) {
      BOOST_TEST_INFO_SCOPE(n << " nodes a side, " << across << " across");
      const Matrix springs = grid_of_springs(comm, n, across);
      const int own = springs.own_rows();
      const Multigrid hierarchy(springs, Matrix(comm, own, own, {}), [](int /*row*/) { return 0; });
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
  const Multigrid hierarchy(springs, Matrix(comm, own, own, {}), [](int /*row*/) { return 0; });
  const Vector ones(own, 1.0);
  KrylovResult result = gmres(
      comm, [&](const Vector& x) { return springs * x; },
      [&](const Vector& r) { return hierarchy.cycle(r); }, springs * ones, 1e-10, 10);
  add(result.solution, -1, ones);
  BOOST_TEST(comm.max(largest(result.solution)) < 1e-8);
}

#include "stickslip/linear/bulk_factor.h"

#include <boost/test/unit_test.hpp>
#include <numeric>

#include "stickslip/core/maximum.h"
#include "stickslip/linear/survey.h"

using namespace stickslip;

namespace {

/// A cube of nodes, each joined by unit springs to its neighbours and to the ground, and then one
/// unknown of the border. The nodes of one face have constraint points.
struct Lattice {
  Lattice(int side, double ground) {
    const int nodes = side * side * side;
    const int first = 3 * (nodes * comm.rank() / comm.size());
    const int end = 3 * (nodes * (comm.rank() + 1) / comm.size());
    std::vector<Entry> springs;
    std::vector<Entry> columns;
    for (int i = first; i < end; ++i) {
      springs.push_back({i, i, ground});
      for (const int stride : {1, side, side * side}) {
        if (i / 3 / stride % side == 0) continue;
        const int j = i - 3 * stride;
        springs.insert(springs.end(), {{i, i, 1}, {j, j, 1}, {i, j, -1}, {j, i, -1}});
      }
      if (i < 3 * side * side) columns.push_back({i, i, 1});
      forces.push_back(std::sin(i));
    }
    if (comm.rank() + 1 == comm.size()) {
      springs.insert(springs.end(), {{0, 0, 1}, {end, end, 1.5}, {0, end, -1}, {end, 0, -1}});
      columns.push_back({end, 3 * side * side, 1});  // an output functional
      forces.push_back(1);
    }
    problem.dimension = 3;
    problem.border = {0};
    problem.areas.assign(comm.root() ? side * side : 0, 1);
    problem.point_runs = Runs(comm, problem.points());
    problem.stiffness = Matrix(comm, count(forces), count(forces), springs);
    problem.columns = Matrix::tall(comm, count(forces), 3 * side * side + 1, columns);
  }

  /// The greatest force that is out of balance.
  double imbalance(const Vector& unknowns, const Vector& loads) const {
    Vector rest = problem.stiffness * unknowns;
    add(rest, -1, loads);
    return comm.max(largest(rest));
  }

  Comm comm = Comm::world();
  NewtonSystem problem;
  Vector forces;
};

void check_factor(const Lattice& lattice) {
  const NewtonSystem& problem = lattice.problem;
  Timings timings;
  std::vector<int> points(problem.point_runs.total() - 3);
  std::iota(points.begin(), points.end(), 3);
  DenseTeam team(lattice.comm);
  BulkFactor factor(problem, Survey(problem, timings).plan(points), team);
  BOOST_TEST(factor.place(0) == -1);
  const Vector unknowns = factor.solve(lattice.forces);
  BOOST_TEST(lattice.imbalance(unknowns, lattice.forces) < 1e-9);

  Vector weights(problem.columns.columns());
  for (int column = 9; column < count(weights); ++column) weights[column] = std::cos(column);
  Vector loads = problem.columns.combine(weights);
  const Vector by_forces = problem.columns.dots(unknowns);
  const Vector by_weights = problem.columns.dots(factor.solve(loads));
  double worst = 0;
  const Vector both = factor.solve(lattice.forces, [&](Vector& values) {
    Vector chosen(values.size());
    for (int column = 9; column < count(weights); ++column)
      chosen[factor.place(column)] = weights[column];
    const Vector product = factor.compliance().times(chosen, team);
    for (int column = 9; column < count(weights); ++column) {
      worst = greater(worst, std::abs(values[factor.place(column)] - by_forces[column]));
      worst = greater(worst, std::abs(product[factor.place(column)] - by_weights[column]));
    }
    values = chosen;
  });
  BOOST_TEST(worst < 1e-9);
  add(loads, 1, lattice.forces);
  BOOST_TEST(lattice.imbalance(both, loads) < 1e-9);
}

}  // namespace

// This one is large enough for threads, and for separators of several panels.
BOOST_AUTO_TEST_CASE(the_factor_solves_and_gives_the_compliance,
                     *boost::unit_test::label("parallel")) {
  check_factor(Lattice(16, 0.01));
}

BOOST_AUTO_TEST_CASE(the_factor_takes_a_matrix_that_is_not_definite,
                     *boost::unit_test::label("parallel")) {
  check_factor(Lattice(8, -0.2));
}

// The entries are about 1, so single precision leaves about 1e-7 of the unknowns.
BOOST_AUTO_TEST_CASE(a_large_tangent_is_solved_to_single_precision,
                     *boost::unit_test::label("parallel")) {
  Lattice lattice(16, 0.01);
  lattice.problem.nonlinear.emplace();
  Timings timings;
  DenseTeam team(lattice.comm);
  BulkFactor factor(lattice.problem, Survey(lattice.problem, timings).plan({0, 1, 2}), team);
  const Vector unknowns = factor.solve(lattice.forces);
  const double imbalance =
      lattice.imbalance(unknowns, lattice.forces) / lattice.comm.max(largest(unknowns));
  BOOST_TEST(imbalance < 1e-5);
  BOOST_TEST(imbalance > 1e-9);
}

BOOST_AUTO_TEST_CASE(an_order_does_not_outlast_the_springs_that_it_was_made_for,
                     *boost::unit_test::label("parallel")) {
  constexpr int side = 12;
  Lattice lattice(side, 1);
  NewtonSystem& problem = lattice.problem;
  Timings timings;
  Survey survey(problem, timings);
  const auto flops_with = [&](const Matrix& stiffness) {
    problem.stiffness = stiffness;
    ++problem.version;
    const std::optional<Elimination> plan = survey.plan({});
    return lattice.comm.max(plan ? plan->fill().flops : 0);
  };
  std::vector<Entry> springs;
  constexpr int nodes = side * side * side;
  for (int node = 0; lattice.comm.root() && node < nodes; node += 2)
    springs.push_back({3 * node, 3 * (nodes - 1 - node), -1});
  const Matrix apart = problem.stiffness;
  const double first = flops_with(apart);
  BOOST_TEST(flops_with(apart.plus(springs)) > 2 * first);
  BOOST_TEST(flops_with(apart) == first);
}

// A cut through a cube has n² nodes, and its dense block alone (3 n²)³ / 3 operations.
BOOST_AUTO_TEST_CASE(the_fill_of_a_cube_grows_as_nested_dissection_has_it) {
  Vector flops;
  for (const int side : {10, 20}) {
    Timings timings;
    flops.push_back(Survey(Lattice(side, 1).problem, timings).fill().flops);
    BOOST_TEST(flops.back() > 9 * std::pow(side, 6));
    BOOST_TEST(flops.back() < 30 * 9 * std::pow(side, 6));
  }
}

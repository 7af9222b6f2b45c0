#include <boost/test/unit_test.hpp>

#include <random>

#include "stickslip/core/errors.h"
#include "stickslip/core/maximum.h"
#include "stickslip/linear/choice.h"
#include "stickslip/linear/closed_points.h"
#include "stickslip/linear/compliance.h"

using namespace stickslip;

namespace {

constexpr int dimension = 2;

/// A row of nodes joined by unit springs in x and y, with a constraint point on every other one.
/// The chain is free in both directions, and pinned at its first node.
struct Chain {
  explicit Chain(int node_count)
      : nodes(node_count), first(start_of(comm.rank())), own(start_of(comm.rank() + 1) - first) {
    std::vector<Entry> springs;
    std::vector<Entry> columns;
    std::vector<Entry> shapes;
    const int points = start_of(comm.rank() + 1) / 4 - first / 4;
    problem.point_runs = Runs(comm, points);
    const int first_point = problem.point_runs.first();
    problem.pins = {{0, 0, 1}, {1, 1, 1}};
    for (int i = first; i < first + own; ++i) {
      const int node = i / dimension;
      for (const int other : {node - 1, node + 1}) {
        if (other < 0 || other == nodes) continue;
        springs.insert(springs.end(), {{i, i, 1}, {i, dimension * other + i % dimension, -1}});
      }
      if (node == 0) springs.push_back(problem.pins[i]);
      if (node % 2 == 1)
        columns.push_back({i, dimension * (node / 2 - first_point) + i % dimension, 1});
      shapes.push_back({i, i % dimension, 1});
    }
    std::vector<Entry> functional;
    if (comm.root()) functional.push_back({dimension * 2, 0, 1});
    problem.dimension = dimension;
    problem.tolerance = 1e-11;
    problem.stiffness = Matrix(comm, own, own, springs);
    problem.areas.assign(points, 0.5);
    problem.columns = problem.spread_columns(comm, own, columns, 1, functional);
    problem.modes = dimension;
    problem.mode_shapes = Matrix::tall(comm, own, dimension, shapes);
    problem.stiffnesses.assign(points, 2);
    problem.mode_shares.assign(points, {{0, Vec3::axis(0)}, {1, Vec3::axis(1)}});

    for (int i = first; i < first + own; ++i) load.forces.push_back(std::sin(i));
    load.mode_forces = problem.mode_shapes.dots(load.forces);
    for (int point = first_point; point < first_point + points; ++point) {
      load.offsets.emplace_back(0.1 * std::cos(point), 0, 0);
      problem.places.emplace_back(point, 0, 0);
    }
  }

  int start_of(int rank) const { return dimension * (nodes * rank / comm.size()); }

  Comm comm = Comm::world();
  int nodes;
  int first;
  int own;
  NewtonSystem problem;
  Load load;
};

/// The first constraint point sticks. The others are open, stuck or sliding; a few of them at
/// random.
Linearisation random_statuses(const Runs& runs, std::mt19937& random) {
  const int points = runs.total();
  Linearisation linearisation{std::vector<Equation>(points), Dense(dimension, dimension)};
  for (int point = 0; point < points; ++point) {
    Equation& equation = linearisation.equations[point];
    const int status =
        point == 0 ? 1 : static_cast<int>(random() % 20 == 0 ? random() % 3 : point % 3);
    equation.by_traction = Mat3::identity();
    for (int i = 0; i < (status == 1 ? 2 : status / 2); ++i) {
      equation.by_traction[i][i] = 0;
      equation.by_jump[i][i] = 2;
    }
    if (status == 2) equation.by_traction[1][0] = -0.3;
  }
  const auto own = linearisation.equations.begin() + runs.first();
  return {{own, own + runs.own()}, linearisation.springs};
}

/// Every `spacing`th point of all ranks sticks, and the others are open.
Linearisation sticking(const Runs& runs, int spacing) {
  Linearisation linearisation{{}, Dense(dimension, dimension)};
  for (int point = runs.first(); runs.owns(point); ++point)
    linearisation.equations.push_back(point % spacing == 0 ? Equation{{}, Mat3::identity(), {}}
                                                           : Equation{Mat3::identity(), {}, {}});
  return linearisation;
}

/// Calls `check` on the root, with the compliance and the laws of a chain that has no modes.
template <class Check>
void with_all_stuck(Chain& chain, const Check& check) {
  NewtonSystem& problem = chain.problem;
  problem.modes = 0;
  problem.mode_shares.assign(problem.points(), {});
  problem.tolerance = 1e-7;
  Timings timings;
  Costs costs(problem, timings);
  Compliance compliance(problem, timings, costs);
  const Linearisation stuck = sticking(problem.point_runs, 1);
  compliance.cover(stuck, chain.load.offsets);
  const NewtonSystem whole = problem.points_on_root();
  const Linearisation laws{chain.comm.gather(stuck.equations), {}};
  compliance.team().lead(false, [&] { check(whole, compliance, laws); });
}

void check_equations(const Chain& chain, const Linearisation& linearisation, const Iterate& iterate,
                     const Solution& solution) {
  const NewtonSystem& problem = chain.problem;
  const Vector unknowns = solution.unknowns();
  const Vector jumps = problem.columns.transposed_times(unknowns);
  double worst = std::abs(problem.functionals_among(solution.on_columns()).at(0) -
                          problem.columns.dots(unknowns).back());
  for (int point = 0; point < problem.points(); ++point) {
    const Equation& equation = linearisation.equations[point];
    const Vec3 jump = chain.load.offsets[point] + Vec3{jumps[2 * point], jumps[2 * point + 1], 0} +
                      problem.mode_jump(point, iterate.amplitudes);
    worst = greater(worst, norm(jump - iterate.jumps[point]));
    worst = greater(
        worst, norm(equation.by_traction * iterate.tractions[point] + equation.by_jump * jump));
  }
  Vector imbalance = problem.stiffness * unknowns;
  add(imbalance, -1, chain.load.forces);
  add(imbalance, -1, problem.columns * problem.point_forces(iterate.tractions));
  Vector on_modes = problem.mode_forces(iterate.tractions);
  add(on_modes, 1, chain.load.mode_forces);
  BOOST_TEST(largest({worst, largest(imbalance), largest(on_modes)}) < 1e-8);
  BOOST_TEST(solution.dot(SparseVector(chain.load.forces)) ==
                 chain.comm.sum(dot(chain.load.forces, unknowns)),
             boost::test_tools::tolerance(1e-8));
}

void check_path(const Chain& chain, PathKind kind,
                const std::function<Linearisation(int)>& linearise, int rounds) {
  Timings timings;
  LinearLog log{timings, [](const std::string& message) { BOOST_ERROR(message); }};
  const std::unique_ptr<ChosenPath> path = choose_path(chain.problem, kind, {}, log);
  path->set_load(chain.load);
  const std::vector<Vec3> zeros(chain.problem.points());
  Iterate iterate{zeros, chain.load.offsets, Vector(dimension)};
  for (int round = 0; round < rounds; ++round) {
    const Linearisation linearisation = linearise(round);
    int solves = 0;
    do {
      BOOST_TEST_REQUIRE(path->solve(linearisation, iterate));
    } while (!iterate.in_balance && ++solves < 10);
    check_equations(chain, linearisation, iterate, *path->solution(iterate));
  }
  BOOST_TEST((log.iterations > 0) == (kind == PathKind::multigrid));
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_path_solves_the_equations_as_statuses_change,
                     *boost::unit_test::label("parallel")) {
  const Chain chain(60);
  for (const PathKind kind : {PathKind::direct, PathKind::condensed, PathKind::multigrid}) {
    std::mt19937 random(7);
    check_path(
        chain, kind,
        [&](int /*round*/) { return random_statuses(chain.problem.point_runs, random); }, 12);
  }
}

BOOST_AUTO_TEST_CASE(a_load_may_be_given_partly_as_weights_of_the_columns,
                     *boost::unit_test::label("parallel")) {
  Chain chain(60);
  std::vector<Vec3> tractions;
  for (const Vec3& place : chain.problem.places) tractions.emplace_back(std::cos(place[0]), 1, 0);
  Load& load = chain.load;
  load.parts = {chain.problem.point_forces(tractions), SparseVector(load.forces)};
  add(load.forces, 1, chain.problem.columns * load.parts->weights);
  std::mt19937 random(7);
  check_path(
      chain, PathKind::condensed,
      [&](int /*round*/) { return random_statuses(chain.problem.point_runs, random); }, 3);
}

BOOST_AUTO_TEST_CASE(many_closed_points_are_solved_by_iteration,
                     *boost::unit_test::label("parallel")) {
  const Chain chain(5000);
  Timings timings;
  const Costs costs(chain.problem, timings);
  std::mt19937 random(7);
  const auto linearise = [&](int /*round*/) {
    Linearisation made = random_statuses(chain.problem.point_runs, random);
    const Closure closure = closure_of(chain.problem, made);
    BOOST_TEST(costs.dense_iteration(closure) < costs.elimination(closure));
    return made;
  };
  check_path(chain, PathKind::condensed, linearise, 1);
}

// Like a thin sheet, this chain gives way as a whole far more than between two points. Held at all
// of them, it has a unit force at each end, and none between, if the gaps grow by 2 from one to the
// next.
BOOST_AUTO_TEST_CASE(a_compliance_beyond_single_precision_is_solved_by_iteration,
                     *boost::unit_test::label("parallel")) {
  Chain chain(1200);
  NewtonSystem& problem = chain.problem;
  constexpr double mount = 1e-8;
  problem.stiffness = problem.stiffness.plus(
      chain.comm.root() ? std::vector<Entry>{{0, 0, mount - 1}, {1, 1, mount - 1}}
                        : std::vector<Entry>());
  with_all_stuck(chain, [&](const NewtonSystem& whole, const Compliance& compliance,
                            const Linearisation& laws) {
    std::vector<Vec3> lacks(whole.points());
    for (int point = 0; point < count(lacks); ++point) lacks[point][0] = 2 * point;
    ClosedPoints closed(whole, compliance);
    Iterate iterate{std::vector<Vec3>(lacks.size()), {}, {}};
    BOOST_CHECK(closed.linearise(laws) && closed.solve(lacks, {}, {}, iterate));
    double worst = 0;
    for (int point = 0; point < count(lacks); ++point) {
      const double force = point == 0 ? -1 : point + 1 == count(lacks) ? 1 : 0;
      worst = greater(worst,
                      norm(whole.areas[point] * iterate.tractions[point] - force * Vec3::axis(0)));
    }
    BOOST_TEST(worst < 1e-5);
  });
}

// The chain's eigenvalues are ((2 j - 1) π / 2400)², and a negative bed takes five below zero in
// each direction. Held at every other node and moved as a whole, it pushes on each but the last
// with the bed of two nodes.
BOOST_AUTO_TEST_CASE(a_bulk_that_would_buckle_takes_few_iterations,
                     *boost::unit_test::label("parallel")) {
  Chain chain(1200);
  NewtonSystem& problem = chain.problem;
  constexpr double bed = -2e-4;
  std::vector<Entry> springs;
  for (int i = chain.first; i < chain.first + chain.own; ++i) springs.push_back({i, i, bed});
  problem.stiffness = problem.stiffness.plus(springs);
  with_all_stuck(chain, [&](const NewtonSystem& whole, const Compliance& compliance,
                            const Linearisation& laws) {
    BOOST_TEST(compliance.negative_part().rows() == 10);
    const std::vector<Vec3> lacks(whole.points(), Vec3::axis(0));
    ClosedPoints closed(whole, compliance);
    Iterate iterate{std::vector<Vec3>(lacks.size()), {}, {}};
    BOOST_CHECK(closed.linearise(laws) && closed.solve(lacks, {}, {}, iterate));
    BOOST_TEST(closed.products() < 10);
    double worst = 0;
    for (int point = 1; point + 1 < count(lacks); ++point)
      worst = greater(worst, std::abs(whole.areas[point] * iterate.tractions[point][0] / bed - 2));
    BOOST_TEST(worst < 1e-2);
  });
}

BOOST_AUTO_TEST_CASE(the_candidates_grow_with_the_contact_zone,
                     *boost::unit_test::label("parallel")) {
  Chain chain(3000);
  const Runs& runs = chain.problem.point_runs;
  const int points = runs.total();
  chain.problem.nonlinear = Nonlinearity{};
  Timings timings;
  Costs costs(chain.problem, timings);
  Compliance compliance(chain.problem, timings, costs);
  compliance.cover(sticking(runs, points), chain.load.offsets);
  BOOST_TEST(!compliance.covers_all());
  std::vector<int> some;
  for (int point = 0; point < points; point += 7) some.push_back(point);
  compliance.cover(sticking(runs, 7), chain.load.offsets);
  for (const int point : some) BOOST_TEST(compliance.place(dimension * point) >= 0);
  // The pin, which a tangent gets a second time, and the springs up to the point's node are in
  // series.
  const int last = compliance.place(dimension * some.back());
  if (chain.comm.root())
    BOOST_TEST(compliance.matrix()(last, last) == 2 * some.back() + 1.5,
               boost::test_tools::tolerance(1e-9));
}

BOOST_AUTO_TEST_CASE(a_job_that_cannot_fit_is_refused_with_its_estimate,
                     *boost::unit_test::label("parallel")) {
  BOOST_CHECK_NO_THROW(require_memory("little", 1, root_memory_mb(Comm::world())));
  BOOST_CHECK_EXCEPTION(
      require_memory("much", 1024e6, root_memory_mb(Comm::world())), PathFailure,
      [](const PathFailure& failure) {
        return std::string(failure.what()).rfind("much needs about 1000000.0 GB", 0) == 0;
      });
}

BOOST_AUTO_TEST_CASE(a_factor_that_cannot_grow_still_serves_the_last_solution,
                     *boost::unit_test::label("parallel")) {
  // The dense matrix of all these constraint points would take 4 TB.
  constexpr int points = 500000;
  Chain chain(60);
  NewtonSystem& problem = chain.problem;
  std::vector<Entry> map = problem.columns.own_column_entries();
  problem.areas.resize(points / chain.comm.size(), 1);
  problem.point_runs = Runs(chain.comm, problem.points());
  problem.columns = problem.spread_columns(chain.comm, chain.own, std::move(map));
  problem.stiffnesses.resize(problem.points(), 1);
  Timings timings;
  Costs costs(problem, timings);
  Compliance compliance(problem, timings, costs);
  const std::vector<Vec3> jumps(problem.points());
  compliance.cover(sticking(problem.point_runs, points), jumps);
  BOOST_CHECK_THROW(compliance.cover(sticking(problem.point_runs, 1), jumps), PathFailure);
  Vector imbalance = problem.stiffness * compliance.solve(chain.load.forces);
  add(imbalance, -1, chain.load.forces);
  BOOST_TEST(largest(imbalance) < 1e-10);
}

BOOST_AUTO_TEST_CASE(the_automatic_choice_follows_the_size_of_the_contact,
                     *boost::unit_test::label("parallel")) {
  const Chain chain(8000);
  Timings timings;
  LinearLog log{timings, [](const std::string& message) { BOOST_ERROR(message); }};
  BOOST_TEST(choose_path(chain.problem, PathKind::automatic, {4000, 100}, log)->name() == "direct");
  const std::unique_ptr<ChosenPath> path =
      choose_path(chain.problem, PathKind::automatic, {50, 1000}, log);
  BOOST_TEST(path->name() == "condensed");

  path->set_load(chain.load);
  Iterate iterate{std::vector<Vec3>(chain.problem.points()), chain.load.offsets, Vector(dimension)};
  const Linearisation stuck = sticking(chain.problem.point_runs, 1);
  for (int round = 0; round < 3; ++round) BOOST_TEST(path->solve(stuck, iterate));
  BOOST_TEST(path->name() == "direct");
  check_equations(chain, stuck, iterate, *path->solution(iterate));
}

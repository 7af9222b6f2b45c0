// Counts the V-cycles that reduce the residual of one Newton system of the sphere model by 1e-8.
// The system is that of partial slip: stuck within two thirds of the contact radius, which is one.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <petscsys.h>

#include "stickslip/algebra/runtime.h"
#include "stickslip/input/read_case.h"
#include "stickslip/linear/saddle.h"
#include "stickslip/nonlinear/system.h"

using namespace stickslip;

namespace {

constexpr double friction = 0.3;

/// Sliding is along the first tangent, and the trial shear is a third above the bound.
Equation equation_at(double radius, double stiffness) {
  Mat3 held = radius < 1 ? Mat3::identity() : Mat3{};
  if (radius < 1 && radius > 2.0 / 3) held.rows = {Vec3::axis(0), {friction, 0, 0}, {0, 0, 0.75}};
  return {Mat3::identity() - held, stiffness * held, {}};
}

/// PETSc's counts so far of this rank's messages, their bytes, and its reductions.
std::array<double, 3> traffic() {
  return {petsc_isend_ct + petsc_send_ct, petsc_isend_len + petsc_send_len, petsc_allreduce_ct};
}

void measure(const char* case_file) {
  const Comm comm = Comm::world();
  Setup setup(comm, read_case(comm, case_file), [&](const Case& input, Timings& timings) {
    return build_model(comm, input, timings);
  });
  const System system(setup, 0, prescribed_in(setup.input, 0, {}));
  const NewtonSystem& problem = system.problem();
  Linearisation linearisation;
  for (int point = 0; point < problem.points(); ++point) {
    const Vec3& centre = setup.point(point).centre;
    linearisation.equations.push_back(
        equation_at(std::hypot(centre[0], centre[1]), problem.stiffnesses[point]));
  }
  Schedule schedule(setup.solid, setup.dirichlet, setup.interfaces, nullptr);
  schedule.begin(0, schedule.at_rest(), {});
  const auto loads = system.load_state(schedule, schedule.at(1, 1), {});

  const Stopwatch watch;
  Saddle saddle(problem);
  if (!saddle.linearise(linearisation, loads->load, {}))
    throw SystemError("the model has a free body.");
  std::vector<Matrix> coarsening;
  const Multigrid hierarchy = saddle.hierarchy(coarsening);
  const double built = watch.seconds();
  const std::vector<Vec3> zeros(problem.points());
  const Vector residual =
      saddle.residual(loads->load, Vector(problem.stiffness.own_rows()), {zeros, zeros, {}});
  const std::array<double, 3> before = traffic();
  const KrylovResult result = gmres(
      comm, [&](const Vector& x) { return saddle.times(x); },
      [&](const Vector& r) { return saddle.precondition(hierarchy, r); }, residual,
      1e-8 * std::sqrt(comm.sum(dot(residual, residual))), 100);
  std::array<double, 3> sent = traffic();
  for (int i = 0; i < 3; ++i) sent[i] = (sent[i] - before[i]) / result.iterations;
  const double seconds = watch.seconds() - built;
  const auto by_rank = [&](double value) { return comm.gather(Vector{value}); };
  const Vector messages = by_rank(sent[0]);
  const Vector bytes = by_rank(sent[1]);
  if (!comm.root()) return;
  fmt::print(R"({{"unknowns": {}, "sites": {}, "cycles": {}, "hierarchy_seconds": {:.2f}, )"
             R"("krylov_seconds": {:.2f}, "messages": [{}], "bytes": [{}], "reductions": {}}})"
             "\n",
             problem.dimension * setup.model.total_nodes, problem.point_runs.total(),
             result.iterations, built, seconds, fmt::join(messages, ", "), fmt::join(bytes, ", "),
             sent[2]);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw InputError("usage: multigrid_unit CASE [PETSC_OPTIONS]");
    const Runtime runtime({argv + 2, argv + argc});
    measure(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
  }
}

#include "stickslip/dynamics/velocity_projection.h"

#include <algorithm>

#include "stickslip/nonlinear/contact_maps.h"

namespace stickslip {
namespace {

/// With F = (M + this × Δt² K)⁻¹ M, velocities are multiplied by 2 F - F². A vibration loses about
/// (this × ω² Δt²)² of its speed in a time step, and a rigid motion nothing.
constexpr double filter_width = 0.25;

/// Newton's method for the impulses nearly always ends within the first of these. At the second it
/// takes its best iterate, as a shorter time step would meet the same impact.
constexpr int iterations_before_lagging = 8;
constexpr int most_iterations = 40;

/// The projector on the jumps that a law keeps from changing.
Mat3 held_directions(const Response& response) {
  Mat3 held;
  if (std::abs(response.by_traction[0][0] - 1) < 1e-12) held[0][0] = 1;
  Mat3 shear = response.by_traction;
  shear[0] = {};
  shear[1][0] = shear[2][0] = 0;
  if (response.status == ContactStatus::stick && norm(shear * shear - shear) < 1e-9) held += shear;
  return held;
}

Vector scaled(double factor, Vector values) {
  for (double& value : values) value *= factor;
  return values;
}

/// A free scalar need have no mass. It gets this part of the model's.
constexpr double least_mass = 1e-14;

}  // namespace

ActiveSet active_set(const System& system, const Evaluation& evaluation,
                     const NodalForces& forces) {
  const Setup& setup = system.setup();
  const int dimension = setup.solid.dimension();
  ActiveSet active{std::vector<Mat3>(system.points().size()), Vector(setup.model.bodies.size())};
  std::vector<bool> touches(system.points().size());
  for (int point = 0; point < count(touches); ++point) {
    if (setup.slides(point) && forces.kinematics[point].compliance > 0) continue;
    active.directions[point] = held_directions(evaluation.responses[point]);
    touches[point] = norm(active.directions[point]) > 0 && point < setup.contact_points() &&
                     !setup.input.contacts[setup.contact_of(point)].tied;
  }
  for (const Entry& entry : forces.force_map) {
    if (!touches[entry.column / dimension] || entry.row >= setup.solid.scalar_unknown(0)) continue;
    active.bodies[setup.model.nodes[setup.solid.local_place(entry.row) / dimension].body] = 1;
  }
  setup.comm.sum(active.bodies);
  for (double& flag : active.bodies) flag = std::min(flag, 1.0);
  return active;
}

/// The unknowns are the velocities times Δt, and the forces impulses over Δt, so that the system
/// has the units and the sizes of a time step's.
struct VelocityProjection::Task {
  const State& state;
  double duration;
  Basis basis;
  std::vector<Entry> map;  ///< the force map, per meshed area
  std::vector<StressRule> rules{};
  Vector before{};
  Vector held{};
  std::vector<Vec3> held_jumps{};
  Vector forces{};
  NewtonSolver* solver = nullptr;
  std::optional<FlowStep> flow{};

  double per_square() const { return 1 / (duration * duration); }
};

struct VelocityProjection::Result {
  Vector after;
  Vector impulses;  ///< that the constraint points and the supports take
  Iterate points;
};

VelocityProjection::VelocityProjection(const System& system)
    : system_(system), solid_(system.setup().solid), changing_(system.setup(), false) {
  for (const ConstraintPoint& point : system.points()) areas_.push_back(point.area);
  changing_.set_points(system.points());
  changing_.system.nonlinear = Nonlinearity{{}, {}, areas_};
}

Vector VelocityProjection::times_mass(const Task& task, const Vector& values) const {
  return scaled(task.per_square(), system_.corrector().assembler().masses().momenta(
                                       *task.state.iterate.configuration, values));
}

Vector VelocityProjection::times_matrix(const Task& task, const Vector& values) const {
  const Bulk& bulk = system_.corrector().assembler().bulk();
  if (!bulk.is_linear()) return matrix_.times(solid_, values);
  Vector product = times_mass(task, values);
  add(product, 1, bulk.tangent_times(task.rules, values));
  return product;
}

StiffnessTerms VelocityProjection::matrix_of(const Task& task) const {
  Assembler& assembler = system_.corrector().assembler();
  const Configuration& now = *task.state.iterate.configuration;
  StiffnessTerms matrix =
      assembler.bulk().respond({now, now, task.rules, *task.state.material}).stiffness;
  assembler.masses().add_matrix(now, task.per_square(), matrix.entries);
  for (int scalar = 0; scalar < solid_.scalars(); ++scalar) {
    solid_.add_at_scalar(matrix.entries, scalar, solid_.scalar_unknown(scalar),
                         least_mass * assembler.masses().total() * task.per_square());
  }
  return matrix;
}

NewtonSolver& VelocityProjection::solver_for(const Task& task) {
  const Corrector& corrector = system_.corrector();
  const auto fill = [&](NewtonSolver& solver, const StiffnessTerms& matrix) {
    const Assembler& assembler = system_.corrector().assembler();
    const double typical =
        std::max(corrector.typical_stiffness(),
                 task.per_square() * assembler.masses().total() / solid_.unknowns());
    solver.set_force_map(task.basis.reduce_forces(task.map));
    solver.set_stiffness(system_.constraints(), task.basis, matrix, typical,
                         system_.corrector().modes_at(*task.state.iterate.configuration, true));
  };
  if (!system_.corrector().assembler().bulk().is_linear()) {
    matrix_ = matrix_of(task);
    fill(changing_, matrix_);
    return changing_;
  }
  Vector key{task.duration};
  for (const StressRule& rule : task.rules) key.push_back(rule.viscosity);
  return solvers_.find(key, [&] {
    auto made =
        std::make_unique<NewtonSolver>(system_.setup(), corrector.may_condense(task.duration));
    made->set_points(system_.points());
    fill(*made, matrix_of(task));
    return made;
  });
}

// Each application of F obeys the equations. The impulses of the second are all that act.
std::optional<VelocityProjection::Result> VelocityProjection::filter(
    const Task& task, const std::vector<Equation>& equations) {
  const NewtonSystem& problem = task.solver->system;
  Linearisation linearisation{equations, Dense(problem.modes, problem.modes)};
  for (int mode = 0; mode < problem.modes; ++mode)
    linearisation.springs(mode, mode) =
        least_mass * system_.corrector().assembler().masses().total() * task.per_square();

  Result result{task.held, task.forces, {{}, task.held_jumps, {}}};
  for (const bool is_second : {false, true}) {
    if (is_second) {
      Vector rest = task.before;
      add(rest, -1, result.after);
      result.impulses = times_mass(task, rest);
    }
    Load load{task.basis.reduce(result.impulses), {}, result.points.jumps, {}, true};
    if (problem.modes > 0) load.mode_forces = problem.mode_shapes.dots(load.forces);
    load.flow = task.flow;
    if (is_second && load.flow) load.flow->volumes.assign(load.flow->volumes.size(), 0);
    LinearPath& path = task.solver->path();
    path.set_load(load);
    result.points = {std::vector<Vec3>(areas_.size()), task.state.iterate.jumps,
                     Vector(problem.modes)};
    if (!solve_exactly(path, linearisation, result.points)) return std::nullopt;
    const Vector more = task.basis.expand(task.solver->unknowns(result.points));
    add(result.after, 1, more);
    if (!is_second) continue;
    add(result.impulses, -1, times_matrix(task, more));
    if (task.flow)
      add(result.impulses, 1, system_.corrector().flow().forces_of(result.points.flow));
  }
  return result;
}

VelocityProjection::Energies VelocityProjection::project(const State& state, const LoadState& loads,
                                                         const ActiveSet& active, ImpulseLaws* laws,
                                                         NodalForces& forces, DynamicState& motion,
                                                         const Vector* travel) {
  const Comm& comm = solid_.comm();
  const TimeStep& time_step = *loads.time_step;
  const Configuration& now = *state.iterate.configuration;
  const int points = count(areas_);
  std::vector<Entry> pushes = forces.force_map;
  pushes.insert(pushes.end(), forces.late_pushes.begin(), forces.late_pushes.end());
  Task task{state, time_step.duration, Basis(system_.constraints(), now, now, false),
            per_area(pushes, solid_.dimension(), areas_)};
  task.before = scaled(time_step.duration, motion.velocities);
  Vector steps = loads.motions;
  add(steps, -1, time_step.just_before->motions);
  task.held = task.basis.held_part(scaled(time_step.duration / time_step.lag, steps));
  task.held_jumps = jumps_by(solid_, points, task.map, task.held);

  std::vector<Vec3> present = jumps_by(solid_, points, task.map, task.before);
  std::vector<Equation> equations(points);
  Vector miss = task.basis.held_part(task.before);
  add(miss, -1, task.held);
  double greatest_miss = largest(miss);
  for (int point = 0; point < points; ++point) {
    const ConstraintPoint& about = system_.points()[point];
    const Mat3& fast = active.directions[point];
    const double cover = system_.problem().areas[point] / areas_[point];
    const Vec3 shift = cover * time_step.duration / time_step.lag *
                       (loads.shifts[point] - time_step.just_before->shifts[point]);
    task.held_jumps[point] += shift;
    present[point] += shift;
    greatest_miss = std::max(greatest_miss, norm(fast * present[point]));
    equations[point] = holding(about, fast);
  }
  comm.max_each(greatest_miss);
  const double speed = comm.max(largest(task.before));
  const bool is_consistent =
      laws != nullptr ? greatest_miss <= 1e-9 * speed
                      : greatest_miss == 0 && (speed == 0 || solid_.input().rigids.empty());
  const CoupledFlow& flow = system_.corrector().flow();
  const bool has_flow = travel != nullptr && flow.is_active();
  if (largest(active.bodies) == 0 && is_consistent && !has_flow) return {};

  const Timed timed(system_.setup().timings, "velocities");
  task.rules.assign(solid_.model().bodies.size(), {false, 0, 0});
  for (int body = 0; body < count(active.bodies); ++body)
    task.rules[body].viscosity = filter_width * active.bodies[body];
  task.solver = &solver_for(task);
  task.forces = times_mass(task, task.before);
  add(task.forces, -1, times_matrix(task, task.held));

  if (has_flow) {
    Vector free_travel = *travel;
    add(free_travel, -1, task.held);
    task.flow =
        flow.swelling_like(free_travel, task.basis, system_.corrector().modes_at(now, true));
  }

  if (laws != nullptr) laws->start(equations);
  std::optional<Result> best;
  double least_excess = HUGE_VAL;
  for (int iteration = 1; iteration <= most_iterations && least_excess > 1; ++iteration) {
    std::optional<Result> next = filter(task, equations);
    if (!next) break;
    if (laws != nullptr && iteration == iterations_before_lagging) laws->lag_pressure();
    const double excess =
        laws != nullptr ? laws->update(next->points.tractions, next->points.jumps, equations) : 0;
    if (!(excess < least_excess)) continue;
    least_excess = excess;
    best = std::move(next);
    if (laws != nullptr) motion.impacts = laws->impacts(present);
  }
  if (!best) return {};

  const auto& [after, impulses, found] = *best;
  motion.velocities = scaled(1 / time_step.duration, after);
  Energies energies{-dot(impulses, after)};
  for (int point = 0; point < count(motion.impacts); ++point) {
    if (!motion.impacts[point]) continue;
    energies.work -= areas_[point] * dot(found.tractions[point], found.jumps[point]);
    energies.heat += system_.problem().areas[point] * motion.impacts[point]->heat;
  }
  comm.sum_each(energies.work, energies.heat);
  energies.loss = energies.work + comm.sum(dot(task.before, times_mass(task, task.before)) -
                                           dot(after, times_mass(task, after))) /
                                      2;
  if (laws == nullptr) return energies;
  motion.settling = found.tractions;
  add(forces.inner, -1, impulses);
  add(forces.contact, 1, forces_by(solid_, pushes, motion.settling));
  return energies;
}

}  // namespace stickslip

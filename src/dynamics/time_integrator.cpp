#include "stickslip/dynamics/time_integrator.h"

#include <algorithm>

#include "stickslip/dynamics/initial_velocities.h"
#include "stickslip/dynamics/strain_rates.h"
#include "stickslip/dynamics/time_error.h"
#include "stickslip/materials/material.h"
#include "stickslip/nonlinear/contact_maps.h"

namespace stickslip {
namespace {

/// The roughness sets a viscosity, and each value of that needs its own factor of a linear bulk. So
/// it takes only powers of four down to this one, or zero, and keeps its level for as long as it
/// can.
constexpr double least_level = 1.0 / 64;

double level_of(double roughness, double last) {
  if (roughness >= last / 6 && roughness <= 3 * last) return last;
  if (roughness < least_level) return 0;
  return std::pow(4, std::round(std::log2(roughness) / 2));
}

/// A time step of this part of a wave's way across a body no longer resolves its slowest vibration.
constexpr double resolved_part = 0.25;

/// Marks the permeable bodies too, if such a time step resolves none of their vibrations. The flow
/// would damp those at once, but the midpoint rule lets them alternate.
Vector with_draining_bodies(Vector bodies, const Setup& setup, double duration) {
  if (!setup.fluid) return bodies;
  const Model& model = setup.model;
  for (int cell = 0; cell < model.owned_cells; ++cell) {
    const MaterialInput& material = setup.solid.material(cell);
    const int body = body_of(model, cell);
    const double slowness =
        std::sqrt(material.density.value_or(0) / material.law->constants().young);
    if (material.permeability > 0 && duration > resolved_part * model.bodies[body].size * slowness)
      bodies[body] = 1;
  }
  setup.comm.sum(bodies);
  for (double& flag : bodies) flag = std::min(flag, 1.0);
  return bodies;
}

}  // namespace

TimeIntegrator::TimeIntegrator(const System& system)
    : system_(system), setup_(system.setup()), projection_(system) {}

State stop_motion(State state) {
  state.works = {};
  if (!state.motion) return state;
  state.works.numerical = state.motion->kinetic;
  const auto motion = std::make_shared<DynamicState>();
  motion->velocities.resize(state.motion->velocities.size());
  motion->trend.peak_energy = state.motion->trend.peak_energy;
  state.motion = motion;
  state.is_moving = false;
  return state;
}

State TimeIntegrator::start_motion(State state, const LoadState& opening) {
  const Configuration& now = *state.iterate.configuration;
  DynamicState motion = state.motion ? *state.motion : DynamicState();
  if (!state.motion) motion.velocities = initial_velocities(setup_.solid);
  const bool is_thrown = !state.motion && setup_.comm.max(largest(motion.velocities)) > 0;
  NodalForces forces = *state.forces;
  const VelocityProjection::Energies energies = projection_.project(
      state, opening, {std::vector<Mat3>(system_.points().size()), {}}, nullptr, forces, motion);
  measure(now, motion);
  state.works =
      is_thrown ? Works{0, 0, 0, 0, motion.kinetic} : Works{energies.work, 0, 0, energies.loss, 0};

  // The loads may have jumped, so whatever touches starts as if it were rough.
  Evaluation closed{std::vector<Response>(system_.points().size()), {}};
  for (int point = 0; point < count(closed.responses); ++point)
    closed.responses[point].by_traction[0][0] = state.iterate.tractions[point][0] > 0 ? 1 : 0;
  const StepInput& step = *opening.time_step->step;
  motion.roughness = with_draining_bodies(active_set(system_, closed, forces).bodies, setup_,
                                          step.duration / std::max(step.increments, 1));
  motion.trend = {motion.velocities, {}, 0, now.displacement, 0, motion.trend.peak_energy};
  state.is_moving = motion.kinetic > 0;
  state.motion = std::make_shared<DynamicState>(std::move(motion));
  return state;
}

void TimeIntegrator::prepare(const State& committed, TimeStep& step) {
  step.velocities = {committed.motion, &committed.motion->velocities};
  step.viscosities.assign(committed.motion->roughness.size(), 0);
  add(step.viscosities, 0.5, committed.motion->roughness);
}

Iterate TimeIntegrator::predict(const State& committed, const TimeStep& step) {
  Iterate guess = committed.iterate;
  add(guess.correction, step.duration, committed.motion->trend.velocities);
  return guess;
}

void TimeIntegrator::finish(const State& from, const Attempt& attempt, State& to) {
  const Configuration& start = *from.iterate.configuration;
  const Configuration& now = *to.iterate.configuration;
  const TimeStep& time_step = *to.loads->time_step;
  const Vector travel = travel_between(setup_.solid, start, now, true);
  NodalForces forces = *to.forces;
  DynamicState motion;
  Works& works = to.works;
  works.numerical = dot(forces.viscous_work, time_step.viscosities) - forces.turning_work;
  double damped = time_step.step->stiffness_damping *
                  dot(forces.viscous_work, Vector(forces.viscous_work.size(), 1));
  if (time_step.step->mass_damping > 0)
    damped += time_step.step->mass_damping * masses().product(start, travel, travel);
  works.damping += damped / time_step.duration;
  const double of_pressure = pressure_work(from, to, travel);

  motion.velocities = masses().end_velocities(midpoint_step(from, time_step), now);
  const ActiveSet active = active_set(system_, attempt.evaluation, forces);
  const Increment increment{system_,
                            from,
                            *to.loads,
                            {0, 0, 0, setup_.input.tolerance},
                            {},
                            attempt.status_changes,
                            attempt.released};
  const bool has_laws = setup_.input.revision != Revision::first;
  ImpulseLaws laws(increment, attempt,
                   has_laws ? impact_covers(increment, attempt, forces) : Vector());
  const VelocityProjection::Energies impact =
      projection_.project(to, *to.loads, active, &laws, forces, motion, &travel);
  works.external += impact.work;
  works.numerical += impact.loss;
  // On a curved surface the pressure at the step's end can do a little work along the step's chord.
  // And an impulse that takes back some of the friction may return more than that has taken.
  const double gain = of_pressure - works.numerical + std::min(0.0, impact.heat);
  if ((now.is_finite || has_laws) && gain > 0)
    works.numerical += remove_energy(now, gain, motion.velocities);
  works.numerical += forces.unaccounted;
  measure(now, motion);
  to.forces = std::make_shared<NodalForces>(std::move(forces));

  motion.strain_rates =
      strain_rates(system_.corrector().assembler().bulk(), start, now, time_step.duration);
  motion.roughness = roughness_after(
      *from.motion, motion, with_draining_bodies(active.bodies, setup_, time_step.duration));
  motion.vibration = from.motion->vibration;
  for (int point = 0; point < setup_.contact_points(); ++point) {
    if (attempt.evaluation.responses[point].status != ContactStatus::open &&
        !setup_.input.contacts[setup_.contact_of(point)].tied)
      motion.vibration.has_touched = true;
  }
  motion.vibration.has_touched = setup_.comm.any(motion.vibration.has_touched);
  motion.error =
      time_error(system_, from, to, std::abs(of_pressure) + impact.loss - impact.heat, motion);
  to.is_moving = motion.kinetic > 0;
  to.motion = std::make_shared<DynamicState>(std::move(motion));
}

double TimeIntegrator::pressure_work(const State& from, const State& to,
                                     const Vector& travel) const {
  const std::vector<Vec3> ways =
      jumps_by(setup_.solid, count(system_.points()), to.forces->force_map, travel);
  double work = 0;
  for (int point = 0; point < setup_.contact_points(); ++point) {
    const ConstraintPoint& about = system_.points()[point];
    if (about.is_soft || setup_.input.contacts[setup_.contact_of(point)].bond) continue;
    const double shift = to.loads->shifts[point][0] - from.loads->shifts[point][0];
    work +=
        to.iterate.tractions[point][0] * (ways[point][0] + system_.problem().areas[point] * shift);
  }
  return setup_.comm.sum(work);
}

Vector TimeIntegrator::impact_covers(const Increment& increment, const Attempt& attempt,
                                     const NodalForces& forces) const {
  Vector covers(setup_.contact_points());
  for (int point = 0; point < count(covers); ++point) {
    const ConstraintPoint& about = system_.points()[point];
    const bool is_joined = setup_.input.contacts[setup_.contact_of(point)].tied ||
                           increment.committed.joined(point) > 0;
    const bool is_compliant = setup_.slides(point) && forces.kinematics[point].compliance > 0;
    if (!is_joined && !is_compliant &&
        attempt.evaluation.responses[point].status != ContactStatus::open)
      covers[point] = system_.problem().areas[point] / about.area;
  }
  return covers;
}

double TimeIntegrator::remove_energy(const Configuration& now, double energy,
                                     Vector& velocities) const {
  const Solid& solid = setup_.solid;
  const Basis basis(system_.constraints(), now, now, false);
  Vector way = velocities;
  for (int d = 0; d < solid.dimension(); ++d) {
    Vector drift(velocities.size());
    for (int node = 0; node < solid.model().owned_nodes; ++node)
      drift[solid.dimension() * node + d] = 1;
    for (int r = 0; r < count(solid.input().rigids); ++r)
      solid.add_at_scalar(drift, Solid::rigid_scalar(r, d), 1);
    if (setup_.comm.max(largest(basis.held_part(drift))) > 0) continue;
    add(way, -masses().product(now, drift, velocities) / masses().product(now, drift, drift),
        drift);
  }
  add(way, -1, basis.held_part(way));
  const double along = masses().product(now, way, velocities);
  const double square = masses().product(now, way, way);
  if (!(along > 0)) return 0;
  const double taken = std::min(energy, along * along / (2 * square));
  add(velocities,
      -2 * taken / (along + std::sqrt(std::max(0.0, along * along - 2 * square * taken))), way);
  return taken;
}

Vector TimeIntegrator::roughness_after(const DynamicState& before, const DynamicState& after,
                                       const Vector& bodies) const {
  if (setup_.comm.max(count(before.strain_rates)) == 0) return bodies;
  Vector values =
      products(bodies, roughness(setup_.solid, before.strain_rates, after.strain_rates));
  if (!system_.corrector().assembler().bulk().is_linear() ||
      setup_.input.revision == Revision::first)
    return values;
  for (int body = 0; body < count(values); ++body)
    values[body] = level_of(values[body], before.roughness[body]);
  return values;
}

void TimeIntegrator::measure(const Configuration& now, DynamicState& motion) const {
  const Vector momenta = masses().momenta(now, motion.velocities);
  motion.kinetic = setup_.comm.sum(dot(momenta, motion.velocities)) / 2;
  motion.momentum = masses().totals(now, momenta);
}

}  // namespace stickslip

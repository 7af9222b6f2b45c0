#include "stickslip/nonlinear/work.h"

namespace stickslip {
namespace {

/// Like `work_of`, for the forces of `loads` and a state with a Solution.
double force_work(const System& system, const LoadState& loads, const State& state) {
  const Load& load = loads.load;
  const double pushed =
      load.parts ? system.setup().comm.sum(dot(load.parts->weights, state.solution->on_columns()))
                 : 0;
  return state.solution->dot(loads.reduced_forces) + pushed +
         dot(load.mode_forces, state.iterate.amplitudes);
}

/// The work of a state's inner forces on the prescribed motions of `loads`.
double pull_work(const System& system, const LoadState& loads, const State& state) {
  return state.solution->dot(loads.reduced_pull) +
         system.setup().comm.sum(dot(loads.pull, state.loads->motions));
}

/// The work of a state's tractions on the changes of `gap` and of the switchable constraints' and
/// springs' targets. Without nodal forces, that on the prescribed motions is here too.
double shift_work(const System& system, const State& state, const State& from, const State& to) {
  const std::vector<Vec3>& before = state.forces ? from.loads->shifts : from.loads->load.offsets;
  const std::vector<Vec3>& after = state.forces ? to.loads->shifts : to.loads->load.offsets;
  double sum = 0;
  for (int point = 0; point < count(after); ++point) {
    const double area = system.setup().slides(point) ? state.forces->kinematics[point].area
                                                     : system.points()[point].area;
    sum -= area * dot(state.iterate.tractions[point], after[point] - before[point]);
  }
  return system.setup().comm.sum(sum);
}

/// What a linear bulk stores beyond u·K u/2. Its work on the thermal load lacks just as much.
double thermal_energy(const System& system, const State& state) {
  const ThermalLoad* thermal = state.loads->thermal.get();
  if (thermal == nullptr) return 0;
  if (!state.solution) return thermal->energy - work_of(system, thermal->forces, state);
  return thermal->energy - work_of(system, system.reduce(thermal->forces), state) -
         system.setup().comm.sum(dot(thermal->forces, state.loads->motions));
}

/// The loads, and wherever a constraint has a say, the reactions too.
Vector outer_forces(const ConstraintSet& constraints, const NodalForces& forces) {
  const Solid& solid = constraints.solid();
  Vector outer = forces.applied;
  const auto take = [&](int first, int size) {
    for (int i = first; i < first + size; ++i) outer[i] = forces.inner[i] - forces.contact[i];
  };
  for (int node = 0; node < count(solid.model().nodes); ++node) {
    if (solid.model().owns(node) && constraints.is_constrained(node))
      take(solid.unknown(node, 0) - solid.first_unknown(), solid.dimension());
  }
  if (solid.owns_border()) take(solid.scalar_unknown(0) - solid.first_unknown(), solid.scalars());
  return outer;
}

}  // namespace

double work_of(const System& system, const Vector& reduced, const State& state) {
  if (!state.solution)
    return system.setup().comm.sum(dot(reduced, state.iterate.configuration->displacement));
  const double elastic = state.solution->dot(SparseVector(reduced));
  if (system.problem().modes == 0) return elastic;
  return elastic + dot(system.rigid_modes().shapes().dots(reduced), state.iterate.amplitudes);
}

// Clapeyron's theorem: half the work of the loads, tractions and reactions.
double elastic_energy(const System& system, const State& state) {
  if (state.forces) return state.forces->stored + thermal_energy(system, state);
  const double outer =
      force_work(system, *state.loads, state) + pull_work(system, *state.loads, state);
  double sum = 0;
  for (int point = 0; point < count(system.points()); ++point) {
    sum += system.points()[point].area *
           dot(state.iterate.tractions[point],
               state.iterate.jumps[point] - state.loads->load.offsets[point]);
  }
  return (outer + system.setup().comm.sum(sum)) / 2 + thermal_energy(system, state);
}

void take_as_balanced(const ConstraintSet& constraints, NodalForces& forces) {
  const Solid& solid = constraints.solid();
  for (int node = 0; node < count(solid.model().nodes); ++node) {
    if (!solid.model().owns(node) || constraints.is_constrained(node)) continue;
    for (int i = solid.unknown(node, 0) - solid.first_unknown(), d = 0; d < solid.dimension();
         ++i, ++d)
      forces.inner[i] = forces.applied[i] + forces.contact[i];
  }
}

Works works_between(const System& system, const State& from, const State& to) {
  const Setup& setup = system.setup();
  const bool is_mean = to.loads->time_step.has_value();
  const std::vector<const State*> ends = is_mean ? std::vector{&to} : std::vector{&from, &to};
  const Vector travel = to.forces ? travel_between(setup.solid, *from.iterate.configuration,
                                                   *to.iterate.configuration, is_mean)
                                  : Vector();
  const double share = 1.0 / count(ends);
  Works works;
  for (const State* end : ends) {
    const double shifted = shift_work(system, *end, from, to);
    works.external += share * shifted;
    if (!to.forces) {
      works.external +=
          share * (force_work(system, *end->loads, to) - force_work(system, *end->loads, from) +
                   pull_work(system, *to.loads, *end) - pull_work(system, *from.loads, *end));
      continue;
    }
    const NodalForces& forces = *end->forces;
    Vector sums{dot(outer_forces(system.constraints(), forces), travel),
                dot(forces.contact, travel), dot(forces.inner, travel)};
    setup.comm.sum(sums);
    works.external += share * sums[0];
    works.contact += share * (shifted - sums[1]);
    if (!is_mean) works.numerical += share * sums[2];
  }
  works.external += thermal_energy(system, to) - thermal_energy(system, from);
  if (!to.forces) return works;
  works.external += to.forces->thermal_work;
  works.material = to.forces->dissipated;
  if (!is_mean)
    works.numerical -=
        to.forces->stored - from.forces->stored + to.forces->dissipated - to.forces->thermal_work;
  return works;
}

}  // namespace stickslip

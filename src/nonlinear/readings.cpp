#include "stickslip/nonlinear/readings.h"

#include <algorithm>

#include "stickslip/nonlinear/system.h"

namespace stickslip {

OutputFunctionals::OutputFunctionals(const Setup& setup, const ConstraintSet& constraints)
    : setup_(setup),
      constraints_(constraints),
      reactions_(setup.solid.tall(constraints.reaction_count(),
                                  constraints.reaction_columns(setup.solid))) {}

int OutputFunctionals::append_columns(const Matrix& held_rows, std::vector<Entry>& entries) const {
  int first = 0;
  const auto append = [&](const std::vector<Entry>& more, int columns) {
    for (const auto& [row, column, value] : more) entries.push_back({row, first + column, value});
    first += columns;
  };
  append(held_rows.transposed_times(reactions_).own_entries(), reactions_.columns());
  for (int scalar = 0; scalar < setup_.solid.scalars(); ++scalar)
    setup_.solid.add_at_scalar(entries, scalar, first++, 1);
  append(setup_.probes.columns(), setup_.probes.functionals());
  append(setup_.sections.columns(), setup_.sections.functionals());
  return first;
}

// A rigid-body mode strains nothing, so it has no part in the reactions.
void OutputFunctionals::set_mode_parts(const std::vector<Entry>& parts) {
  std::copy_if(parts.begin(), parts.end(), std::back_inserter(mode_parts_),
               [&](const Entry& part) { return part.row >= reactions_.columns(); });
}

Vector OutputFunctionals::from_solution(const System& system, const State& state) const {
  Vector values = system.problem().functionals_among(state.solution->on_columns());
  add(values, 1, state.loads->functional_offsets);
  for (const auto& [functional, mode, value] : mode_parts_)
    values[functional] += value * state.iterate.amplitudes[mode];
  add(values, -1, reactions_.dots(state.loads->forces));
  add(values, -1, by_tractions_.dots(system.problem().point_forces(state.iterate.tractions)));
  return values;
}

Vector OutputFunctionals::from_forces(const System& system, const State& state) const {
  const Configuration& now = *state.iterate.configuration;
  system.corrector().follow_supports(now);
  const Vector forces = system.out_of_balance(state, now.displacement);
  Vector values(constraints_.reaction_count());
  for (const auto& [row, column, value] :
       constraints_.reaction_columns(system.corrector().assembler().solid_at(now)))
    values[column] += value * forces[row - setup_.solid.first_unknown()];
  setup_.comm.sum(values);
  values.insert(values.end(), now.local.scalars.begin(), now.local.scalars.end());
  return values;
}

Readings OutputFunctionals::read(const System& system, const State& state) const {
  const Solid& solid = setup_.solid;
  const Vector all = state.solution ? from_solution(system, state) : from_forces(system, state);
  auto next = all.begin();
  Readings result;
  for (const auto& [part, size] : {std::pair(&result.supports, 6 * count(setup_.input.supports)),
                                   std::pair(&result.scalar_forces, solid.scalars()),
                                   std::pair(&result.scalar_motions, solid.scalars())}) {
    part->assign(next, next + size);
    next += size;
  }
  if (state.solution) {
    result.probes.assign(next, next + setup_.probes.functionals());
    next += setup_.probes.functionals();
    result.sections.assign(next, next + setup_.sections.functionals());
  }

  const ValuesByControl& values = state.loads->controls.values;
  for (int scalar = 0; scalar < solid.scalars(); ++scalar) {
    if (constraints_.is_free(scalar))
      result.scalar_forces[scalar] = values[solid.control_of(scalar)][0];
  }
  for (const SwitchableConstraint& switchable : system.switchable()) {
    if (!system.prescribed()[switchable.control]) continue;
    if (!switchable.is_spring)
      result.scalar_motions[switchable.scalar] = values[switchable.control][0];
    if (switchable.point < 0) continue;
    result.scalar_forces[switchable.scalar] = switchable.length *
                                              system.points()[switchable.point].area *
                                              state.iterate.tractions[switchable.point][0];
  }
  if (!system.switchable().empty())
    setup_.comm.broadcast(result.scalar_forces, setup_.comm.size() - 1);
  add_released_supports(state, result.supports);
  return result;
}

void OutputFunctionals::add_released_supports(const State& state, Vector& supports) const {
  const int motions = setup_.solid.section().axisymmetric() ? 2 : 6;
  for (int support = 0; support < count(setup_.input.supports); ++support) {
    for (const int control : setup_.input.supports[support].controls) {
      for (int i = 0; !constraints_.prescribed()[control] && i < count(setup_.dirichlet[control]);
           ++i) {
        const auto& [node, direction, doubt, curvature] = setup_.dirichlet[control][i];
        Vec3 place = setup_.model.nodes[node].position;
        if (setup_.input.finite) place += state.iterate.configuration->local.nodes[node];
        for (int motion = 0; motion < motions; ++motion) {
          supports[6 * support + motion] +=
              state.loads->controls.values[control][i] * dot(direction, unit_motion(motion, place));
        }
      }
    }
  }
}

}  // namespace stickslip

#include "stickslip/nonlinear/coupled_flow.h"

#include <algorithm>

#include "stickslip/nonlinear/contact_maps.h"

namespace stickslip {

Matrix CoupledFlow::expansion(const LocalValues& displacements,
                              const Assembler::Terms& terms) const {
  const Vector& is_free = step_.block->is_free();
  std::vector<Entry> entries = assembler_.pores().expansion(displacements).own_entries();
  if (const Matrix& wetting = meshed_->wetting; wetting.columns() > 0) {
    add_wetted(solid_, terms.forces.force_map, terms.stretches, wetting, entries);
    add_wetted(solid_, terms.forces.wedge_map, terms.stretches, wetting, entries);
  }
  return reduced(entries) * Matrix::with_diagonal(solid_.comm(), is_free);
}

Matrix CoupledFlow::reduced(const std::vector<Entry>& entries) const {
  return {solid_.comm(), solid_.own_unknowns(), count(step_.block->is_free()), entries};
}

void CoupledFlow::linearise(const Assembler::Trial& trial, const Assembler::Terms& terms,
                            const Basis& basis, const RigidBodyModes& modes) {
  const std::optional<FlowStep>& given = trial.loads.load.flow;
  step_.block = given ? given->block : nullptr;
  if (!given) return;
  if (assembler_.is_finite() || meshed_ != given->coupling || modes_ != &modes) {
    meshed_ = given->coupling;
    modes_ = &modes;
    volume_jacobian_ = expansion(trial.now.local, terms);
    const bool is_midway = assembler_.is_finite() && trial.loads.time_step;
    const Matrix forces = is_midway ? expansion(trial.acting_place(), terms) : volume_jacobian_;
    FlowCoupling coupling = *meshed_;
    coupling.forces = reduced(basis.reduce_forces(forces.own_entries()));
    if (assembler_.is_finite())
      coupling.volumes = reduced(basis.reduce_motions(volume_jacobian_.own_entries()));
    coupling.mode_forces = coupling.forces.transposed_times(modes.shapes());
    step_.coupling = std::make_shared<const FlowCoupling>(std::move(coupling));
  }

  Vector openings(constraint_points_.size());
  const std::vector<Vec3> wedges =
      assembler_.is_finite()
          ? std::vector<Vec3>(openings.size())
          : jumps_by(solid_, count(openings), terms.forces.wedge_map, trial.now.displacement);
  for (int point = 0; point < count(openings); ++point)
    openings[point] = wedges[point][0] + constraint_points_[point].area * terms.stretches[point] *
                                             terms.jumps[point][0];
  Vector room = assembler_.pores().swelling(trial.now);
  add(room, 1, meshed_->wetting * openings);
  const FlowBlock& block = *step_.block;
  const Vector scaled = block.times_roots(trial.flow);
  step_.volumes = given->volumes;
  add(step_.volumes, -1, products(block.is_free(), room));
  add(step_.volumes, -1, block.times_roots(block.scaled_matrix() * scaled));
  rounding_ = 1e-13 * solid_.comm().max(largest(scaled));
}

FlowStep CoupledFlow::equations(const Vector& held) const {
  FlowStep step = step_;
  add(step.volumes, -1, volume_jacobian_.transposed_times(held));
  return step;
}

CoupledFlow::Misses CoupledFlow::misses() const {
  const Vector scaled = step_.block->over_roots(step_.volumes);
  return {std::max(0.0, solid_.comm().max(largest(scaled)) - rounding_),
          solid_.comm().sum(dot(scaled, scaled))};
}

FlowStep CoupledFlow::swelling_like(const Vector& travel, const Basis& basis,
                                    const RigidBodyModes& modes) const {
  FlowStep step{step_.coupling, step_.block, volume_jacobian_.transposed_times(travel)};
  if (!assembler_.is_finite()) return step;
  FlowCoupling coupling = *meshed_;
  coupling.forces = reduced(basis.reduce_forces(volume_jacobian_.own_entries()));
  coupling.mode_forces = coupling.forces.transposed_times(modes.shapes());
  step.coupling = std::make_shared<const FlowCoupling>(std::move(coupling));
  return step;
}

}  // namespace stickslip

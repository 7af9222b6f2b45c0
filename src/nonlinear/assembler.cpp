#include "stickslip/nonlinear/assembler.h"

#include "stickslip/nonlinear/contact_maps.h"
#include "stickslip/nonlinear/surface_stretch.h"
#include "stickslip/nonlinear/wet_cavity.h"
#include "stickslip/solid/follower.h"
#include "stickslip/solid/kept_tractions.h"

namespace stickslip {
namespace {

Placement placement_of(const Solid& solid, const Configuration& start, const Configuration& now) {
  Placement placed = meshed_placement(solid);
  for (int node = 0; node < count(placed.nodes); ++node)
    placed.nodes[node] += now.local.nodes[node];
  placed.rotations = now.rotations;
  for (int rigid = 0; rigid < count(placed.centres); ++rigid) {
    placed.centres[rigid] = centre_of(solid, now, rigid);
    placed.spins[rigid] = spin_of(start, now, solid.input().carrier(rigid));
  }
  return placed;
}

/// For a point that keeps its frame.
ContactKinematics carried_along(const ContactPoint& point, const Configuration& now) {
  ContactKinematics kinematics{point.frame, point.centre, point.area, {}, 0, {}};
  for (const auto& [node, weight] : point.nonmortar)
    kinematics.centre += weight * now.local.nodes[node];
  return kinematics;
}

/// What a trial's flow adds to the loads' pressures. Empty if there is no flow.
Vector pressure_changes(const Assembler::Trial& trial) {
  const std::optional<FlowStep>& flow = trial.loads.load.flow;
  return flow ? products(flow->block->is_free(), trial.flow) : Vector();
}

/// The same by constraint point.
Vector point_pressure_changes(const Assembler::Trial& trial) {
  const std::optional<FlowStep>& flow = trial.loads.load.flow;
  return flow ? flow->coupling->wetting.transposed_times(pressure_changes(trial)) : Vector();
}

/// Takes pressures on the present faces to those on the constraint points' areas.
Vector stretched(Vector pressures, const Assembler::Terms& terms) {
  pressures.resize(terms.stretches.size());
  return products(pressures, terms.stretches);
}

Vector forces_on_faces(const Solid& solid, const Vector& pressures, const Assembler::Terms& terms) {
  const Vector on_points = stretched(pressures, terms);
  Vector forces = pushes_by(solid, terms.forces.force_map, on_points);
  add(forces, 1, pushes_by(solid, terms.forces.wedge_map, on_points));
  return forces;
}

/// By constraint point: the points of bonds that have broken, and have then moved far enough to
/// slide.
std::vector<bool> loose_points(const Setup& setup, const State& committed) {
  std::vector<bool> is_loose(setup.contact_points());
  for (int contact = 0; contact < count(setup.debondings); ++contact) {
    if (!setup.debondings[contact]) continue;
    for (int point = setup.first_points[contact]; point < setup.first_points[contact + 1];
         ++point) {
      const bool has_moved =
          norm(committed.iterate.jumps[point]) > least_sliding_jump * setup.point(point).size;
      is_loose[point] = committed.slides(point) || (has_moved && committed.joined(point) == 0);
    }
  }
  return is_loose;
}

bool are_slight(const Setup& setup, const std::vector<Vec3>& tractions) {
  constexpr double slight_strain = 0.01;
  bool is_slight = setup.owned_points.total() > 0;
  for (int index = 0; index < setup.contact_points() && is_slight; ++index) {
    const ContactPoint& point = setup.point(index);
    is_slight = norm(tractions[index]) <= slight_strain * point.stiffness * point.size;
  }
  return setup.comm.all(is_slight);
}

}  // namespace

LocalValues Assembler::Trial::acting_place() const {
  LocalValues place = now.local;
  const LocalValues& start = committed.iterate.configuration->local;
  for (int node = 0; node < count(place.nodes); ++node)
    place.nodes[node] = lead() * place.nodes[node] + (1 - lead()) * start.nodes[node];
  for (int scalar = 0; scalar < count(place.scalars); ++scalar)
    place.scalars[scalar] = lead() * place.scalars[scalar] + (1 - lead()) * start.scalars[scalar];
  return place;
}

MidpointStep midpoint_step(const State& committed, const TimeStep& step) {
  return {*committed.iterate.configuration, *step.velocities, step.duration,
          step.step->mass_damping};
}

Assembler::Assembler(Setup& setup, const ConstraintSet& constraints,
                     const std::vector<ConstraintPoint>& points, const Matrix& columns,
                     const std::vector<Entry>& wedge_map, bool is_finite)
    : setup_(setup),
      constraints_(constraints),
      constraint_points_(points),
      is_finite_(is_finite),
      bulk_(setup.solid, is_finite),
      deformed_(setup.solid),
      meshed_wedges_(wedge_map) {
  const Case& input = setup.input;
  if (input.is_dynamic()) masses_.emplace(setup.solid);
  if (setup.fluid) pores_.emplace(*setup.fluid, bulk_, is_finite);
  std::vector<bool> is_fixed(points.size(), true);
  const auto pair = [&](int first, int size, const Pairing* pairing, int contact) {
    pairings_.push_back({first, pairing, contact});
    std::fill_n(is_fixed.begin() + first, size, false);
  };
  for (int contact = 0; is_finite && contact < count(setup.interfaces); ++contact) {
    const Interface& interface = setup.interfaces[contact];
    const Pairing* pairing = setup.slidings[contact].get();
    if (pairing == nullptr && input.revision == Revision::first) continue;
    if (const Debonding* bond = setup.debondings[contact].get())
      pairing = corotated_.emplace_back(bond->pairing(setup.solid, constraints)).get();
    if (pairing == nullptr)
      pairing =
          corotated_.emplace_back(corotated_pairing(setup.solid, constraints, interface, contact))
              .get();
    pair(setup.first_points[contact], count(interface.points), pairing, contact);
  }
  const int of_grip = setup.solid.section().axisymmetric() ? 1 : 2;
  for (int rigid = 0, point = setup.contact_points(); is_finite && rigid < count(input.rigids);
       ++rigid) {
    if (!input.rigids[rigid].flexible || !setup.solid.owns_border()) continue;
    pair(point, of_grip,
         corotated_.emplace_back(flexible_grip_pairing(setup.solid, constraints, rigid)).get(), -1);
    point += of_grip;
  }
  for (const Entry& entry : columns.own_column_entries()) {
    const int point = entry.column / setup.solid.dimension();
    if (point < count(points) && is_fixed[point]) fixed_columns_.push_back(entry);
  }
}

std::vector<StressRule> Assembler::rules_of(const Trial& trial) const {
  std::vector<StressRule> rules(setup_.model.bodies.size());
  const std::optional<TimeStep>& time_step = trial.loads.time_step;
  for (int body = 0; time_step && body < count(rules); ++body)
    rules[body] = {true, time_step->viscosities[body] +
                             time_step->step->stiffness_damping / time_step->duration};
  return rules;
}

Assembler::Terms Assembler::assemble(const Trial& trial) {
  const Timed timed(setup_.timings, "assembly");
  Vector pressures = trial.loads.acting().pressures;
  add(pressures, 1, pressure_changes(trial));
  const auto thermal = [&](int cell) {
    return ThermalStrains{setup_.temperatures.strains(cell, trial.committed.loads->controls.values),
                          setup_.temperatures.strains(cell, trial.loads.controls.values)};
  };
  Bulk::Terms cells =
      bulk_.respond({*trial.committed.iterate.configuration, trial.now, rules_of(trial),
                     *trial.committed.material, trial.with_tangent,
                     trial.loads.controls.clock.time - trial.committed.loads->controls.clock.time,
                     pores_ ? pores_->rises(pressures) : std::vector<Vector>(), thermal});
  Terms terms{{}, {}, {}, std::move(cells.stiffness), std::move(cells.state), cells.greatest_force};
  if (pores_)
    terms.greatest_force = std::max(terms.greatest_force, pores_->greatest_force(pressures));
  NodalForces& forces = terms.forces;
  forces.inner = std::move(cells.forces);
  forces.stored = cells.stored;
  forces.dissipated = cells.dissipated;
  forces.turning_work = cells.turning_work;
  forces.unaccounted = cells.unaccounted;
  forces.thermal_work = cells.thermal_work;
  forces.viscous_work = std::move(cells.viscous_work);
  if (trial.loads.time_step) {
    const MidpointStep step = midpoint_step(trial.committed, *trial.loads.time_step);
    add(forces.inner, 1, masses_->forces(step, trial.now));
    if (trial.with_tangent) masses_->add_tangent(step, trial.now, terms.stiffness.entries);
  }
  add_contacts(trial, terms);
  add_coupled_forces(trial, terms);
  forces.applied =
      applied_forces(trial, terms, trial.with_tangent ? &terms.stiffness.entries : nullptr);
  return terms;
}

void Assembler::add_coupled_forces(const Trial& trial, Terms& terms) const {
  const LoadState& loads = trial.loads.acting();
  Vector& forces = terms.coupled_forces;
  forces.resize(setup_.solid.own_unknowns());
  if (trial.loads.load.flow) {
    add(forces, 1, setup_.fluid->matrices().expansion * pressure_changes(trial));
    add(forces, 1, forces_on_faces(setup_.solid, point_pressure_changes(trial), terms));
  }
  if (!is_finite_) return;
  std::vector<Entry>* stiffness = trial.with_tangent ? &terms.stiffness.entries : nullptr;
  if (loads.kept != nullptr)
    loads.kept->add_change(*trial.committed.iterate.configuration, trial.now, trial.lead(), forces,
                           stiffness);
  if (pores_)
    pores_->add_weight(loads.controls.nominal, trial.acting_place(), forces, -trial.lead(),
                       stiffness);
}

Vector Assembler::applied_forces(const Trial& trial, const Terms& terms,
                                 std::vector<Entry>* stiffness) const {
  const LoadState& loads = trial.loads.acting();
  Vector forces = loads.forces;
  add(forces, 1, terms.coupled_forces);
  if (is_finite_ && loads.peak_pore_pressure > 0)
    add(forces, 1, forces_on_faces(setup_.solid, loads.pore_pressures, terms));
  const Case& input = setup_.input;
  const auto follows = [&](const LoadInput& load) { return input.follows(load); };
  if (!is_finite_ ||
      (loads.wet_faces.empty() && std::none_of(input.loads.begin(), input.loads.end(), follows)))
    return forces;

  const std::vector<Vec3> place = trial.acting_place().nodes;
  Vector local(setup_.solid.local_unknowns());
  for (int l = 0; l < count(input.loads); ++l) {
    if (!follows(input.loads[l])) continue;
    add_follower_terms(setup_.solid, setup_.model.loads[l].faces,
                       loads.controls.values[input.loads[l].controls[0]], place, local,
                       -trial.lead(), stiffness);
  }
  for (const auto& [faces, pressures] : loads.wet_faces)
    add_follower_terms(setup_.solid, *faces, pressures, place, local, -trial.lead(), stiffness);
  add(forces, 1, setup_.solid.summed(local));
  return forces;
}

void Assembler::add_contacts(const Trial& trial, Terms& terms) {
  const Timed timed(setup_.timings, "contact");
  const Solid& solid = setup_.solid;
  std::vector<bool> is_loose = loose_points(setup_, trial.committed);
  terms.stretches = wet_stretches(setup_, &trial.now, count(constraint_points_), is_loose);
  ContactTerms contact{fixed_columns_, fixed_columns_, {}, {}, meshed_wedges_};
  for (Entry& entry : contact.force_map)
    entry.value *= constraint_points_[entry.column / solid.dimension()].area;
  terms.jumps = jumps_by(solid, count(constraint_points_), fixed_columns_, trial.now.displacement);

  if (is_finite_) {
    std::vector<ContactKinematics>& kinematics = terms.forces.kinematics;
    for (int point_index = 0; point_index < setup_.contact_points(); ++point_index)
      kinematics.push_back(carried_along(setup_.point(point_index), trial.now));
    const Configuration& start = *trial.committed.iterate.configuration;
    const Placement now = placement_of(solid, start, trial.now);
    const Placement before = placement_of(solid, start, start);
    Vector fluid = stretched(trial.loads.acting().pore_pressures, terms);
    add(fluid, 1, stretched(point_pressure_changes(trial), terms));
    std::vector<Vec3> total = trial.tractions;
    for (int point = 0; point < count(total); ++point) total[point][0] += fluid[point];
    const PairingTrial moment{deformed_.at(trial.now),
                              constraints_,
                              now,
                              before,
                              total,
                              trial.with_tangent,
                              trial.loads.time_step.has_value(),
                              std::move(is_loose),
                              std::move(fluid)};
    for (const Paired& paired : pairings_) {
      int point_index = paired.first_point;
      for (const ContactKinematics& point :
           paired.pairing->evaluate(moment, point_index, contact)) {
        const Vec3& slid = trial.committed.iterate.jumps[point_index];
        terms.jumps[point_index] = point.jump + (point.slides ? Vec3{0, slid[1], slid[2]} : Vec3{});
        if (point_index < count(kinematics)) kinematics[point_index] = point;
        ++point_index;
      }
      if (paired.contact >= 0) fill_cavity(paired, moment, terms, contact);
    }
  }
  terms.forces.force_map = std::move(contact.force_map);
  terms.forces.late_pushes = std::move(contact.late_pushes);
  terms.forces.wedge_map = std::move(contact.wedge_map);
  terms.gap_jacobian = std::move(contact.gap_jacobian);
  if (is_finite_ && are_slight(setup_, trial.tractions)) {
    terms.weak_stiffness = std::move(contact.stiffness);
  } else {
    contact.stiffness.add_entries(solid, terms.stiffness.entries);
  }
}

void Assembler::fill_cavity(const Paired& paired, const PairingTrial& moment, Terms& terms,
                            ContactTerms& contact) const {
  const Interface& interface = setup_.interfaces[paired.contact];
  Vector gaps(interface.points.size());
  for (int p = 0; p < count(gaps); ++p) {
    const int point = paired.first_point + p;
    const ContactKinematics& kinematics = terms.forces.kinematics[point];
    if (moment.fluid_pressure(point) != 0)
      gaps[p] = kinematics.jump[0] + (kinematics.slides ? 0 : interface.points[p].gap);
  }
  if (!WetCavity::may_form(setup_, paired.contact, gaps)) return;
  const WetCavity cavity(setup_, constraints_, moment.solid, moment.now, paired.contact);
  if (cavity.empty()) return;
  cavity.mix_into(contact.force_map, terms.stretches, contact.wedge_map);
  if (!moment.with_derivatives) return;

  std::vector<Vec3> pushes(moment.tractions.size());
  Vector pressures(pushes.size());
  for (int point = 0; point < count(pushes); ++point) {
    pushes[point][0] = moment.fluid_pressure(point);
    pressures[point] = pushes[point][0] / terms.stretches[point];
  }
  ContactTerms of_fluid;
  paired.pairing->evaluate({moment.solid, constraints_, moment.now, moment.before, pushes, true,
                            moment.is_midpoint, moment.has_come_loose, moment.fluid_pressures},
                           paired.first_point, of_fluid);
  cavity.add_stiffness(pressures, std::move(of_fluid.stiffness), contact.stiffness,
                       terms.stiffness.entries);
}

std::vector<ContactKinematics> Assembler::locate(const Pairing& pairing, int points,
                                                 const Configuration& start,
                                                 const Configuration& now) {
  ContactTerms unused;
  return pairing.evaluate(
      {deformed_.at(now), constraints_, placement_of(setup_.solid, start, now),
       placement_of(setup_.solid, start, start), std::vector<Vec3>(points), false},
      0, unused);
}

Vector Assembler::stiffness_times(const Trial& trial, const Terms& terms,
                                  const Vector& change) const {
  if (bulk_.is_linear()) {
    Vector forces = bulk_.tangent_times(rules_of(trial), change);
    if (!trial.loads.time_step) return forces;
    add(forces, midpoint_step(trial.committed, *trial.loads.time_step).inertia(),
        masses_->momenta(trial.now, change));
    return forces;
  }
  Vector forces = terms.stiffness.times(setup_.solid, change);
  add(forces, 1, terms.weak_stiffness.times(setup_.solid, change));
  return forces;
}

}  // namespace stickslip

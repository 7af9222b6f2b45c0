#include "stickslip/stepping/energy_balance.h"

#include <algorithm>
#include <utility>

#include "point_work.h"
#include "stickslip/dynamics/dynamic_state.h"
#include "stickslip/nonlinear/work.h"
#include "stickslip/stepping/wear.h"

namespace stickslip {
namespace {

/// It gives a change of strength a scale where friction tends to nothing.
constexpr double least_friction = 0.03;

std::vector<Cover> covers_of(const Setup& setup, const System& system, const State& from,
                             const State& to) {
  std::vector<Cover> covers;
  for (const ConstraintPoint& point : system.points()) covers.push_back({point.area});
  for (int contact = 0; contact < count(setup.slidings); ++contact) {
    if (!setup.may_slide(contact)) continue;
    const int first = setup.first_points[contact];
    const int end = setup.first_points[contact + 1];
    const auto force = [&](const State& state) {
      double sum = 0;
      for (int point = first; point < end; ++point)
        sum +=
            state.forces->kinematics[point].area * std::max(0.0, state.iterate.tractions[point][0]);
      return sum;
    };
    double earlier = force(from);
    double later = force(to);
    setup.comm.sum_each(earlier, later);
    const double share = later > 0 ? (1 + std::min(1e3, earlier / later)) / 2 : 1;
    for (int point = first; point < end; ++point) {
      if (!to.slides(point)) continue;
      const double area = to.forces->kinematics[point].area;
      covers[point] = {area, area > 0 && from.forces->kinematics[point].area > 0, share};
    }
  }
  return covers;
}

/// Adds an impulse that obeyed no law, as in the first revision, as far as the point's cone allows.
Vec3 settled(const LoadState& loads, int point, ContactStatus status, const Vec3& traction,
             const Vec3& impulse) {
  const double pressure = std::max(0.0, traction[0] + impulse[0]);
  Vec3 shear{0, traction[1] + impulse[1], traction[2] + impulse[2]};
  if (status == ContactStatus::slip && traction[0] > 0) {
    shear = (pressure / traction[0]) * shear;
  } else if (const double most = loads.strength(point, pressure); norm(shear) > most) {
    shear = (most / norm(shear)) * shear;
  }
  return shear + pressure * Vec3::axis(0);
}

/// Adds what the two ends of an increment leave in doubt at one constraint point.
void add_indicators(ErrorIndicators& indicators, int point, const PointHistory& before,
                    const State& from, const State& to, const Response& response,
                    const PointWork& work, double area) {
  const double shear = shear_of(work.traction);
  const bool closes = before.status == ContactStatus::open && from.iterate.jumps[point][0] > 0;
  indicators.normal_work += area * std::abs(work.normal_residual);
  indicators.tangential_work += area * std::abs(work.tangential_residual);
  if (closes) indicators.closing_heat += area * work.heat;
  const double drop = response.status == ContactStatus::slip ? std::abs(response.strength_drop) : 0;
  (before.status == ContactStatus::stick ? indicators.drop_at_onset : indicators.drop_in_slip) +=
      area * drop;
  indicators.shear_force += area * std::max(shear + drop, least_friction * work.traction[0]);
  if (response.status != ContactStatus::stick) return;
  if (closes) indicators.closing_shear += area * shear * shear;
  if (before.status == ContactStatus::slip && from.joined(point) == 0)
    indicators.resticking +=
        area * std::pow(to.loads->strength(point, work.traction[0]) - shear, 2);
}

void add_energies(Energies& energies, const Response& response, const PointWork& work,
                  double area) {
  energies.friction += area * work.heat;
  energies.external += area * response.load_work;
  energies.fracture += area * response.fracture;
  energies.damping += area * response.damped;
  energies.in_interfaces += area * response.stored;
  energies.numerical +=
      area * (work.normal_residual + work.tangential_residual + work.cohesive_residual);
}

/// `cover` is the part of the point's meshed area that has something opposite.
void move_on(PointHistory& point, const Response& response, const PointWork& work, double cover) {
  point.traction = work.traction - response.cohesive;
  point.cohesive = response.cohesive;
  point.status = response.status;
  point.friction_use = response.friction_use;
  point.dissipation += cover * work.heat;
  point.fracture += response.fracture;
  point.stored = response.stored;
  point.travel += work.travel;
  if (response.status == ContactStatus::open && norm(response.cohesive) == 0) return;
  point.slip += work.slip;
  point.accumulated_slip += norm(work.slip);
}

const DynamicState::Impact* impact_at(const State& state, int point) {
  if (!state.motion || point >= count(state.motion->impacts)) return nullptr;
  const std::optional<DynamicState::Impact>& impact = state.motion->impacts[point];
  return impact ? &*impact : nullptr;
}

/// Gives a point the impulse at the end of a time step.
void add_impulse(PointHistory& point, const Setup& setup, const State& to, int point_index) {
  if (const DynamicState::Impact* impact = impact_at(to, point_index)) {
    point.traction = impact->traction;
    point.status = impact->status;
    point.friction_use = impact->friction_use;
  } else if (to.motion && !to.motion->settling.empty() && point_index < setup.contact_points()) {
    const Vec3& impulse = to.motion->settling[point_index];
    point.traction = setup.input.contacts[setup.contact_of(point_index)].is_joined()
                         ? point.traction + impulse
                         : settled(*to.loads, point_index, point.status, point.traction, impulse);
  }
}

/// All that the constraint points have stored and dissipated.
double taken_by_points(const Energies& energies) {
  return energies.friction + energies.fracture + energies.in_interfaces + energies.damping;
}

}  // namespace

EnergyBalance advance(EnergyBalance balance, const Setup& setup, const System& system,
                      const State& from, const State& to, const Evaluation& evaluation) {
  Energies& energies = balance.energies;
  const Energies before = energies;
  const std::vector<Cover> covers = covers_of(setup, system, from, to);
  balance.indicators = {};
  balance.squared_traction = 0;
  Energies gained;
  std::vector<WearWork> rubbings(to.loads->worn.size());
  double least_energy = 0;  // rigid bodies store none, and errors need a scale above rounding
  for (int point_index = 0; point_index < count(balance.points); ++point_index) {
    const ConstraintPoint& about = system.points()[point_index];
    const Response& response = evaluation.responses[point_index];
    const double area = covers[point_index].area;
    PointHistory& point = balance.points[point_index];
    PointWork work = point_work(about, point_index, point, from, to, response, covers[point_index]);
    if (const DynamicState::Impact* impact = impact_at(to, point_index))
      work.heat = std::max(0.0, work.heat + impact->heat);
    add_energies(gained, response, work, area);

    const double square = area * dot(work.traction, work.traction);
    balance.squared_traction += square;
    least_energy += 1e-3 * square / about.stiffness;
    if (!response.heat) balance.indicators.cohesive_work += area * work.cohesive_residual;
    if (!response.heat && std::max(norm(point.traction), norm(work.traction)) >
                              1000 * evaluation.tolerances[point_index])
      add_indicators(balance.indicators, point_index, point, from, to, response, work, area);

    const double cover = area / about.area;
    move_on(point, response, work, cover);
    if (point_index < count(rubbings))
      rubbings[point_index] = {cover * work.rubbing, cover * work.heat, work.travel};
    add_impulse(point, setup, to, point_index);
  }
  if (setup.input.has_wear()) book_wear(setup, from, to, rubbings, balance);
  auto& [normal_work, tangential_work, closing_heat, closing_shear, resticking, drop_at_onset,
         drop_in_slip, shear_force, cohesive_work] = balance.indicators;
  setup.comm.sum_each(gained.external, gained.friction, gained.fracture, gained.damping,
                      gained.in_interfaces, gained.numerical, balance.squared_traction,
                      least_energy, normal_work, tangential_work, closing_heat, closing_shear,
                      resticking, drop_at_onset, drop_in_slip, shear_force, cohesive_work);
  energies.friction += gained.friction;
  energies.fracture += gained.fracture;
  energies.damping += gained.damping;
  energies.numerical += gained.numerical;
  energies.in_interfaces = gained.in_interfaces;

  Works works = to.forces ? to.works : works_between(system, from, to);
  works.external += gained.external;
  works.contact += gained.external;
  if (to.forces) {
    // Its constraint points' work comes from their nodal forces, which holds however the points
    // have moved.
    energies.numerical = before.numerical + works.numerical + works.contact -
                         (taken_by_points(energies) - taken_by_points(before));
    energies.damping += works.damping;
    energies.material += works.material;
  }
  energies.external += works.external;
  energies.elastic = elastic_energy(system, to);
  // Old tractions on new points are not quite in balance, and the difference has done work.
  if (std::exchange(balance.is_paired_anew, false) && !to.forces) {
    energies.numerical = before.numerical + works.external - (energies.elastic - before.elastic) -
                         (taken_by_points(energies) - taken_by_points(before));
  }
  balance.peak_energy = std::max({balance.peak_energy, least_energy,
                                  energies.elastic + energies.in_interfaces + energies.friction +
                                      energies.fracture + energies.material});
  balance.peak_squared_traction = std::max(balance.peak_squared_traction, balance.squared_traction);
  return balance;
}

}  // namespace stickslip

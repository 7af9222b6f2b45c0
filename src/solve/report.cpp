#include "stickslip/solve/report.h"

#include <algorithm>

#include "fluid_results.h"
#include "stickslip/dynamics/dynamic_state.h"
#include "stickslip/nonlinear/surface_stretch.h"
#include "stickslip/solid/element.h"
#include "stickslip/stepping/toughness.h"
#include "surface_stress.h"
#include "wear_results.h"

namespace stickslip {
namespace {

using Names = std::vector<const char*>;
const Names force_names{"fx", "fy", "fz", "mx", "my", "mz"};

void put(NamedValues& row, const std::string& table, const Names& names, const double* values) {
  for (int i = 0; i < count(names); ++i)
    row.emplace_back(table + '.' + names[i], values[i] + 0.0);  // no -0
}

/// Takes a vector from a point's frame to global axes, as it acts on side A.
Vec3 on_a(const Interface& interface, const ContactKinematics& kinematics, const Vec3& local) {
  return (interface.side == 0 ? 1 : -1) * (local * kinematics.frame);
}

ContactKinematics kinematics_of(const Setup& setup, const State& state, int point_index) {
  if (setup.input.finite) return state.forces->kinematics[point_index];
  const ContactPoint& point = setup.point(point_index);
  return {point.frame, point.centre, point.area, {}, 0, {}};
}

/// By point, its present area over the one that its traction acts on. That of a corotated pair is
/// the meshed one.
Vector widenings(const Setup& setup, const State& state, int contact) {
  if (setup.slidings[contact]) return Vector(setup.interfaces[contact].points.size(), 1);
  Vector ratios = surface_stretches(setup, state.iterate.configuration.get(), contact);
  for (int p = 0; p < count(ratios); ++p) {
    if (state.slides(setup.first_points[contact] + p)) ratios[p] = 1;
  }
  return ratios;
}

void put_contact(NamedValues& row, const System& system, const State& state,
                 const EnergyBalance& balance, int contact) {
  const Setup& setup = system.setup();
  const LoadState& loads = *state.loads;
  const Interface& interface = setup.interfaces[contact];
  const Vector stretches = widenings(setup, state, contact);
  Vector resultant = wedge_resultant(system, state, contact, stretches);
  std::array<double, 8> totals{};
  auto& [normal_force, area, stick_area, slip_area, max_pressure, max_slip, dissipation, moment] =
      totals;
  for (int p = 0; p < count(interface.points); ++p) {
    const ContactPoint& point = interface.points[p];
    const PointHistory& history = balance.points[setup.first_points[contact] + p];
    const Vec3 traction = history.traction / stretches[p] +
                          loads.pore_pressures[setup.first_points[contact] + p] * Vec3::axis(0);
    ContactKinematics kinematics = kinematics_of(setup, state, setup.first_points[contact] + p);
    kinematics.area *= stretches[p];
    const Vec3 force = kinematics.area * on_a(interface, kinematics, traction);
    for (int motion = 0; motion < (setup.solid.section().axisymmetric() ? 2 : 6); ++motion)
      resultant[motion] += dot(force, unit_motion(motion, kinematics.centre));
    normal_force += kinematics.area * traction[0];
    stick_area += history.status == ContactStatus::stick ? kinematics.area : 0;
    slip_area += history.status == ContactStatus::slip ? kinematics.area : 0;
    max_pressure = std::max(max_pressure, traction[0]);
    max_slip = std::max(max_slip, norm(history.slip) / point.parting);
    moment += point.area * point.shear_modulus * norm(history.slip);
    dissipation += point.area * history.dissipation;
  }
  for (const RetiredPoint& point : balance.retired)
    dissipation += point.contact == contact ? point.heat : 0;
  setup.comm.sum(resultant);
  setup.comm.sum_each(normal_force, stick_area, slip_area, dissipation, moment);
  setup.comm.max_each(max_pressure, max_slip);
  area = stick_area + slip_area;
  const std::string& name = setup.input.contacts[contact].name;
  put(row, name, force_names, resultant.data());
  put(row, name,
      {"normal_force", "area", "stick_area", "slip_area", "max_pressure", "max_slip", "dissipation",
       "seismic_moment"},
      totals.data());
}

/// The laws' variables at a point, with vectors as on_a gives them.
Vector law_state(const State& state, int point, const Interface& interface,
                 const ContactKinematics& kinematics) {
  Vector values(state.interface.at(point), state.interface.at(point + 1));
  auto next = values.begin();
  for (const StateVariable& variable : state.interface.variables()) {
    if (variable.size == 3) {
      const Vec3 global = on_a(interface, kinematics, {next[0], next[1], next[2]});
      std::copy_n(global.entries.begin(), 3, next);
    }
    next += variable.size;
  }
  return values;
}

/// At its own reference point, also if it is fixed to another.
std::array<double, 6> motion_of(const Solid& solid, const State& state, const Vector& scalars,
                                int rigid) {
  const int carrier = solid.input().carrier(rigid);
  std::array<double, 6> motion{};
  std::copy_n(&scalars[Solid::rigid_scalar(carrier, 0)], 6, motion.begin());
  const Vec3 arm = solid.reference_point(rigid) - solid.reference_point(carrier);
  const Vec3 swing = solid.input().finite
                         ? state.iterate.configuration->rotations[rigid] * arm - arm
                         : cross({motion[3], motion[4], motion[5]}, arm);
  for (int d = 0; d < 3; ++d) motion[d] += swing[d];
  return motion;
}

// A run of the first revision has rows without these columns, and goes on as it began.
void put_loads(NamedValues& row, const Setup& setup, const State& state) {
  if (setup.input.revision == Revision::first) return;
  for (int l = 0; l < count(setup.input.loads); ++l) {
    const LoadInput& load = setup.input.loads[l];
    const double* sum = &state.loads->resultants[3 * l];
    const Vec3 force =
        setup.input.follows(load)
            ? follower_resultant(setup.solid, l, state.loads->controls.values[load.controls[0]],
                                 state.iterate.configuration->local.nodes)
            : Vec3{sum[0], sum[1], sum[2]};
    put(row, load.name, {"fx", "fy", "fz"}, force.entries.data());
  }
}

/// Gives a result the points of all ranks. Most corner points never touch, and would only crowd the
/// tables.
void gather_points(const Interface& interface, ContactResult& result) {
  const std::vector<PointResult> own = std::exchange(result.points, {});
  Vector states;
  for (const PointResult& point : own)
    states.insert(states.end(), point.state.begin(), point.state.end());
  const int width = width_of(result.variables);
  states = interface.owned.all_gather(states, width);
  const std::vector<PointValues> values =
      interface.owned.all_values([&](int p) -> PointValues { return own[p]; });
  const std::vector<char> is_corner =
      interface.owned.all_values([&](int p) { return interface.points[p].is_corner(); });
  std::vector<int> places;
  result.points.reserve(values.size());
  for (int p = 0; p < count(values); ++p) {
    places.push_back(count(result.points));
    if (is_corner[p] == 0 || values[p].status != 0 || values[p].accumulated_slip > 0)
      result.points.push_back(
          {values[p], Vector(states.begin() + width * p, states.begin() + width * (p + 1))});
  }
  for (int& point : result.vertex_points) point = places[point];
}

ConditionSource conditions_of(const Setup& setup, const State& state) {
  const ControlValues& controls = state.loads->controls;
  ConditionSource fluid;
  if (setup.fluid)
    fluid = setup.fluid->source(state.loads->pressures, controls.nominal,
                                setup.input.finite ? &state.iterate.configuration->local : nullptr);
  if (setup.input.temperatures.empty()) return fluid;
  return [&setup, &controls, fluid](int cell) {
    CellConditions conditions = fluid ? fluid(cell) : CellConditions{};
    conditions.temperatures = setup.temperatures.in_cell(cell, controls.values);
    return conditions;
  };
}

/// Empty if no step is dynamic.
LocalValues velocities_of(const Setup& setup, const State& state) {
  if (!setup.input.is_dynamic()) return {};
  return setup.solid.localize(state.motion ? state.motion->velocities
                                           : Vector(setup.solid.own_unknowns()));
}

const History& material_of(const State& state) {
  static const History none;
  return state.material ? *state.material : none;
}

void put_probes(NamedValues& row, const Setup& setup, const System& system, const State& state,
                Vector readings) {
  if (setup.input.probes.empty()) return;
  const ConditionSource conditions = conditions_of(setup, state);
  if (readings.empty()) {
    readings =
        setup.probes.readings(system.local_displacement(state), material_of(state), conditions);
  } else {
    add(readings, 1, setup.probes.offsets(conditions));
  }
  const Vector pore_pressures = setup.probes.pore_pressures(conditions);
  const Vector speeds =
      setup.input.is_dynamic() ? setup.probes.interpolate(velocities_of(setup, state)) : Vector();
  for (int p = 0; p < count(setup.input.probes); ++p) {
    const std::string& name = setup.input.probes[p].name;
    put(row, name, {"ux", "uy", "uz"}, &readings[probe_readings * p]);
    if (!speeds.empty()) put(row, name, {"vx", "vy", "vz"}, &speeds[3 * p]);
    put(row, name, {"sxx", "syy", "szz", "sxy", "syz", "sxz"}, &readings[probe_readings * p + 3]);
    if (setup.fluid) put(row, name, {"pore_pressure"}, &pore_pressures[p]);
  }
}

void put_bolts(NamedValues& row, const Setup& setup, const System& system, const State& state,
               const Readings& readings) {
  if (setup.input.bolts.empty()) return;
  const ConditionSource conditions = conditions_of(setup, state);
  Vector sections = readings.sections;
  if (sections.empty()) {
    sections =
        setup.sections.readings(system.local_displacement(state), material_of(state), conditions);
  } else {
    add(sections, 1, setup.sections.offsets(conditions));
  }
  for (int b = 0; b < count(setup.input.bolts); ++b) {
    const BoltInput& bolt = setup.input.bolts[b];
    put(row, bolt.name, {"force"}, &readings.scalar_forces[setup.solid.bolt_scalar(b)]);
    if (setup.input.revision == Revision::first) continue;
    const Vec3& axis =
        setup.input.finite ? state.iterate.configuration->local.bolt_axes[b] : bolt.axis;
    const auto across = [&](const double* parts) {
      return norm(cross(axis, {parts[0], parts[1], parts[2]}));
    };
    const double* own = &sections[section_readings * b];
    put(row, bolt.name, {"shear", "moment"}, std::array{across(own), across(own + 3)}.data());
  }
}

void put_accounts(NamedValues& row, const Setup& setup, const State& state,
                  const EnergyBalance& balance) {
  const FlowAccounts& flow = balance.flow;
  for (int p = 0; p < count(setup.input.pores); ++p)
    put(row, setup.input.pores[p].name, {"flow", "volume"},
        std::array{flow.flows[p], flow.volumes[p]}.data());
  if (setup.fluid) put(row, "fluid", {"content"}, &flow.content);
  const auto& [external, elastic, friction, numerical, fracture, in_interfaces, damping, thrown,
               material] = balance.energies;
  const DynamicState at_rest;
  const DynamicState& motion = state.motion ? *state.motion : at_rest;
  const bool is_dynamic = setup.input.is_dynamic();
  if (is_dynamic) put(row, "momentum", {"x", "y", "z", "rx", "ry", "rz"}, motion.momentum.data());
  const double initial = balance.initial_stress_work;
  const std::array<double, 7> energies{external + initial + flow.work,
                                       elastic + in_interfaces + initial,
                                       motion.kinetic,
                                       friction,
                                       fracture,
                                       flow.energy,
                                       numerical};
  put(row, "energy",
      {"external", "elastic", "kinetic", "friction", "fracture", "fluid", "numerical"},
      energies.data());
  const auto is_soft = [](const ContactInput& contact) { return contact.compliance; };
  if (is_dynamic || has_rate_state(setup.input) ||
      std::any_of(setup.input.contacts.begin(), setup.input.contacts.end(), is_soft))
    put(row, "energy", {"damping"}, &damping);
  if (is_dynamic) put(row, "energy", {"initial"}, &thrown);
  if (!material_variables(setup.input).empty()) put(row, "energy", {"plastic"}, &material);
}

/// A stuck point slips when its strength falls to its shear, or else opens.
double pressure_to_slip(const LoadState& loads, int point, const PointHistory& history) {
  if (history.status != ContactStatus::stick) return 0;
  if (loads.laws_at(point).has_friction_laws())
    return (1 - history.friction_use) * history.traction[0];
  const double reserve = loads.strength(point, history.traction[0]) - shear_of(history.traction);
  const double rise = loads.friction[point] > 0 ? reserve / loads.friction[point] : HUGE_VAL;
  return std::max(0.0, std::min(rise, history.traction[0]));
}

/// Takes the tractions of a point to an area that is `stretch` times as great.
void spread_over(double stretch, PointResult& point) {
  if (stretch == 1) return;
  point.area *= stretch;
  point.pressure = point.pore_pressure + (point.pressure - point.pore_pressure) / stretch;
  point.pressure_to_slip /= stretch;
  point.shear = point.shear / stretch;
}

}  // namespace

NamedValues history_values(const Setup& setup, const System& system, const State& state,
                           const EnergyBalance& balance) {
  const Case& input = setup.input;
  const Readings readings = system.readings(state);
  NamedValues row;
  for (int s = 0; s < count(input.supports); ++s)
    put(row, input.supports[s].name, force_names, &readings.supports[6 * s]);
  for (int r = 0; r < count(input.rigids); ++r) {
    put(row, input.rigids[r].name, {"x", "y", "z", "rx", "ry", "rz"},
        motion_of(setup.solid, state, readings.scalar_motions, r).data());
    put(row, input.rigids[r].name, force_names, &readings.scalar_forces[6 * r]);
  }
  for (int c = 0; c < count(input.contacts); ++c) {
    put_contact(row, system, state, balance, c);
    if (!input.contacts[c].bond) continue;
    for (const auto& [name, value] : crack_totals(setup, state, balance, c))
      put(row, input.contacts[c].name, {name}, &value);
  }
  put_bolts(row, setup, system, state, readings);
  put_probes(row, setup, system, state, readings.probes);
  put_accounts(row, setup, state, balance);
  put_loads(row, setup, state);
  add_wear_columns(setup, state, balance, row);
  add_fault_columns(setup, state, balance, row);
  return row;
}

const BulkFields& StateSnapshot::bulk() {
  if (!bulk_) {
    const Timed timed(setup_.timings, "recovery");
    displacements_ = system_.local_displacement(state_);
    bulk_ =
        recover_fields(setup_.solid, displacements_,
                       state_.material ? *state_.material : initial_material_state(setup_.solid),
                       conditions_of(setup_, state_), velocities_of(setup_, state_));
    add_wear_field(setup_, balance_, *bulk_);
  }
  return *bulk_;
}

std::vector<ContactResult> StateSnapshot::contacts(bool recover_bulk) {
  const std::vector<Node>& nodes = setup_.model.nodes;
  std::vector<ContactResult> results;
  for (int contact = 0; contact < count(setup_.interfaces); ++contact) {
    const Interface& interface = setup_.interfaces[contact];
    ContactResult& result = results.emplace_back(ContactResult{setup_.input.contacts[contact].name,
                                                               {},
                                                               interface.faces,
                                                               {},
                                                               interface.vertex_points,
                                                               interface.side,
                                                               state_.interface.variables()});
    for (const int node : interface.vertex_nodes) result.vertices.push_back(nodes[node].position);
    const Vector stretches = surface_stretches(setup_, state_.iterate.configuration.get(), contact);
    const Vector wider = widenings(setup_, state_, contact);
    for (int p = 0; p < count(interface.points); ++p) {
      const int point_index = setup_.first_points[contact] + p;
      const ContactPoint& point = interface.points[p];
      const PointHistory& history = balance_.points[point_index];
      PointResult& made = result.points.emplace_back();
      made.node = nodes[point.place()].number;
      made.position = nodes[point.place()].position;
      const ContactKinematics kinematics = kinematics_of(setup_, state_, point_index);
      made.normal = on_a(interface, kinematics, Vec3::axis(0));
      made.area = kinematics.area;
      made.gap = state_.gap(point_index) / point.parting;
      made.pore_pressure = state_.loads->pore_pressures[point_index];
      made.pressure = history.traction[0] + made.pore_pressure;
      made.pressure_to_slip = pressure_to_slip(*state_.loads, point_index, history);
      made.shear = on_a(interface, kinematics, {0, history.traction[1], history.traction[2]});
      made.slip = on_a(interface, kinematics, history.slip) / point.parting;
      made.accumulated_slip = history.accumulated_slip / point.parting;
      made.status = static_cast<int>(history.status);
      const double limit = state_.loads->strength(point_index, history.traction[0]);
      made.friction_use = history.status == ContactStatus::slip ? 1
                          : limit > 0 ? std::min(1.0, norm(made.shear) / limit)
                                      : 0;
      if (!state_.loads->laws_at(point_index).is_coulomb())
        made.friction_use = history.friction_use;
      made.dissipation = history.dissipation / stretches[p];
      made.damage = damage_at(state_, point_index);
      made.fracture_energy = history.fracture / stretches[p];
      made.stored_energy = history.stored / stretches[p];
      made.state = law_state(state_, point_index, interface, kinematics);
      if (state_.joined(point_index) > 0) made.friction_use = made.pressure_to_slip = 0;
      spread_over(wider[p], made);
    }
  }
  add_wear_depths(setup_, state_, balance_, results);
  add_apertures(setup_, results);
  add_penetration(setup_, state_, results);
  if (recover_bulk) add_bulk_values(results);
  for (int contact = 0; contact < count(results); ++contact)
    gather_points(setup_.interfaces[contact], results[contact]);
  return results;
}

void StateSnapshot::add_bulk_values(std::vector<ContactResult>& results) {
  const SurfaceStress stresses(setup_.solid, bulk(), displacements_);
  for (int contact = 0; contact < count(results); ++contact) {
    const Interface& interface = setup_.interfaces[contact];
    std::vector<PointResult>& points = results[contact].points;
    std::vector<Vec3> normals;
    normals.reserve(points.size());
    for (const PointResult& point : points)
      normals.push_back(interface.side == 0 ? -point.normal : point.normal);
    const std::vector<Symmetric> opposite = stresses.opposite(contact, interface, normals);
    for (int p = 0; p < count(points); ++p) {
      const ContactPoint& point = interface.points[p];
      points[p].displacement = displacements_.nodes[point.place()];
      points[p].stress = stresses.at(point.place());
      points[p].stress_b = opposite[p];
      if ((interface.side == 1) != point.is_on_mortar)
        std::swap(points[p].stress, points[p].stress_b);
    }
  }
}

}  // namespace stickslip

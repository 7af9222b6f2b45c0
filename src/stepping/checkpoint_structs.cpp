// Structured bindings name every member, so a new one does not compile until it is serialized here.

#include "checkpoint_structs.h"
#include <map>
#include "stickslip/contact/owners.h"

namespace stickslip {
namespace {

void serialize_points(const Archive& archive, std::vector<PointHistory>& points) {
  archive.serialize_columns(
      "traction status slip accumulated_slip dissipation fracture stored cohesive friction_use "
      "travel wear_depths felt_wear wear_haste",
      points, [](PointHistory& point) {
        auto& [traction, status, slip, accumulated, heat, fracture, stored, cohesive, use, travel,
               wear] = point;
        auto& [depths, felt, haste] = wear;
        return std::tie(traction, status, slip, accumulated, heat, fracture, stored, cohesive, use,
                        travel, depths, felt, haste);
      });
}

void serialize_toughnesses(const Archive& archive, std::vector<Toughness>& toughnesses) {
  archive.serialize_columns("intrinsic apparent growth fracture friction", toughnesses,
                            [](Toughness& toughness) {
                              auto& [intrinsic, apparent, growth, fracture, friction] = toughness;
                              return std::tie(intrinsic, apparent, growth, fracture, friction);
                            });
}

void serialize_flow(const Archive& archive, FlowAccounts& accounts) {
  auto& [volumes, flows, period, content, energy, work] = accounts;
  archive.serialize("volumes flows period content energy work", volumes, flows, period, content,
                    energy, work);
}

void serialize_kinematics(const Archive& archive, std::vector<ContactKinematics>& kinematics) {
  archive.serialize_columns(
      "frame centre area jump give slack slides", kinematics,
      [](ContactKinematics& point_kinematics) {
        auto& [frame, centre, area, jump, compliance, regularisation, slides, relief] =
            point_kinematics;
        return std::tie(frame, centre, area, jump, compliance, regularisation, slides);
      });
}

void serialize_trend(const Archive& archive, const StableOrder& unknowns,
                     DynamicState::Trend& trend) {
  auto& [velocities, accelerations, duration, origin, peak_travel, peak_energy] = trend;
  unknowns.serialize(archive, "velocities", velocities);
  unknowns.serialize(archive, "accelerations", accelerations);
  unknowns.serialize(archive, "origin", origin);
  archive.serialize("duration peak_travel peak_energy", duration, peak_travel, peak_energy);
}

/// A checkpoint counts its columns over the points of all ranks.
void serialize_force_map(const Archive& archive, const Setup& setup, const Layout& layout,
                         std::vector<Entry>& force_map) {
  const int dimension = setup.solid.dimension();
  const Ownership& owned = setup.owned_points;
  const int own = setup.contact_points();
  std::vector<Entry> entries = force_map;
  for (Entry& entry : entries) {
    const int point = entry.column / dimension;
    entry.column +=
        dimension * (point < own ? owned.numbers()[point] - point : owned.total() - own);
  }
  layout.unknowns().serialize_rows(archive, entries);
  if (!archive.restores()) return;

  const std::vector<int> owners =
      owned.all_values([&](int /*point*/) { return setup.comm.rank(); });
  force_map = send_each(setup.comm, entries, [&](const Entry& entry) {
    const int number = entry.column / dimension;
    return number < owned.total() ? owners[number] : setup.comm.size() - 1;
  });
  for (Entry& entry : force_map) {
    const int number = entry.column / dimension;
    entry.column += dimension * (number < owned.total() ? owned.place_of(number) - number
                                                        : own - owned.total());
  }
}

/// They are few, so all ranks hold them for a moment.
void serialize_retired(const Archive& archive, const Setup& setup, EnergyBalance& balance) {
  std::vector<RetiredPoint> points = setup.comm.all_gather(balance.retired);
  archive["ledger"]["retired"].serialize_columns(
      "contact node heat accumulated_slip", points, [](RetiredPoint& point) {
        auto& [contact, node, heat, accumulated_slip] = point;
        return std::tie(contact, node, heat, accumulated_slip);
      });
  History states(setup.interface_variables.variables(), count(points));
  const History& own = balance.retired_interface;
  const Vector values = setup.comm.all_gather(Vector(own.at(0), own.at(own.points())));
  std::copy(values.begin(), values.end(), states.at(0));
  states.serialize(archive["interface"]["retired"]);
  if (!archive.restores()) return;

  std::map<int, PointOwners> owners;
  std::vector<int> kept;
  for (int r = 0; r < count(points); ++r) {
    const int contact = points[r].contact;
    if (!owners.try_emplace(contact, setup.solid, contact).first->second.is_mine(points[r].node))
      continue;
    kept.push_back(r);
    balance.retired.push_back(points[r]);
  }
  balance.retired_interface = states.gathered(kept);
}

}  // namespace

void serialize_members(const Archive& archive, Energies& energies) {
  auto& [external, elastic, friction, numerical, fracture, in_interfaces, damping, initial,
         material] = energies;
  archive.serialize(
      "external elastic friction numerical fracture in_sites damping initial material", external,
      elastic, friction, numerical, fracture, in_interfaces, damping, initial, material);
}

// Steps that were added since may bring laws, and so variables.
void serialize_interface(const Archive& archive, const Setup& setup, State& state,
                         EnergyBalance& balance) {
  if (archive.restores())
    state.interface = History(setup.interface_variables.variables(), setup.contact_points());
  state.interface.serialize(
      archive["interface"]["points"].spread(StableOrder(setup.comm, setup.owned_points)));
  serialize_retired(archive, setup, balance);
}

// Each increment forms its error indicators anew.
void serialize_members(const Archive& archive, const Setup& setup, EnergyBalance& balance) {
  // An increment follows each pairing before anything is saved.
  auto& [points, energies, initial_work, flow, toughnesses, is_paired_anew, peak_energy, squared,
         peak_squared, indicators, retired, retired_interface, tracks, wear_volumes] = balance;
  serialize_points(archive["points"].spread(StableOrder(setup.comm, setup.owned_points)), points);
  serialize_members(archive["energies"], energies);
  serialize_flow(archive["flow"], flow);
  serialize_toughnesses(archive["toughnesses"], toughnesses);
  archive.serialize("initial_stress_work peak_energy squared_traction peak_squared_traction",
                    initial_work, peak_energy, squared, peak_squared);
  archive.serialize("tracks wear_volumes", tracks, wear_volumes);
}

// What was dissipated has served once its increment is committed.
void serialize_members(const Archive& archive, const Setup& setup, const Layout& layout,
                       NodalForces& forces) {
  auto& [inner, applied, contact, force_map, kinematics, stored, dissipated, viscous_work,
         late_pushes, turning_work, unaccounted, thermal_work, wedge_map] = forces;
  const StableOrder& unknowns = layout.unknowns();
  unknowns.serialize(archive, "inner", inner);
  unknowns.serialize(archive, "applied", applied);
  unknowns.serialize(archive, "contact", contact);
  serialize_force_map(archive["pushes"], setup, layout, force_map);
  serialize_kinematics(archive["stances"].spread(StableOrder(setup.comm, setup.owned_points)),
                       kinematics);
  archive.serialize("stored", stored);
}

// So have the impacts, and the error with its two flags.
void serialize_members(const Archive& archive, const Setup& setup, const Layout& layout,
                       DynamicState& motion) {
  auto& [velocities, kinetic, momentum, settling, impacts, roughness, strain_rates, trend,
         vibration, error, is_driven, is_slow] = motion;
  layout.unknowns().serialize(archive, "velocities", velocities);
  archive.spread(StableOrder(setup.comm, setup.owned_points)).serialize("settling", settling);
  archive.serialize("kinetic momentum roughness", kinetic, momentum, roughness);
  layout.serialize_by_cell(archive["strain_rates"], strain_rates);
  serialize_trend(archive["trend"], layout.unknowns(), trend);
  vibration.serialize(archive["vibration"]);
}

}  // namespace stickslip

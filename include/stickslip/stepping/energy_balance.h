#pragma once

#include "stickslip/nonlinear/increment.h"

namespace stickslip {

struct PointWear {
  std::array<double, 2> depths{};  ///< of A and B, apart from their tracks
  double felt = 0;                 ///< the depth that the last increment had in its gap
  double haste = 0;                ///< the depth per pressure and time, in that increment
};

/// What a constraint point has been through. Vectors are in its frame.
struct PointHistory {
  Vec3 traction;  ///< inside the cone, to the last bit
  ContactStatus status = ContactStatus::open;
  Vec3 slip;  ///< summed while closed
  double accumulated_slip = 0;
  double dissipation = 0;  ///< by friction. It is per area, like the next two
  double fracture = 0;
  double stored = 0;
  Vec3 cohesive{};          ///< see Response
  double friction_use = 0;  ///< under friction laws
  double travel = 0;        ///< the length of its tangential way, open or closed
  PointWear wear{};
};

/// What stays of a point that has nothing opposite since its contact was paired anew.
struct RetiredPoint {
  int contact = 0;
  int node = 0;
  double heat = 0;  ///< its dissipation times its area
  double accumulated_slip = 0;
};

struct Energies {
  double external = 0;
  double elastic = 0;
  double friction = 0;
  /// What the balance of the others leaves over: the work of the contact tractions by the
  /// trapezoidal rule, less what the laws say that they have stored and dissipated. It comes from
  /// points that change status within an increment, and vanishes with the increments' size only if
  /// the laws are right.
  double numerical = 0;
  double fracture = 0;
  double in_interfaces = 0;  ///< stored
  double damping = 0;
  double initial = 0;   ///< given as a velocity
  double material = 0;  ///< dissipated in the bulk
};

/// The pore fluid's part in the history. Volumes are summed over the consolidation steps.
struct FlowAccounts {
  Vector volumes;     ///< that have entered by each `[[pore]]`
  Vector flows;       ///< by each; in consolidation, the means over `period`
  double period = 0;  ///< since the last row
  double content = 0;
  double energy = 0;  ///< stored by compression, or spent on the flow
  double work = 0;    ///< of the fluid that enters, less what Energies::external has of it
};

/// What an increment may have got wrong, as it knows only its two ends. They are sums of sizes.
struct ErrorIndicators {
  double normal_work = 0;  ///< the parts of the numerical energy
  double tangential_work = 0;
  /// A point that closes is treated as if it had touched from the start. These are the dissipation
  /// of those that slip, and the squared L2 norm of the shear on those that stick.
  double closing_heat = 0;
  double closing_shear = 0;
  /// A point that stops slipping is treated as stuck from the start. This is the squared L2 norm of
  /// how far those are inside their cones.
  double resticking = 0;
  /// The forces by which the laws' state has changed the strength of the points that slip: of those
  /// that have only just begun to, and of the others. The third is their scale.
  double drop_at_onset = 0;
  double drop_in_slip = 0;
  double shear_force = 0;
  double cohesive_work = 0;  ///< the cohesive tractions' part of the numerical energy, signed
};

/// Energy per damaged area, over the last stretch in which a contact's damage grew by about a
/// point.
struct Toughness {
  double intrinsic = 0;
  double apparent = 0;  ///< with the friction of all contacts
  // Since then.
  double growth = 0;
  double fracture = 0;
  double friction = 0;
};

/// All that an increment adds to. A rejected increment's energy balance is dropped.
struct EnergyBalance {
  std::vector<PointHistory> points;  ///< this rank's, like the retired ones
  Energies energies;                 ///< of the changes since the start
  double initial_stress_work = 0;    ///< belongs to both the external and the elastic energy
  FlowAccounts flow;
  std::vector<Toughness> toughnesses;  ///< by contact, if there are bonds
  bool is_paired_anew = false;         ///< since the last increment
  double peak_energy = 0;
  double squared_traction = 0;  ///< its L2 norm, squared
  double peak_squared_traction = 0;
  ErrorIndicators indicators;  ///< of the last increment
  std::vector<RetiredPoint> retired;
  History retired_interface{};  ///< their laws' state, with vectors in global axes
  Vector tracks{};              ///< see WearTracks
  Vector wear_volumes{};        ///< by contact
};

/// Books the increment that led from `from` to `to`, where the laws gave `evaluation`. Collective.
EnergyBalance advance(EnergyBalance balance, const Setup& setup, const System& system,
                      const State& from, const State& to, const Evaluation& evaluation);

}  // namespace stickslip

#pragma once

#include "stickslip/contact/pairing.h"
#include "stickslip/core/history.h"
#include "stickslip/fem/configuration.h"
#include "stickslip/nonlinear/load_state.h"

namespace stickslip {

/// The forces at one configuration, on this rank's unknowns. In a time step they are its means.
struct NodalForces {
  Vector inner;  ///< of the cells and the masses
  Vector applied;
  Vector contact;
  std::vector<Entry> force_map;               ///< the force map: see contact_maps.h
  std::vector<ContactKinematics> kinematics;  ///< by contact point; empty in small kinematics
  double stored = 0;
  double dissipated = 0;             ///< by the materials, in the increment
  Vector viscous_work;               ///< by body, for a viscosity of 1
  std::vector<Entry> late_pushes{};  ///< see ContactTerms
  double turning_work = 0;           ///< see Bulk::Terms, like the next two
  double unaccounted = 0;
  double thermal_work = 0;
  std::vector<Entry> wedge_map{};  ///< see ContactTerms
};

/// The energies of one increment, from its nodal forces.
struct Works {
  double external = 0;
  double contact = 0;  ///< all that the constraint points took
  double damping = 0;
  double numerical = 0;  ///< lost in the bulk
  double initial = 0;    ///< given as a velocity
  double material = 0;   ///< dissipated by the materials
};

struct DynamicState;

/// All that an increment commits. That of a linear bulk without inertia has a Solution, which need
/// not form the displacement. Any other has a configuration in its iterate, and its forces.
struct State {
  std::shared_ptr<const LoadState> loads;
  Iterate iterate;
  std::shared_ptr<const Solution> solution;
  History interface {};  ///< the variables of the interface laws, by contact point
  std::shared_ptr<const History> material{};
  std::shared_ptr<const NodalForces> forces{};
  std::shared_ptr<const DynamicState> motion{};  ///< from the first dynamic step on
  bool is_moving = false;  ///< it has kinetic energy, so its forces are not those of statics

  // Of the increment that led here, if it has forces.
  Works works{};
  double geometric_excess = 0;  ///< above 1 it was too long for its change of geometry

  const double* interface_at(int point) const {
    return point < interface.points() ? interface.at(point) : nullptr;
  }
  /// The part of a constraint point that a law holds together.
  double joined(int point) const { return loads->laws_at(point).joined(interface_at(point)); }
  /// Whether a constraint point is paired anew at each iterate.
  bool slides(int point) const {
    return forces && point < count(forces->kinematics) && forces->kinematics[point].slides;
  }
  /// With what the laws add to it.
  double gap(int point) const {
    return iterate.jumps[point][0] + loads->laws_at(point).gap_shift(interface_at(point));
  }
};

}  // namespace stickslip

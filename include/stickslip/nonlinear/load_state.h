#pragma once

#include "stickslip/laws/law_set.h"
#include "stickslip/linear/path.h"
#include "stickslip/loading/schedule.h"

namespace stickslip {

class KeptTractions;
struct ThermalLoad;

/// A penetrating fluid's pressure on faces of a contact, as in `pressure_samples`.
struct WetFaces {
  const Elements* faces;
  Vector pressures;
};

/// What the initial stress and the pore fluid add to a set of control values.
struct CoupledLoads {
  Vector forces;                        ///< may be empty
  Vector pore_pressures;                ///< by constraint point
  Vector pressures;                     ///< the Fluid's unknowns, if there is one
  const KeptTractions* kept = nullptr;  ///< null if there are none
  std::vector<WetFaces> wet_faces{};
  std::vector<int> leaking{};  ///< the contacts through which that fluid gets out
};

struct LoadState;

/// What makes an increment a time step of a dynamic step.
struct TimeStep {
  const StepInput* step;
  double duration;
  std::shared_ptr<const LoadState> middle;       ///< whose loads act throughout
  std::shared_ptr<const LoadState> just_before;  ///< the end, for the speeds of what is prescribed
  double lag;                                    ///< by so much time
  double load_periods = 0;                       ///< in the whole step
  std::shared_ptr<const Vector> velocities{};    ///< at its start
  Vector viscosities{};                          ///< by body, beyond Rayleigh's
};

/// A set of control values, in the terms of one System. The fluid's push on the contact faces is a
/// load, so the tractions that the solver works with are effective ones. In finite kinematics it
/// follows the faces, and is not among the forces.
struct LoadState {
  ControlValues controls;
  Load load;
  Vector friction;  ///< by constraint point, like the next two
  Vector cohesion;
  Vector pore_pressures;
  double peak_pore_pressure = 0;  ///< the greatest size of those on any rank
  Vector pressures;
  Vector forces;
  Vector motions;
  SparseVector pull;            ///< the stiffness times the motions
  SparseVector reduced_forces;  ///< without the fluid's push
  SparseVector reduced_pull;
  Vector functional_offsets;
  Vector resultants;         ///< see Schedule::resultants
  double total_force = 0;    ///< the sum of the forces' sizes
  std::vector<LawSet> laws;  ///< by contact point; may be empty
  std::vector<Vec3> shifts;  ///< the part of the load's offsets that no support's motion gives
  std::optional<TimeStep> time_step;
  const KeptTractions* kept = nullptr;
  std::vector<bool> inactive;                  ///< by constraint point; may end early
  std::shared_ptr<const ThermalLoad> thermal;  ///< its part of the forces, if the bulk is linear
  // By contact point, in a model with wear.
  Vector worn;                                ///< the depth that is in its shift
  std::vector<std::array<double, 2>> unworn;  ///< its normal shift and offset without that
  Vector wear_compliances;     ///< the further depth that it wears in the increment, per pressure
  std::vector<bool> may_pull;  ///< it stays closed, in the trial of a jump over cycles

  std::vector<std::optional<GivenSlip>> given_slips;  ///< by contact point; may be empty
  std::vector<WetFaces> wet_faces;
  std::vector<int> leaking;

  /// Takes the shifts and the offsets to other depths.
  void set_worn(const Vector& depths);
  double wear_compliance(int point) const {
    return point < count(wear_compliances) ? wear_compliances[point] : 0;
  }
  bool is_inactive(int point) const { return point < count(inactive) && inactive[point]; }
  /// Whose forces and pressures act in the increment.
  const LoadState& acting() const { return time_step ? *time_step->middle : *this; }

  const LawSet& laws_at(int point) const {
    static const LawSet none;
    return point < count(laws) ? laws[point] : none;
  }
  /// The shear that a closed constraint point can carry.
  double strength(int point, double pressure) const {
    return cohesion[point] + friction[point] * pressure;
  }
};

/// `from`, with all that loads or moves the bodies taken by `share` of the way to `to`.
LoadState interpolated(LoadState from, const LoadState& to, double share);

}  // namespace stickslip

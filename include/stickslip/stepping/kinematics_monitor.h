#pragma once

#include "stickslip/stepping/free_bodies.h"
#include "stickslip/stepping/step_progress.h"

namespace stickslip {

/// For a run in small kinematics. One that began in the first revision stays so.
bool may_become_finite(const Case& input);

/// Tells when small kinematics errs by more than about 1 % through rotation, strain or sliding.
/// That needs the displacement, so between its checks it goes by how far a few scalars have grown.
/// Calls are collective.
class KinematicsMonitor {
 public:
  explicit KinematicsMonitor(const Setup& setup);

  /// For a try that has converged at the fraction `end` of its step.
  bool is_exceeded(System& system, const Schedule& schedule, const StepProgress& progress,
                   double end, const State& state, const EnergyBalance& balance);

  bool has_slender_body() const { return has_slender_body_; }

  void serialize(const Archive& archive);

 private:
  /// Each grows in proportion to some part of the displacement.
  Vector amplitudes(const State& state, const EnergyBalance& balance) const;
  bool is_due(const StepProgress& progress, bool uses_time, double end,
              const Vector& present) const;
  double error_of(const System& system, Perturbation& series, const State& state,
                  const EnergyBalance& balance);
  /// By contact point: the angle through which its normal turns with the sides.
  Vector tilts(const Perturbation& series, const EnergyBalance& balance) const;
  /// Adds to `normal_turns` the angles through which sliding turns the normals.
  double sliding_error(const LocalValues& displacement, const State& state,
                       const EnergyBalance& balance, Vector& normal_turns) const;

  const Setup& setup_;
  Vector extents_;  ///< by contact: that of its larger side
  bool has_slender_body_ = false;
  double rounding_energy_ = 0;
  FreeBodies free_bodies_;

  // The greatest that a check has seen.
  Vector amplitudes_;
  double error_ = 0;
  double energy_ = 0;
  double displacement_ = 0;
  // The last check's.
  int pass_ = -1;
  double fraction_ = 0;
};

}  // namespace stickslip

#pragma once

#include <optional>

#include "stickslip/core/small.h"

namespace stickslip {

enum class ContactStatus { open, stick, slip };

class LawSet;

/// What a point has done in an increment whose slip was integrated in time beforehand.
struct GivenSlip {
  Vec3 slip;
  double state = 0;  ///< θ, at the end like the next
  double rate = 0;
  double peak_rate = 0;
  // Per area.
  double heat = 0;
  double radiated = 0;
  double load_work = 0;  ///< what the trapezoidal rule misses of the loads' work
};

/// One contact point at one iterate. Vectors are in its frame: the normal, then two tangents.
struct PointTrial {
  Vec3 traction;  ///< effective pressure (total less pore pressure; positive closed), and shear
  Vec3 jump;      ///< gap, positive when open, and slip since the last committed state
  double friction = 0;
  /// Turns a jump into a traction. It steers the iteration and has no part in the answer.
  double stiffness = 1;
  /// Within this traction of a change of status, a point counts as closed and stuck, so that
  /// rounding does not pick the status.
  double tie = 0;
  double cohesion = 0;
  Vec3 jump_before{};  ///< the gap and the total slip of the last committed state
  double duration = 1;
  /// In a time step the traction is the mean over that step, not the value at its end.
  bool is_mean = false;
  /// What would give way under a traction does not. That asks only which tractions are allowed.
  bool is_rigid = false;
  bool has_broken_loose = false;  ///< it slipped in a converged iterate of this increment

  const LawSet* laws = nullptr;
  const double* state = nullptr;  ///< the laws' variables, as last committed
  double* next_state = nullptr;   ///< a copy of those for the laws to move on, or null
  const GivenSlip* given = nullptr;
};

/// The traction that the law allows, with its derivatives. The law holds where that is the trial's.
struct Response {
  Vec3 traction;
  Mat3 by_traction;
  Mat3 by_jump;
  ContactStatus status = ContactStatus::open;
  /// Whether a point that is held fast will stay so for long, if the law can tell. It saves time.
  std::optional<bool> lasts{};
  double friction_use = 0;  ///< the shear over its limit, where that is not the round cone's
  /// The part of the traction that joins the sides, with the sign of their separation. The rest is
  /// contact and friction.
  Vec3 cohesive{};
  Vec3 elastic_slip{};  ///< the part of the slip in this increment that is not lost

  // Energies per area. The first is held at the end, and the others are lost in the increment.
  double stored = 0;
  double damped = 0;
  double fracture = 0;
  double breakdown = 0;          ///< to friction, beyond the work of its final shear
  std::optional<double> heat{};  ///< all that is lost to friction, if the law accounts for that
  double load_work = 0;          ///< see GivenSlip

  /// How far the laws' state has lowered the limit of the shear in this increment. Automatic
  /// increments keep that small. It is set only for a trial with a next state.
  double strength_drop = 0;
};

using Law = Response (*)(const PointTrial&);

}  // namespace stickslip

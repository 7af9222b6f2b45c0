#pragma once

#include "stickslip/stepping/energy_balance.h"

namespace stickslip {

/// How a constraint point is covered in an increment.
struct Cover {
  double area;
  bool lasts = true;
  /// Of a sliding contact, whose points come and go: its mean normal force over that at the end.
  double share = 0;
};

/// What the tractions did at one constraint point in an increment. Energies are per area.
struct PointWork {
  Vec3 traction;  ///< of contact and friction, at the end
  Vec3 slip;
  double heat = 0;
  double rubbing = 0;  ///< the pressure times the slip
  double travel = 0;   ///< see PointHistory
  /// Their work by the trapezoidal rule, less all that the laws have stored and dissipated.
  double normal_residual = 0;
  double tangential_residual = 0;
  double cohesive_residual = 0;
};

/// `before` is the constraint point's history up to `from`, and `response` its law's at `to`.
PointWork point_work(const ConstraintPoint& about, int point, const PointHistory& before,
                     const State& from, const State& to, const Response& response,
                     const Cover& cover);

}  // namespace stickslip

#pragma once

#include <functional>
#include <vector>

#include "stickslip/core/small.h"

namespace stickslip {

/// A part of a flat contact.
struct FrictionPatch {
  Vec3 position;
  double strength = 0;  ///< the force at which it slides: friction times pressure times area
  /// If its cone is not round: the force against it for a unit velocity, with the same sense.
  std::function<Vec3(const Vec3&)> resistance{};
};

/// A load at which the whole contact slips. The torque is about the centre of friction.
struct LimitLoad {
  double force = 0;       ///< along the direction of sliding
  double side_force = 0;  ///< along the normal times that direction; zero by symmetry about it
  double torque = 0;
  double ellipse_torque = 0;  ///< of the ellipse with the same greatest force and torque
};

/// The section of the limit surface from pure sliding in `direction` to pure twist about the
/// centre of friction. Each patch resists its own motion with all its strength. It is empty if no
/// two patches have any.
std::vector<LimitLoad> limit_surface(const std::vector<FrictionPatch>& patches, const Vec3& normal,
                                     const Vec3& direction);

}  // namespace stickslip

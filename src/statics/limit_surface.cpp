#include "stickslip/statics/limit_surface.h"

#include <algorithm>

namespace stickslip {

std::vector<LimitLoad> limit_surface(const std::vector<FrictionPatch>& patches, const Vec3& normal,
                                     const Vec3& direction) {
  constexpr int intervals = 30;
  double most_force = 0;
  Vec3 centre;
  int strong = 0;
  for (const auto& [position, strength] : patches) {
    most_force += strength;
    centre += strength * position;
    strong += strength > 0 ? 1 : 0;
  }
  if (strong < 2) return {};
  centre = centre / most_force;
  double most_torque = 0;
  for (const auto& [position, strength] : patches)
    most_torque += strength * norm(cross(normal, position - centre));
  const double radius = most_torque / most_force;
  if (radius == 0) return {};

  const Vec3 side = normalized(cross(normal, direction));
  const Vec3 forward = cross(side, normal);
  std::vector<LimitLoad> loads(intervals + 1);
  for (int k = 0; k <= intervals; ++k) {
    const double angle = pi / 2 * k / intervals;
    LimitLoad& load = loads[k];
    for (const auto& [position, strength] : patches) {
      const Vec3 turning = cross(normal, position - centre);
      const Vec3 velocity = radius * std::cos(angle) * forward + std::sin(angle) * turning;
      if (norm(velocity) < 1e-9 * radius) continue;
      const Vec3 force = strength * normalized(velocity);
      load.force += dot(force, forward);
      load.side_force += dot(force, side);
      load.torque += dot(force, turning);
    }
    const double used = std::hypot(load.force, load.side_force) / most_force;
    load.ellipse_torque = most_torque * std::sqrt(std::max(0.0, 1 - used * used));
  }
  return loads;
}

}  // namespace stickslip

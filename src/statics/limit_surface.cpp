#include "stickslip/statics/limit_surface.h"

#include <algorithm>

namespace stickslip {

std::vector<LimitLoad> limit_surface(const std::vector<FrictionPatch>& patches, const Vec3& normal,
                                     const Vec3& direction) {
  constexpr int intervals = 30;
  double most_force = 0;
  Vec3 centre;
  int strong = 0;
  for (const auto& [position, strength, resistance] : patches) {
    most_force += strength;
    centre += strength * position;
    strong += strength > 0 ? 1 : 0;
  }
  if (strong < 2) return {};
  centre = centre / most_force;
  double most_torque = 0;
  for (const auto& [position, strength, resistance] : patches)
    most_torque += strength * norm(cross(normal, position - centre));
  const double radius = most_torque / most_force;
  if (radius == 0) return {};

  const Vec3 side = normalized(cross(normal, direction));
  const Vec3 forward = cross(side, normal);
  std::vector<LimitLoad> loads(intervals + 1);
  for (int k = 0; k <= intervals; ++k) {
    const double angle = pi / 2 * k / intervals;
    LimitLoad& load = loads[k];
    for (const auto& [position, strength, resistance] : patches) {
      const Vec3 turning = cross(normal, position - centre);
      const Vec3 velocity = radius * std::cos(angle) * forward + std::sin(angle) * turning;
      if (norm(velocity) < 1e-9 * radius) continue;
      const Vec3 way = normalized(velocity);
      const Vec3 force = resistance ? resistance(way) : strength * way;
      load.force += dot(force, forward);
      load.side_force += dot(force, side);
      load.torque += dot(force, turning);
    }
  }
  // Where a cone is not round, the strengths overstate what the two pure motions meet.
  if (std::any_of(patches.begin(), patches.end(),
                  [](const FrictionPatch& patch) { return patch.resistance != nullptr; })) {
    most_force = std::hypot(loads.front().force, loads.front().side_force);
    most_torque = loads.back().torque;
  }
  for (LimitLoad& load : loads) {
    const double used = most_force > 0 ? std::hypot(load.force, load.side_force) / most_force : 0;
    load.ellipse_torque = most_torque * std::sqrt(std::max(0.0, 1 - used * used));
  }
  return loads;
}

}  // namespace stickslip

#include "stickslip/nonlinear/central_path.h"

#include <algorithm>

namespace stickslip {
namespace {

Vec3 tangential(const Vec3& local) {
  return {0, local[1], local[2]};
}

/// The least positive share at which |vector + share × way| = bound + share × growth.
double room_in_cone(double bound, const Vec3& vector, double growth, const Vec3& way) {
  const double a = growth * growth - dot(way, way);
  const double b = bound * growth - dot(vector, way);
  const double c = (bound - norm(vector)) * (bound + norm(vector));
  const double discriminant = b * b - a * c;
  if (a >= 0 && b >= 0) return HUGE_VAL;
  const double root = std::sqrt(std::max(0.0, discriminant));
  return b < 0 ? c / (root - b) : -(b + root) / a;
}

}  // namespace

void InteriorState::centre(double target, double gap) {
  traction = {target / gap, 0, 0};
  jump = {gap, 0, 0};
  slip_bound = gap;
}

void InteriorState::centre_near(double target, double stiffness, const Vec3& near_traction,
                                const Vec3& near_jump) {
  traction = near_traction;
  jump = near_jump;
  if (traction[0] > stiffness * jump[0]) {
    traction[0] = std::max(traction[0], std::sqrt(target * stiffness));
    jump[0] = target / traction[0];
  } else {
    jump[0] = std::max(jump[0], std::sqrt(target / stiffness));
    traction[0] = target / jump[0];
  }
  slip_bound = 0;
  keep_inside(target, stiffness);
  keep_below(target);
}

double InteriorState::barrier() const {
  const double normal = traction[0] * jump[0];
  if (friction == 0) return normal;
  return (normal + traction[0] * slip_bound + dot(tangential(traction), jump) / friction) / 2;
}

// The second equation gives the new γ, which is put into the third.
Equation InteriorState::equation(double target, double stiffness) const {
  const double pressure = traction[0];
  const double normal_scale = 1 / (jump[0] + pressure / stiffness);
  Equation made{Mat3::identity(), {}, {normal_scale * (target + pressure * jump[0]), 0, 0}};
  made.by_traction[0][0] = normal_scale * jump[0];
  made.by_jump[0][0] = normal_scale * pressure;
  if (friction == 0) return made;

  const double bound = friction * pressure;
  const Vec3 use = tangential(traction) / bound;
  const Vec3 slip = tangential(jump);
  const double scale = 1 / (slip_bound + bound / stiffness);
  for (int i = 1; i < 3; ++i) {
    made.by_traction[i] = scale * (slip_bound * Vec3::axis(i) - use[i] * slip +
                                   friction * (slip[i] - slip_bound * use[i]) * Vec3::axis(0));
    made.by_jump[i] = scale * bound * (Vec3::axis(i) - use[i] * use);
    made.value[i] =
        scale * (bound * slip[i] - use[i] * (friction * target + bound * dot(use, slip)));
  }
  return made;
}

// Near the end the distance to a bound is less than what a solve leaves of the point's equation.
InteriorState InteriorState::stepped(double target, double stiffness, Vec3 new_traction,
                                     Vec3 new_jump) const {
  const Equation law = equation(target, stiffness);
  const Vec3 miss = inverse(law.by_traction + (1 / stiffness) * law.by_jump) *
                    (law.value - law.by_traction * new_traction - law.by_jump * new_jump);
  new_traction += miss;
  new_jump += miss / stiffness;
  InteriorState to{friction, new_traction, new_jump, slip_bound};
  if (friction == 0) return to;
  const double lack = friction * (target - new_traction[0] * slip_bound) -
                      dot(tangential(new_traction - traction), jump) -
                      dot(tangential(traction), new_jump);
  to.slip_bound += lack / (friction * traction[0]);
  return to;
}

double InteriorState::room_towards(const InteriorState& to) const {
  const Vec3 push = to.traction - traction;
  const Vec3 way = to.jump - jump;
  double room = HUGE_VAL;
  if (push[0] < 0) room = -traction[0] / push[0];
  if (way[0] < 0) room = std::min(room, -jump[0] / way[0]);
  if (friction == 0) return room;
  return std::min(
      {room,
       room_in_cone(friction * traction[0], tangential(traction), friction * push[0],
                    tangential(push)),
       room_in_cone(slip_bound, tangential(jump), to.slip_bound - slip_bound, tangential(way))});
}

void InteriorState::keep_inside(double least, double stiffness) {
  double& pressure = traction[0];
  double& gap = jump[0];
  if (pressure * gap < least) {
    if (pressure > stiffness * gap) {
      gap = least / pressure;
    } else {
      pressure = least / gap;
    }
  }
  if (friction == 0) return;
  const double bound = friction * pressure;
  const double shear = shear_of(traction);
  const double slip = shear_of(jump);
  slip_bound = std::max(slip_bound, slip + friction * least / (bound + shear));
  const double most = std::max(0.0, bound - friction * least / (slip_bound + slip));
  for (int i = 1; i < 3 && shear > most; ++i) traction[i] *= most / shear;
}

void InteriorState::keep_below(double most) {
  const double bound = friction * traction[0];
  if (bound * slip_bound + dot(tangential(traction), jump) <= friction * most) return;
  if (shear_of(jump) < 0.9 * slip_bound) return;
  for (int i = 1; i < 3; ++i) traction[i] = -bound * jump[i] / slip_bound;
}

void InteriorState::advance(const InteriorState& to, double share) {
  traction += share * (to.traction - traction);
  jump += share * (to.jump - jump);
  slip_bound += share * (to.slip_bound - slip_bound);
}

}  // namespace stickslip

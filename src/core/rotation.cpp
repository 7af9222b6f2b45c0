#include "stickslip/core/rotation.h"

namespace stickslip {
namespace {

double sine_over(double angle) {
  return angle == 0 ? 1 : std::sin(angle) / angle;
}

/// (1 - cos) / angle², without the cancellation.
double versine_over_square(double angle) {
  return std::pow(sine_over(angle / 2), 2) / 2;
}

}  // namespace

Mat3 rotation_by(const Vec3& angles) {
  const Mat3 turn = crossing(angles);
  return Mat3::identity() + sine_over(norm(angles)) * turn +
         versine_over_square(norm(angles)) * turn * turn;
}

Mat3 spin_by_angles(const Vec3& angles) {
  const double angle = norm(angles);
  const double third = angle < 1e-4 ? 1.0 / 6 : (1 - sine_over(angle)) / (angle * angle);
  const Mat3 turn = crossing(angles);
  return Mat3::identity() + versine_over_square(angle) * turn + third * turn * turn;
}

Vec3 cayley_vector(const Vec3& angles) {
  return sine_over(norm(angles) / 2) / std::cos(norm(angles) / 2) * angles;
}

}  // namespace stickslip

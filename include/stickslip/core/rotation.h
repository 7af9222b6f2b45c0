#pragma once

#include "stickslip/core/small.h"

namespace stickslip {

/// The matrix of the cross product with `axis`.
inline Mat3 crossing(const Vec3& axis) {
  return {{Vec3{0, -axis[2], axis[1]}, Vec3{axis[2], 0, -axis[0]}, Vec3{-axis[1], axis[0], 0}}};
}

/// The rotation about a vector, by its length in radians.
Mat3 rotation_by(const Vec3& angles);

/// Takes a change of that vector to the further rotation that it causes.
Mat3 spin_by_angles(const Vec3& angles);

/// Cayley's vector c of that rotation: an arm moves by exactly c × the mean of its two positions.
Vec3 cayley_vector(const Vec3& angles);

}  // namespace stickslip

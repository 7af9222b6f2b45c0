#pragma once

#include <functional>

#include "stickslip/core/small.h"

namespace stickslip {

/// The unit normal at which a function is greatest, to a twentieth of a degree. The function is the
/// same for opposite normals, and the answer's largest component is positive.
Vec3 critical_plane(const std::function<double(const Vec3&)>& value_at);

}  // namespace stickslip

#pragma once

#include <functional>
#include <vector>

#include "stickslip/core/errors.h"
#include "stickslip/core/small.h"

namespace stickslip {

/// Axes 1 and 2 as a case gives them, which may vary in place.
struct Axes {
  struct Direction {
    std::function<Vec3(const Vec3&)> at;
    bool varies = false;
  };

  /// Their unit vectors, and the third, by rows. Refuses axes that are not at right angles.
  Mat3 operator()(const Vec3& position) const;
  bool varies() const { return given[0].varies || given[1].varies; }

  std::vector<Direction> given;
  Origin origin;
};

}  // namespace stickslip

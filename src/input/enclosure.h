#pragma once

#include <optional>

#include "expression.h"
#include "interval.h"

namespace stickslip::input {

/// Bounds on a function of time over an interval, by interval arithmetic on its value and its rate.
struct Enclosure {
  Interval value;
  Interval rate;
  bool jumps = false;  ///< it may be discontinuous or undefined, so that `rate` says nothing
  double first = 0;    ///< the values at the interval's ends
  double last = 0;
  /// Where it may have a kink or a jump, as a fraction of the interval, if that can be told.
  std::optional<double> corner{};
};

/// Over the step times `during`, in a step that begins at `start_time`.
Enclosure enclose(const Program& program, const Vec3& position, double start_time,
                  const Interval& during);

}  // namespace stickslip::input

#pragma once

#include "stickslip/core/dense.h"

namespace stickslip {

struct CountedCycle {
  double range;
  double count;  ///< 1 or a half
  int from;      ///< the places of its two turning points in the series
  int to;
};

/// Rainflow counting, as in ASTM E1049.
std::vector<CountedCycle> rainflow(const Vector& series);

}  // namespace stickslip

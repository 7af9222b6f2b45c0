#pragma once

#include "expression.h"

namespace stickslip::input {

struct Knots {
  enum class Fault { none, not_finite, pole, too_many };
  std::vector<double> times;
  Fault fault = Fault::none;
  double fault_time = 0;  ///< in the step
};

/// Does the work of Field::knots.
Knots find_knots(const Program& program, const Vec3& position, double start_time, double duration,
                 double tolerance, double greatest_range);

}  // namespace stickslip::input

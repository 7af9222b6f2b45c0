#pragma once

#include "stickslip/core/dense.h"

namespace stickslip {

/// Interpolates between the sorted values, whose first is at 0 and last at 1.
double sample_quantile(Vector values, double level);

struct Probability {
  double estimate = 0;
  double lower = 0;
  double upper = 1;
};

/// The share of `events` among the `trials` that were decided, with the two-sided interval of
/// Clopper and Pearson. The `undecided` ones widen it, by counting on whichever side does so.
/// All the trials together are worth `observations` independent ones.
Probability probability_of(int events, int undecided, int trials, int observations,
                           double confidence);

}  // namespace stickslip

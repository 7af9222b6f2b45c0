#include "stickslip/sweep/statistics.h"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>

#include "stickslip/core/span.h"

namespace stickslip {

double sample_quantile(Vector values, double level) {
  std::sort(values.begin(), values.end());
  const double place = level * (count(values) - 1);
  const double below = values[static_cast<int>(std::floor(place))];
  const double above = values[static_cast<int>(std::ceil(place))];
  return below == above ? below : below + (place - std::floor(place)) * (above - below);
}

Probability probability_of(int events, int undecided, int trials, int observations,
                           double confidence) {
  using boost::math::binomial;
  const double tail = (1 - confidence) / 2;
  const auto scaled = [&](int number) { return 1.0 * number * observations / trials; };
  return {1.0 * events / (trials - undecided),
          binomial::find_lower_bound_on_p(observations, scaled(events), tail),
          binomial::find_upper_bound_on_p(observations, scaled(events + undecided), tail)};
}

}  // namespace stickslip

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/seed_seq.hpp>

#include "stickslip/core/span.h"
#include "stickslip/sweep/variation.h"

namespace stickslip {

double Variation::bound(double probability) const {
  if (kind == Kind::uniform) return values[0] + probability * (values[1] - values[0]);
  if (kind == Kind::measured) {
    const double n = count(values);
    const auto [mean, variance] = boost::math::statistics::mean_and_sample_variance(values);
    return mean + quantile(boost::math::students_t(n - 1), probability) *
                      std::sqrt(variance * (1 + 1 / n));
  }
  const double z = quantile(boost::math::normal(), probability);
  if (kind == Kind::normal) return values[0] + z * values[1];
  const double variance = std::log1p(std::pow(values[1] / values[0], 2));  // of the logarithm
  return values[0] * std::exp(z * std::sqrt(variance) - variance / 2);
}

// By inversion, which unlike the libraries' own samplers gives the same values in every version.
Vector Variation::draw(int samples, long seed, int stream) const {
  boost::random::seed_seq sequence{seed & 0xffffffff, seed >> 32, static_cast<long>(stream)};
  boost::random::mt19937_64 engine(sequence);
  Vector draws(samples);
  for (double& value : draws) {
    const double level = std::ldexp(static_cast<double>(engine() >> 12) + 0.5, -52);
    value = kind == Kind::measured ? values[static_cast<int>(level * count(values))] : bound(level);
  }
  return draws;
}

}  // namespace stickslip

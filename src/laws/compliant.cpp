#include "stickslip/laws/compliant.h"

#include <algorithm>

#include "stickslip/core/roots.h"

namespace stickslip {
namespace {

using Scalar = Dual<1>;

Scalar positive(const Scalar& value) {
  return value.value > 0 ? value : 0;
}

Scalar energy(const CompliantLayer& layer, const Scalar& depth) {
  return layer.stiffness / (layer.exponent + 1) * pow(positive(depth), layer.exponent + 1);
}

Scalar elastic_pressure(const PointTrial& trial, const Scalar& depth) {
  const CompliantLayer& layer = *trial.compliance;
  const Scalar before = trial.is_mean ? Scalar(-trial.gap_before) : depth;
  const Scalar change = depth - before;
  if (std::abs(change.value) > 1e-5 * std::abs(before.value))
    return (energy(layer, depth) - energy(layer, before)) / change;
  return layer.stiffness * pow(positive(0.5 * (depth + before)), layer.exponent);
}

Scalar pressure(const PointTrial& trial, const Scalar& depth) {
  const Scalar rate = (depth + trial.gap_before) / trial.duration;
  return elastic_pressure(trial, depth) * positive(1 + trial.compliance->damping * rate);
}

}  // namespace

Indentation indent(const PointTrial& trial, const Number& predicted) {
  const auto surplus = [&](double depth) {
    return pressure(trial, depth).value + trial.stiffness * depth - predicted.value;
  };
  const double high = predicted.value / trial.stiffness;
  const double low = high - 2 * pressure(trial, high).value / trial.stiffness;
  const double depth = surplus(low) < 0 && surplus(high) > 0 ? find_root(surplus, low, high) : high;

  const Scalar found = pressure(trial, Scalar::variable(depth, 0));
  const double slope = found.slopes[0];
  return {Number::chain(found.value, slope / (slope + trial.stiffness), predicted),
          energy(*trial.compliance, depth).value,
          (found.value - elastic_pressure(trial, depth).value) * (depth + trial.gap_before)};
}

}  // namespace stickslip

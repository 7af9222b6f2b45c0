// A soft layer in place of the hard wall (Hunt and Crossley 1975):
//
//     pressure = stiffness depth^exponent (1 + damping × depth rate), and never negative
//
// Under an initial stress it starts at the depth that carries that.

#include <algorithm>

#include "stickslip/core/roots.h"
#include "stickslip/laws/interface_law.h"

namespace stickslip {
namespace {

using Scalar = Dual<1>;

struct Layer {
  explicit Layer(const double* values)
      : stiffness(values[0]), exponent(values[1]), damping(values[2]) {}
  double stiffness;
  double exponent;
  double damping;
};

Scalar positive(const Scalar& value) {
  return value.value > 0 ? value : 0;
}

Scalar energy(const Layer& layer, const Scalar& depth) {
  return layer.stiffness / (layer.exponent + 1) * pow(positive(depth), layer.exponent + 1);
}

/// In a time step it is the change of the energy over that of the depth, which conserves energy.
Scalar elastic_pressure(const Layer& layer, const PointTrial& trial, const Scalar& depth) {
  const Scalar before = trial.is_mean ? Scalar(-trial.jump_before[0]) : depth;
  const Scalar change = depth - before;
  if (std::abs(change.value) > 1e-5 * std::abs(before.value))
    return (energy(layer, depth) - energy(layer, before)) / change;
  return layer.stiffness * pow(positive(0.5 * (depth + before)), layer.exponent);
}

Scalar pressure(const Layer& layer, const PointTrial& trial, const Scalar& depth) {
  const Scalar rate = (depth + trial.jump_before[0]) / trial.duration;
  return elastic_pressure(layer, trial, depth) * positive(1 + layer.damping * rate);
}

// With the trial's steering stiffness, a very stiff layer converges like a hard wall.
Indentation indent(const PointTrial& trial, const Number& predicted, const LawData& own) {
  const Layer layer(own.values);
  const auto surplus = [&](double depth) {
    return pressure(layer, trial, depth).value + trial.stiffness * depth - predicted.value;
  };
  const double high = predicted.value / trial.stiffness;
  const double low = high - 2 * pressure(layer, trial, high).value / trial.stiffness;
  const double depth = surplus(low) < 0 && surplus(high) > 0 ? find_root(surplus, low, high) : high;

  const Scalar found = pressure(layer, trial, Scalar::variable(depth, 0));
  const double slope = found.slopes[0];
  const double viscous = found.value - elastic_pressure(layer, trial, depth).value;
  return {Number::chain(found.value, slope / (slope + trial.stiffness), predicted),
          energy(layer, depth).value - energy(layer, own.state[0]).value,
          viscous * (depth + trial.jump_before[0])};
}

}  // namespace

InterfaceLaw compliance_law() {
  InterfaceLaw law;
  law.table = "compliance";
  law.doc = "A soft layer, in place of the hard wall.";
  law.keys = {
      {"stiffness", "The pressure is this times depth^`exponent`. Left out: hard.", 0, true},
      {"exponent", "1.5 for a layer of Hertzian asperities.", 1, false, false, 1},
      {"damping", "Multiplies the pressure by 1 + this × the depth's rate.", 0, false, false, 0}};
  law.state = {{"initial_depth", 1, 0, false}};
  law.start = [](const Vec3& traction, const double* values, double* state) {
    const Layer layer(values);
    state[0] = std::pow(std::max(0.0, traction[0]) / layer.stiffness, 1 / layer.exponent);
  };
  law.gap_shift = [](const LawData& own) { return -own.state[0]; };
  law.indent = indent;
  return law;
}

}  // namespace stickslip

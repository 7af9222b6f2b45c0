#pragma once

#include "stickslip/materials/inelastic.h"

namespace stickslip::testing {

/// Von Mises plasticity with linear isotropic hardening, by the radial return.
inline std::shared_ptr<const Material> linear_hardening(const ElasticConstants& constants,
                                                        double yield, double hardening) {
  const Elasticity moduli = elasticity_of(constants, ModelKind::three_d);
  const double shear = constants.shear_modulus();
  const auto update = [=](const MaterialPoint& point) {
    double& sum = point.state[6];
    Tensor flow = Tensor::load(point.state);
    const Tensor trial = deviator(moduli * (point.strain - flow) + point.initial_stress);
    const Real mises = sqrt(1.5 * contract(trial, trial));
    Real step = (mises - yield - hardening * sum) / (3 * shear + hardening);
    if (step.value < 1e-14) step = 0;
    if (step.value > 0) flow = flow + 1.5 * step / mises * trial;
    flow.store(point.state);
    sum += step.value;
    const Tensor stress = moduli * (point.strain - flow);
    return MaterialUpdate{stress,
                          0.5 * (contract(stress, point.strain - flow) + hardening * sum * sum),
                          yield * step};
  };
  return inelastic(constants, {{"plastic_strain", 6}, {"equivalent_plastic_strain"}}, update);
}

/// A spring and a dashpot in series, by the midpoint rule.
inline std::shared_ptr<const Material> maxwell(const ElasticConstants& constants,
                                               double relaxation_time) {
  const Elasticity moduli = elasticity_of(constants, ModelKind::three_d);
  const auto update = [=](const MaterialPoint& point) {
    const double step = point.duration / relaxation_time;
    const Tensor old = Tensor::load(point.state);
    const Tensor flow = step / (2 + step) * (point.old_strain + point.strain - 2 * old);
    (old + flow).store(point.state);
    const Tensor elastic = point.strain - old - flow;
    const Tensor stress = moduli * elastic;
    return MaterialUpdate{stress, 0.5 * contract(stress, elastic),
                          step > 0 ? contract(moduli * flow, flow) / step : 0};
  };
  return inelastic(constants, {{"creep_strain", 6}}, update);
}

}  // namespace stickslip::testing

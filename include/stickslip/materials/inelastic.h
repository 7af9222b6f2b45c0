#pragma once

#include <functional>

#include "stickslip/materials/material.h"
#include "stickslip/materials/tensor.h"

namespace stickslip {

/// What a law with state sees of an increment. The strains are three-dimensional in every kind of
/// model, and logarithmic in finite kinematics.
struct MaterialPoint {
  Tensor strain;
  Tensor old_strain;
  double duration = 0;      ///< zero where only the stress of a state is wanted
  Tensor initial_stress;    ///< effective. The cell adds it to the law's stress
  double* state = nullptr;  ///< the variables in their order: the old ones, to be made the new
  Real surplus{};           ///< see MaterialTrial; zero unless the material is plastic
};

struct MaterialUpdate {
  Tensor stress;
  Real energy;      ///< stored at the end, per undeformed volume
  Real dissipated;  ///< in the increment, likewise
  Real surplus_tension{};
};

using StateUpdate = std::function<MaterialUpdate(const MaterialPoint&)>;

/// A material with state, or any other that is not linear at small strain. Its stress in a time
/// step is the mean of those at the ends.
std::shared_ptr<const Material> inelastic(const ElasticConstants& constants,
                                          std::vector<StateVariable> variables, StateUpdate update);

}  // namespace stickslip

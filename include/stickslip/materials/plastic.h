#pragma once

#include <functional>
#include <optional>

#include "stickslip/materials/material.h"
#include "stickslip/materials/tensor.h"

namespace stickslip {

// Plastic flow keeps the volume, which a cell cannot do at each of its points: it would lock. So
// the cell sets apart the surplus of the dilatation over a fit of lower order. Its energy counts as
// one of distortion, and it flows with that. A law needs no code for this, as the surplus comes in
// the trace of the deviator. It is zero in a uniform strain, and vanishes as the cells get smaller.

/// The names of the variables that all plastic materials have. Their state starts with the first.
constexpr const char* plastic_strain_name = "plastic_strain";
constexpr const char* equivalent_strain_name = "equivalent_plastic_strain";
/// The cell keeps this one, and the law does not read it.
constexpr const char* enhanced_stretches_name = "enhanced_stretches";

/// The effective stress at the end of an increment, if that were elastic.
struct TrialStress {
  Tensor deviator;
  Real mean;                     ///< positive in tension
  double equivalent_strain = 0;  ///< before the increment
  double* state = nullptr;       ///< the law's own variables: the old ones, to be made the new
};

/// The plastic strain of an increment.
struct PlasticFlow {
  Tensor distortion;
  Real dilatation;
  double work = 0;  ///< per undeformed volume
};

/// A stress this far beyond the yield surface, relative to its size, is still on it.
constexpr double yield_tolerance = 1e-10;

struct PlasticLaw {
  /// Before any flow: the von Mises stress over that at which it yields under this mean stress.
  std::function<double(double von_mises, double mean)> use;
  /// The return mapping. It gives nothing inside the yield surface.
  std::function<std::optional<PlasticFlow>(const TrialStress&)> flow;
  std::vector<StateVariable> variables{};
  bool dilates = false;
};

/// Isotropic elasticity with plastic flow that does not depend on the rate.
std::shared_ptr<const Material> plastic(const ElasticConstants& constants, PlasticLaw law);

inline Real von_mises(const Tensor& deviator) {
  return sqrt(1.5 * contract(deviator, deviator));
}

}  // namespace stickslip

#pragma once

// The stages in which a Fluid is made.
#include "stickslip/fluid/fluid.h"

namespace stickslip {

/// A material's constants in one kind of model.
struct Porosity {
  Porosity(const MaterialInput& material, const Case& input);

  double biot;        ///< in plane stress, less what the free thickness takes
  double storage;     ///< in plane stress, with what the free thickness holds
  double mobility;    ///< permeability over viscosity
  double compliance;  ///< biot squared over the modulus in uniaxial strain
};

/// A control that pulls on the fluid.
struct Pull {
  int load;
  int control;
  int component;  ///< of gravity; -1 for a spin
};

std::vector<Pull> pulls_of(const Case& input);
/// The pressure, but for a constant, of a fluid at rest under a unit of the pull. The flow follows
/// the difference from it at the corners, so that such a fluid stays at rest in curved cells too.
double still_pressure(const Case& input, const Pull& pull, const Vec3& position);
inline double strength(const Pull& pull, const Vector& nominal) {
  return std::pow(nominal[pull.control], pull.component < 0 ? 2 : 1);
}
/// For each load, which of this rank's cells it acts on.
std::vector<std::vector<bool>> loaded_cells(const Model& model);
/// For each load, more than zero if it acts on a cell at a shared node. Collective.
Vector loads_at(const Solid& solid, int node);

/// The pressure's shape functions at one quadrature point of a cell or a channel's face.
struct PressureSample {
  double measure;
  Vector values;
  std::vector<Vec3> gradients;
};

std::vector<PressureSample> cell_samples(const Solid& solid, int cell);
std::vector<PressureSample> face_samples(const Solid& solid, const Elements& faces, int face);

FlowMatrices assemble_flow(const Fluid& fluid);
PoreSpot locate_pore(const Fluid& fluid, int pore);

}  // namespace stickslip

#pragma once

#include <string>

#include "stickslip/mesh/elements.h"

namespace stickslip {

/// A state variable of the materials.
struct StateField {
  std::string name;
  std::vector<std::vector<double>> components;  ///< each by point
};

/// Results on one rank's own cells. A node has one point for each zone around it, since stress
/// is averaged only within a zone.
struct BulkFields {
  std::vector<Vec3> positions;  ///< undeformed
  std::vector<long> node_numbers;
  std::vector<Vec3> displacements;
  std::vector<Symmetric> stresses;  ///< total
  bool has_pores = false;           ///< if not, the next three are empty
  std::vector<double> pore_pressures;
  std::vector<Symmetric> effective_stresses;
  std::vector<Vec3> fluid_fluxes;
  Elements cells;
  std::vector<int> cell_bodies;
  std::vector<int> cell_materials;
  bool has_velocities = false;  ///< some step is dynamic
  std::vector<Vec3> velocities{};
  std::vector<StateField> state{};   ///< and the temperature, if the case has any
  std::vector<Symmetric> strains{};  ///< as tensors; logarithmic in finite kinematics
  /// The mean over the cells round a point of the most that their stresses jump at any node.
  std::vector<double> stress_errors{};
  std::vector<Mat3> deformations{};  ///< F, in finite kinematics
};

}  // namespace stickslip

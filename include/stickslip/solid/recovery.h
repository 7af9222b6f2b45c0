#pragma once

#include <functional>

#include "stickslip/core/history.h"
#include "stickslip/fem/solid.h"
#include "stickslip/solid/fields.h"

namespace stickslip {

/// The fluid and the temperature at the nodes of one cell. Each is empty if the cell has none.
struct CellConditions {
  Vector pressures;
  Vector pushes;  ///< the compressive stress that their rise since the start gives at no strain
  std::vector<Vec3> fluxes;
  Vector temperatures{};
};

/// By cell. It is empty in a model without pores or temperatures.
using ConditionSource = std::function<CellConditions(int)>;

/// Cauchy's total stress at a cell's nodes, the initial one included. `state` is as in CellTrial.
std::vector<Symmetric> total_stresses(const Solid& solid, int cell, const Vector& displacements,
                                      const CellConditions& conditions, const double* state);

/// Displacements, and all other fields averaged at each node over the cells of one zone. `material`
/// has the quadrature points of all this rank's cells. `conditions` and `velocities` may be empty.
/// Collective.
BulkFields recover_fields(const Solid& solid, const LocalValues& displacements,
                          const History& material, const ConditionSource& conditions,
                          const LocalValues& velocities);

}  // namespace stickslip

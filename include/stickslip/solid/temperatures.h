#pragma once

#include <memory>

#include "stickslip/fem/constraint_set.h"
#include "stickslip/solid/cell_material.h"

namespace stickslip {

/// The nodes of this rank's cells that a `[[temperature]]` applies in, ascending.
std::vector<int> warmed_nodes(const Solid& solid, int table);

/// Stacked, for the temperatures at a cell's nodes. It is empty if they are, or if it does not
/// expand.
Dense thermal_strains(const Solid& solid, int cell, const Vector& temperatures);

/// What thermal strain is to a linear bulk: it stores u·K u/2 - u·`forces` + `energy`.
struct ThermalLoad {
  Vector forces;
  double energy = 0;
};

/// The temperatures of the cells. A table's control has a value for each of its warmed_nodes.
class Temperatures {
 public:
  explicit Temperatures(const Solid& solid);

  /// By node of the cell. They are empty where no table applies.
  Vector in_cell(int cell, const ValuesByControl& values) const;
  Dense strains(int cell, const ValuesByControl& values) const {
    return thermal_strains(solid_, cell, in_cell(cell, values));
  }
  /// Null if the case has no temperatures. Collective.
  std::shared_ptr<const ThermalLoad> load(const ValuesByControl& values) const;
  /// After the nodes have moved.
  void forget_loads() { patterns_.assign(patterns_.size(), {}); }

 private:
  ThermalLoad integrate(int table, const ValuesByControl& values) const;

  const Solid& solid_;
  std::vector<std::vector<int>> nodes_;  ///< by table
  /// By table: the last values that were no multiple of those before, with their load.
  mutable std::vector<std::pair<Vector, ThermalLoad>> patterns_;
};

}  // namespace stickslip

#pragma once

#include <functional>
#include <map>
#include "stickslip/core/history.h"
#include "stickslip/fem/cell_sum.h"
#include "stickslip/fem/configuration.h"
#include "stickslip/solid/element.h"

namespace stickslip {

/// The cells at any configuration. A rank evaluates its ghost cells too, so their state needs no
/// messages. A linear bulk is assembled once, and from then on only multiplies. So is the elastic
/// range of any other in small kinematics, and only cells that are outside that add a correction.
/// Calls are collective.
class Bulk {
 public:
  Bulk(const Solid& solid, bool is_finite);

  bool is_linear() const { return is_linear_; }
  /// Only own cells if it is linear.
  const Element& element(int cell) const { return cells_[cell]; }

  struct Trial {
    const Configuration& from;
    const Configuration& to;
    const std::vector<StressRule>& rules;  ///< by body
    const History& state;                  ///< at `from`
    bool with_tangent = true;
    double duration = 0;
    /// By cell and node: Biot's coefficient times the rise of the pore pressure. Empty: none.
    std::vector<Vector> rises{};
    /// By cell. It may be empty, and has no part in a linear bulk, for which they are a load.
    std::function<ThermalStrains(int cell)> thermal{};
  };
  struct Terms {
    Vector forces;
    StiffnessTerms stiffness;
    History state;
    double stored = 0;
    double dissipated = 0;
    Vector viscous_work;        ///< by body, for a viscosity of 1
    double greatest_force = 0;  ///< of a cell on a node
    /// What the bolts store as they turn. No force stands for it, as their axes have no
    /// derivatives.
    double turning_work = 0;
    double unaccounted = 0;  ///< see StackedStresses, like the next
    double thermal_work = 0;
  };
  Terms respond(const Trial& trial);

  /// The product of the tangent of a linear bulk with `change`.
  Vector tangent_times(const std::vector<StressRule>& rules, const Vector& change) const;

  /// Where the cell lies that is inverted and comes first in the mesh, if there is one.
  struct Place {
    long node;
    int body;
    Vec3 centre;
  };
  std::optional<Place> inverted_cell(const LocalValues& displacements) const;
  double greatest_gradient(const Vector& displacements) const;
  /// By own cell: see Element::weighted_strains.
  std::vector<Vector> weighted_strains(const LocalValues& displacements) const;

 private:
  void assemble_elastic_range();
  Terms sum_cells(const Trial& trial);
  /// Nothing for a cell that adds nothing to the elastic range.
  std::optional<CellResponse> respond_cell(int cell, CellTrial trial);
  Terms multiply(const Trial& trial) const;
  /// On the stiffness in each own row, in the tangent.
  Vector row_factors(const std::vector<StressRule>& rules) const;
  /// The bodies' translations would only add rounding to a product with the stiffness.
  Vector without_translations(const Configuration& configuration) const;

  const Solid& solid_;
  bool is_linear_;
  std::vector<Element> cells_;
  std::optional<CellSum> sum_;
  Matrix stiffness_;                       ///< of a linear bulk, or of the elastic range
  Vector range_values_;                    ///< of that range, in the pattern of `sum_`
  std::vector<bool> is_in_range_;          ///< by cell: it has a part in that. Empty if none has
  std::map<int, Dense> cell_stiffnesses_;  ///< of those cells that have left it
  std::vector<int> bodies_;                ///< by own unknown; -1 for those of rigids
};

/// The materials' state at the start, by quadrature point of this rank's cells, ghosts included.
History initial_material_state(const Solid& solid);

inline int body_of(const Model& model, int cell) {
  return model.nodes[model.cells.nodes(cell)[0]].body;
}

}  // namespace stickslip

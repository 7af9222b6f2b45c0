#pragma once

#include "stickslip/solid/recovery.h"

namespace stickslip {

/// A probe reads three displacements and then six stresses.
constexpr int probe_readings = 9;

/// The case's probes. Their readings agree with recover_fields.
class Probes {
 public:
  /// Collective. Refuses a probe outside the mesh.
  explicit Probes(const Solid& solid);

  int body(int probe) const { return bodies_[probe]; }

  /// How many readings are to be had from `columns`: all if the probes are few, and else none.
  int functionals() const;
  /// The entries of a tall matrix whose columns give what a displacement vector adds to the
  /// readings of a linear bulk.
  std::vector<Entry> columns() const;

  // These are collective. The arguments are as for recover_fields.
  /// The readings of a linear bulk at no displacement: the initial stress and the fluid's part.
  Vector offsets(const ConditionSource& conditions) const;
  /// Of any bulk.
  Vector readings(const LocalValues& displacements, const History& material,
                  const ConditionSource& conditions) const;
  /// Three values for each probe.
  Vector interpolate(const LocalValues& field) const;
  Vector pore_pressures(const ConditionSource& conditions) const;

 private:
  /// One cell's part in a probe's averages, on the rank that has the probe.
  struct Share {
    int probe;
    int cell;
    Vector weights;       ///< by node of the cell
    int first_point = 0;  ///< of the cell, among the quadrature points of this rank
  };

  void add_shares(int probe, int home, const Vec3& xi, const std::multimap<int, int>& cells_at);

  /// Readings without displacements, from the stresses at the nodes of each share's cell.
  Vector stress_readings(const std::function<std::vector<Symmetric>(const Share&)>& of_cell) const;

  const Solid& solid_;
  std::vector<Share> shares_;  ///< by ascending cell
  std::vector<int> bodies_;
};

}  // namespace stickslip

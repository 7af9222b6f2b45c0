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
  int gauges() const;
  /// The entries of a tall matrix whose columns give the readings of a displacement vector.
  std::vector<Entry> columns() const;

  /// The readings of a displacement at any strain. Collective, like the next.
  Vector readings(const LocalValues& displacements) const;
  /// Three values for each probe.
  Vector interpolate(const LocalValues& field) const;

  struct Offsets {
    Vector readings;  ///< what the initial stress and the fluid add
    Vector pore_pressures;
  };
  /// Collective.
  Offsets offsets(const FluidSource& fluid) const;

 private:
  /// One cell's part in a probe's averages, on the rank that has the probe.
  struct Share {
    int probe;
    int cell;
    Vector weights;  ///< by node of the cell
  };

  void add_shares(int probe, int home, const Vec3& xi, const std::multimap<int, int>& cells_at);

  const Solid& solid_;
  std::vector<Share> shares_;  ///< by ascending cell
  std::vector<int> bodies_;
};

}  // namespace stickslip

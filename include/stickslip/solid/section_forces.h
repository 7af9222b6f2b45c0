#pragma once

#include "stickslip/solid/recovery.h"

namespace stickslip {

/// A section reads three forces and then three moments.
constexpr int section_readings = 6;

/// What the stress in each bolt carries across its section. The moments are about the section's
/// centre. The calls are those of Probes.
class SectionForces {
 public:
  explicit SectionForces(const Solid& solid);

  int functionals() const;
  std::vector<Entry> columns() const;
  Vector offsets(const ConditionSource& conditions) const;
  Vector readings(const LocalValues& displacements, const History& material,
                  const ConditionSource& conditions) const;

 private:
  /// One of this rank's cells just ahead of a section.
  struct Share {
    int bolt;
    int cell;
    int first_point;  ///< among the quadrature points of this rank
  };

  /// Adds to a bolt's readings what these stresses at the nodes of a cell put on its section.
  void add_resultant(const Share& share, const Cell& cell, const Vec3& centre,
                     const std::vector<Symmetric>& stresses, double* readings) const;

  const Solid& solid_;
  std::vector<Share> shares_;
  std::vector<Vec3> centres_;
};

}  // namespace stickslip

#pragma once

#include "stickslip/fem/solid.h"

namespace stickslip {

/// A square matrix on the displacements, as one rank has summed it.
struct StiffnessTerms {
  /// The cells' part, in this rank's rows. Null if that is among the entries.
  std::shared_ptr<const RowPattern> pattern;
  Vector values;
  std::vector<Entry> entries;  ///< among the rank's local unknowns

  /// Collective.
  Vector times(const Solid& solid, const Vector& vector) const;
};

}  // namespace stickslip

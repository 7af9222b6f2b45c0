#pragma once

#include <functional>
#include "stickslip/fem/solid.h"

namespace stickslip {

/// What small kinematics leaves out at a displacement u, to second order in u. It needs only the
/// cells' gradients, and so costs a small part of an assembly.
struct SecondOrderTerms {
  /// The inner forces of second order, on this rank's unknowns.
  Vector forces;
  /// That of the strain of second order.
  double energy = 0;

  /// Of first order. The last three are root mean squares.
  struct Body {
    double mass = 0;
    Vec3 mean_rotation;
    double rotation = 0;    ///< over the volume
    double strain = 0;      ///< likewise
    double hot_strain = 0;  ///< weighted with the energy
  };
  std::vector<Body> bodies;
};

/// By own cell, and stacked: the thermal and the plastic strain. It may be empty.
using StressFreeStrains = std::function<Dense(int cell)>;

/// `correction` is the displacement of second order, as far as it is known. The strain is Biot's,
/// so a stretch without rotation has no such terms. Collective.
SecondOrderTerms second_order_terms(const Solid& solid, const LocalValues& displacement,
                                    const LocalValues& correction,
                                    const StressFreeStrains& stress_free = {});

}  // namespace stickslip

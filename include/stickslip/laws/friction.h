#pragma once

#include <string>
#include <vector>

#include "stickslip/core/dual.h"
#include "stickslip/core/small.h"

namespace stickslip {

/// It carries its derivatives by a point's traction and jump, so a law needs none of its own.
using Number = Dual<6>;

/// A shear traction, along the contact's `direction` and across it.
struct Shear {
  Number along;
  Number across;
};

/// What a friction coefficient may depend on.
struct Rubbing {
  Number pressure;  ///< effective
  Number slip_rate;
  bool has_slid = false;
};

struct Projection {
  Shear shear;
  double use = 0;  ///< the shear over its limit in that direction
};

/// One file in src/laws/friction/. It applies to a contact whose `friction` gives its keys. Each of
/// its functions gets their values at the point, in their order, and may be left out.
struct FrictionLaw {
  struct Key {
    const char* name;
    const char* doc;
    double least = 0;
    bool excludes_least = false;
    bool is_whole = false;
  };
  std::vector<Key> keys;

  /// Changes the coefficient. The laws of a contact do so one after the other.
  Number (*coefficient)(const Number& friction, const Rubbing& state,
                        const double* values) = nullptr;
  /// The nearest shear that the point can carry. `bound` is the radius of the round cone that this
  /// replaces, and may be zero. A contact can have one such law.
  Projection (*project)(const Shear& trial, const Number& bound, const double* values) = nullptr;
  /// The coefficient, for a law whose keys take the place of `static`.
  double (*base)(const double* values) = nullptr;
  /// Why the values cannot go with this static coefficient; empty if they can.
  std::string (*fault)(double friction, const double* values) = nullptr;
};

/// Those of all the files, by file name. NAME.cpp defines `FrictionLaw NAME_law()`.
const std::vector<FrictionLaw>& friction_laws();

/// The laws at one point.
struct Friction {
  std::vector<const FrictionLaw*> laws;
  std::vector<double> values;  ///< of their keys, law after law
  Vec3 heading{0, 1, 0};       ///< the contact's `direction`, in the point's frame
};

/// The projection on Coulomb's round cone.
Projection project_on_disc(const Shear& trial, const Number& bound);

}  // namespace stickslip

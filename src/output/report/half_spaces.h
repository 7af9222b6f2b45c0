#pragma once

#include "saved.h"
#include "sheet.h"
#include "stickslip/exact/partial_slip.h"

namespace stickslip::report {

/// A contact that the theory of two elastic half-spaces covers, in one state.
struct HalfSpaces {
  Spot centre{};
  double relative_radius = 0;
  double modulus = 0;  ///< E*
  double share = 1;    ///< of the whole contact that the model has, between its mirror planes
  Spot mirror{};       ///< the direction of the first of those planes
  exact::PartialSlip partial_slip;
  /// The tangential force on the whole of A: at the reversals that the contact remembers, and now.
  /// Empty where the shear has no closed form.
  Vector forces;
  Vec3 direction;  ///< of those forces

  double shear(double distance) const;
  double stick_radius() const;
};

/// Decides from the meshed gap, the materials, the supports and the path of the load. Of the
/// solution it takes only the resultants, and which points to look at.
std::optional<HalfSpaces> as_half_spaces(const Case& input, const Model& model, int contact,
                                         const Interface& interface, const Sheet& sheet,
                                         const History& history, const ContactState& state);

}  // namespace stickslip::report

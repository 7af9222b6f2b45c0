#pragma once

#include "stickslip/contact/interface.h"
#include "stickslip/laws/law.h"

namespace stickslip {

/// A place where Newton's method enforces a law: a contact point, or the tie between a flexible
/// grip and the mean translation or rotation of its group.
struct ConstraintPoint {
  Law law = nullptr;
  double area = 0;
  double stiffness = 0;
  /// A compliance, in units of 1 / stiffness, for the Jacobian only. Where supports or other
  /// contacts leave a traction undetermined, it keeps that traction from changing.
  Mat3 regularisation;
  bool has_gap = true;   ///< false where supports fix the gap, so that contact has no say in it
  bool is_soft = false;  ///< it gives way under load
  bool is_spring = false;
  /// The true jump per traction of a tie, in the same units.
  Vec3 give{};
  /// The true change of its jump per change of its traction, in the same units.
  Mat3 flex{};
  Mat3 fixed{};  ///< projects on the directions in which supports prescribe the jump
};

/// This rank's constraint points of all contacts in order. The last rank has those of the grips
/// too.
struct Coupling {
  std::vector<ConstraintPoint> points;
  /// The transpose of B: column `dimension * point + i` takes a displacement to component i of a
  /// constraint point's jump, in its frame.
  std::vector<Entry> columns;
};

/// Collective.
Coupling couple(const Solid& solid, const ConstraintSet& constraints,
                const std::vector<Interface>& interfaces);

}  // namespace stickslip

#pragma once

#include "stickslip/linear/path.h"

namespace stickslip {

/// A point of Coulomb friction that is kept strictly inside its bounds: the pressure p and the gap
/// g are positive, the shear t lies inside the cone |t| < b = μ p, and the slip s inside |s| < γ.
/// On the central path
///
///     p g = τ        b γ + t · s = μ τ        b s + γ t = 0
///
/// which become the exact law as τ goes to zero.
struct InteriorState {
  double friction = 0;
  Vec3 traction;
  Vec3 jump;              ///< the gap, and the slip of the increment
  double slip_bound = 0;  ///< γ

  /// Puts it on the central path at τ = `target`, with this gap and no shear.
  void centre(double target, double gap);
  /// Puts it near the central path, and as near as it can to a traction and a jump.
  void centre_near(double target, double stiffness, const Vec3& near_traction,
                   const Vec3& near_jump);
  /// The mean of the products that vanish with τ.
  double barrier() const;
  /// Newton's linearisation of the central path, with rows in units of a traction.
  Equation equation(double target, double stiffness) const;
  /// Where a whole step ends whose traction and jump solve that equation.
  InteriorState stepped(double target, double stiffness, Vec3 new_traction, Vec3 new_jump) const;
  /// The part of the way to `to` that leads to a bound. It may exceed one.
  double room_towards(const InteriorState& to) const;
  /// Moves it away from a bound until no product is below `least`.
  void keep_inside(double least, double stiffness);
  /// Turns the shear against a clear slip, if their product is above `most`.
  void keep_below(double most);
  void advance(const InteriorState& to, double share);
};

}  // namespace stickslip

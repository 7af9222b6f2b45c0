#pragma once

#include "stickslip/contact/interface.h"

namespace stickslip {

// Of a ConstraintPoint: large enough to outweigh rounding, small enough to cost at most one more
// iteration.
constexpr double prescribed_regularisation = 1e-4;
constexpr double redundant_regularisation = 1e-8;

/// What supports and rigid groups leave of a contact point's jump. `rigid` moves the opposite
/// shape, or is -1.
class Restraint {
 public:
  Restraint(const Solid& solid, const ConstraintSet& constraints, const ContactPoint& point,
            int rigid);

  /// The projector on the directions in which both sides are held, as on a symmetry plane.
  const Mat3& prescribed() const { return prescribed_; }
  bool leaves_free(const Vec3& direction) const {
    return norm(direction - prescribed_ * direction) > 0.05;
  }
  /// Whether the point's node is held in other directions too.
  bool is_held_twice() const;
  /// Multiplies the weight of a node of one side. In a prescribed direction only the held nodes
  /// count, so that the jump there is exactly known.
  Mat3 block(const std::vector<Share>& side, int node) const;

 private:
  /// The directions in which a node cannot move. If one rigid group has both sides of the point,
  /// that is relative to the group.
  Mat3 fixed(int node) const;
  bool is_fixed(int node, const Vec3& direction) const;
  double fixed_weight(const std::vector<Share>& shares, const Vec3& direction) const;

  const Solid& solid_;
  const ConstraintSet& constraints_;
  const ContactPoint& point_;
  std::vector<Vec3> directions_;
  Mat3 prescribed_;
};

}  // namespace stickslip

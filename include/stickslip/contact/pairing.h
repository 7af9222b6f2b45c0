#pragma once

#include <memory>

#include "stickslip/contact/geometry/placement.h"
#include "stickslip/contact/interface.h"
#include "stickslip/contact/pairing/contact_stiffness.h"

namespace stickslip {

/// A constraint point as it lies at one iterate.
struct ContactKinematics {
  Mat3 frame;  ///< it turns with the surfaces
  Vec3 centre;
  double area = 0;        ///< that is covered; zero if nothing lies opposite
  Vec3 jump;              ///< in the frame; see `slides`
  double compliance = 0;  ///< more gap per pressure, where a sliding point is barely covered
  Mat3 regularisation;    ///< of a sliding point; see ConstraintPoint
  /// If so, the jump is the true gap and the slip since the committed state. If not, it is the
  /// whole change since the undeformed state.
  bool slides = false;
  double relief = 0;  ///< the part of that gap by which a corner point has receded
};

/// The terms of this rank's constraint points. Rows are unknowns of any rank. In the lists,
/// column `dimension * point + i` is a component in that constraint point's frame.
struct ContactTerms {
  std::vector<Entry> force_map;     ///< the force per traction
  std::vector<Entry> gap_jacobian;  ///< the derivative of the jump
  ContactStiffness stiffness;
  /// What `force_map` lack of those at the step's end, where they are those of its middle.
  std::vector<Entry> late_pushes{};
  /// What a fluid's push has beyond the normal columns of `force_map`; see Leans and WetCavity.
  std::vector<Entry> wedge_map{};
};

/// The iterate at which a Pairing is evaluated.
struct PairingTrial {
  const Solid& solid;  ///< with its nodes and rigids where they are now
  const ConstraintSet& constraints;
  const Placement& now;
  const Placement& before;
  const std::vector<Vec3>& tractions;  ///< by constraint point
  bool with_derivatives = true;        ///< else `gap_jacobian` and `stiffness` are left out
  /// In a step of the midpoint rule, corotated pairs push where the bodies are half way. They then
  /// keep angular momentum, and do no work on a rigid motion.
  bool is_midpoint = false;
  /// By constraint point: the broken points of bonds that are no longer corotated pairs. It may end
  /// early.
  std::vector<bool> has_come_loose{};
  Vector fluid_pressures{};  ///< the part of the normal tractions that they are; it may end early

  double fluid_pressure(int point) const {
    return point < count(fluid_pressures) ? fluid_pressures[point] : 0;
  }
  bool is_loose(int point) const { return point < count(has_come_loose) && has_come_loose[point]; }
};

/// Says what lies opposite each of some constraint points, at any displacement.
class Pairing {
 public:
  virtual ~Pairing() = default;

  /// The points are this rank's constraint points from `first_point` on. Collective.
  virtual std::vector<ContactKinematics> evaluate(const PairingTrial& trial, int first_point,
                                                  ContactTerms& terms) const = 0;
};

/// The points of a fixed pairing keep their partners, weights and areas. Their frames, and their
/// arms across a gap, turn with the mortar surface or shape.
std::unique_ptr<Pairing> corotated_pairing(const Solid& meshed, const ConstraintSet& constraints,
                                           const Interface& interface, int contact);

/// For the constraint points that `couple` makes for a flexible grip, on the rank that has them.
/// Their frame is the grip's.
std::unique_ptr<Pairing> flexible_grip_pairing(const Solid& meshed,
                                               const ConstraintSet& constraints, int rigid);

}  // namespace stickslip

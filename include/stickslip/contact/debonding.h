#pragma once

#include "stickslip/contact/sliding.h"

namespace stickslip {

/// A broken point goes on as a sliding one once its jump is this part of its size. Nearer to the
/// crack's front, the points keep the test functions that they share with the bond.
constexpr double least_sliding_jump = 0.25;

/// A bond in finite kinematics. Its points are corotated pairs while they hold, and slide when they
/// have broken and moved on. Faces that had nothing to be glued to get spare points, which come
/// into play as their glued neighbours slide.
class Debonding {
 public:
  /// `glued` is the contact's fixed pairing. Collective.
  Debonding(const Solid& solid, const ConstraintSet& constraints, int contact, Interface glued);

  /// The glued points, and then the spare ones.
  const Interface& interface() const { return interface_; }
  /// It refers to this object. It lets the points slide that PairingTrial::has_come_loose names.
  std::unique_ptr<Pairing> pairing(const Solid& meshed, const ConstraintSet& constraints) const;

 private:
  class Mixed;

  /// How a point of the Sliding stands in for one of the interface.
  struct Twin {
    int point = -1;
    Mat3 turn;  ///< about the normal, from the sliding point's frame to that point's
    double meshed_gap = 0;
  };

  void find_twins();
  void add_spare_points(const Comm& comm);
  void add_spare_faces();

  int contact_;
  Interface glued_;
  Sliding sliding_;
  Interface interface_;
  std::vector<Twin> twins_;  ///< by point of the Sliding
};

}  // namespace stickslip

#pragma once

#include "stickslip/nonlinear/system.h"

namespace stickslip {

class Archive;

/// Takes the pressures of the bodies to the contact points. Where the greater or the lesser of two
/// sides acts, it keeps its choice until it is told to review it. Calls are collective.
class PoreSides {
 public:
  explicit PoreSides(const Fluid& fluid);

  /// Takes the choices to the Fluid's present points.
  void follow_points();
  /// True if a choice changed.
  bool review(const Vector& pressures);

  /// Overwrites the values of the points whose pressure is not given.
  void fill(const Vector& pressures, Vector& by_point) const;

  /// At a point with a pressure on each side: that of the non-mortar side less the other, and its
  /// share in the one that acts.
  struct Split {
    double lead = 0;
    double share = 0;
  };
  std::vector<Split> splits(const Vector& pressures) const;

  /// See FlowCoupling.
  Matrix wetting(int points) const;
  /// Takes the pressures to their nodal forces: Q, and their push on the contact faces.
  Matrix forces(const System& system) const;

  /// The archive is spread by contact point.
  void serialize(const Archive& archive);

 private:
  const Fluid& fluid_;
  std::vector<PoreRule> rules_;
  Vector nonmortar_shares_;  ///< by own point; the rest is the mortar side's
};

}  // namespace stickslip

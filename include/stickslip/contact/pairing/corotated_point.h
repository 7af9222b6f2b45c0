#pragma once

#include "stickslip/contact/geometry/surface_rotation.h"
#include "stickslip/contact/pairing/block_terms.h"
#include "stickslip/contact/pairing/jump_map.h"

namespace stickslip {

/// A fixed pair, seen by an observer who moves with a rigid or with a patch of surface. With that
/// one's rotation R and origin c, the jump is Σ weight (Rᵀ (x − c) − (X − C)). The forces are its
/// derivative, so they balance whatever the traction.
struct CorotatedPoint {
  /// Adds its terms too.
  ContactKinematics evaluate(const PairingTrial& trial, const Placement& meshed, int point,
                             BlockTerms& terms) const;

  std::vector<JumpWeight> weights;
  std::vector<Share> centre;
  Mat3 frame;  ///< as meshed
  double area = 0;
  int rigid = -1;                       ///< that carries the observer
  Patch patch;                          ///< does so if no rigid does
  std::optional<Vec3> axis;             ///< see BestFit
  std::vector<CorotatedPoint> twins{};  ///< they add to its jump; see TwinPart

  /// For a fluid, whose push turns with the non-mortar side itself. Ties and grips have none.
  struct Wedge {
    Patch patch;
    Leans leans;  ///< as meshed
    double area;  ///< without that of the twins
  };
  std::optional<Wedge> wedge{};
};

}  // namespace stickslip

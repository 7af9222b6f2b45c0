#pragma once

#include <functional>
#include "stickslip/fem/solid.h"

namespace stickslip {

// Both are zero where no table gives them.
Symmetric initial_stress(const Case& input, const Initials& initials, const Vec3& position);
double initial_pore_pressure(const Case& input, const Initials& initials, const Vec3& position);

/// Biot's coefficient; in plane stress, less what the free thickness takes.
double effective_biot(const MaterialInput& material, ModelKind kind);

/// Takes the nodes of a face, and a traction with its normal and place. Returns the part that no
/// load, grip or support replaces.
using KeptPart = std::function<Vec3(Span<int>, const Vec3&, const Vec3&, const Vec3&)>;
KeptPart kept_part(const Solid& solid, const std::vector<bool>& prescribed);

struct InitialForces {
  Vector inner;  ///< the nodal forces that hold the initial stress in balance
  /// Its tractions on the skin, where no load, grip or support of the first step replaces them.
  /// Contact faces are among these.
  Vector kept;
  double size = 0;  ///< the sum of its nodal forces' sizes on the whole skin
};

/// Collective. `prescribed` tells which controls are prescribed in the first step.
InitialForces initial_forces(const Solid& solid, const std::vector<bool>& prescribed);

}  // namespace stickslip

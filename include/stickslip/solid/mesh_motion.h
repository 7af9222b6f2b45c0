#pragma once

#include "stickslip/fem/constraint_set.h"

// Moves the nodes of a mesh whose surface recedes, and keeps its cells. Depths are by shared node,
// and shifts by node of this rank's model. Calls are collective.

namespace stickslip {

/// Those with a depth go in along the normal. The others follow by Laplace's equation, and slide
/// along the rest of the surface and along the borders of materials.
std::vector<Vec3> receding_shifts(const Solid& solid, const Vector& depths);

/// By shared node, the least distance between two corners of a cell that has it.
Vector cell_heights(const Solid& solid);

/// Whether some cell has next to nothing left of its meshed volume.
bool has_crushed_cell(const Solid& solid);

/// What the displacement of the nodes changes by as they shift through the material.
Vector convection(const ConstraintSet& constraints, const LocalValues& displacements,
                  const std::vector<Vec3>& shifts);

}  // namespace stickslip

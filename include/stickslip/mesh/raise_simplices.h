#pragma once

#include "stickslip/mesh/mesh.h"

namespace stickslip {

/// Raises each body that has 3-node triangles or 4-node tetrahedra to second order, since those
/// lock. Returns whether there was one.
///
/// The new nodes lie on the mesh's `bulges`, or else on the smooth surfaces that its skin suggests.
/// A cell that this would fold keeps straight edges. Groups of points stay as they are.
bool raise_simplices(Mesh& mesh);

}  // namespace stickslip

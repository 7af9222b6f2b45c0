#pragma once

#include <vector>

#include "stickslip/solid/fields.h"

namespace stickslip {

struct VtkCell {
  int type;
  std::vector<int> nodes;  ///< for each of VTK's nodes, its place in Gmsh's order
};

/// For any shape but the 15-node wedge, which the versions of VTK read differently.
const VtkCell& vtk_cell(Shape shape);

/// The same fields on wedges of 18 nodes in place of those of 15. The new points have the number 0.
BulkFields with_full_wedges(BulkFields fields);

}  // namespace stickslip

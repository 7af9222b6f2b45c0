#pragma once

#include "selector.h"

namespace stickslip {

/// The faces, or with a side of -1 the cells, that a `where` leaves out although it holds at some
/// of their nodes.
using Fringe = std::vector<CellSide>;

/// Refuses a load per area or per mass that would lose a part of its sum on a fringe. There is one
/// for each of the case's groups, which are the last of the mesh's.
void refuse_cut_loads(const Case& input, const Selector& selector,
                      const std::vector<Fringe>& fringes);

}  // namespace stickslip

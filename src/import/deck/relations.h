#pragma once

#include "rigids.h"

namespace stickslip {

/// A sum that is zero. A node of a cell has its terms along the global axes, and any other node
/// along its own.
struct Relation {
  const Card* card;
  std::map<Timeline::Key, double> terms;
};

/// Of *EQUATION, *DISTRIBUTING COUPLING, the linear types of *MPC, and kinematic couplings in some
/// directions.
std::vector<Relation> read_relations(Importer& importer, const NodalControls& nodal,
                                     const Rigids& rigids);

}  // namespace stickslip

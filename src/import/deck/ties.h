#pragma once

#include "conditions.h"

namespace stickslip {

/// A line of a *TIE or a *CONTACT PAIR.
struct SurfacePair {
  const Card* card;
  const ImportGroups::Surface* slave;
  const ImportGroups::Surface* master;
};

/// The mean length of the edges of these faces.
double mean_width(const RawMesh& mesh, const std::vector<CellSide>& sides);

/// Whether the slave nodes that face the master surface lie on it, to within the tolerance or
/// rounding, and some do.
bool is_flush(const RawMesh& mesh, const SurfacePair& pair, double tolerance);

/// Moves those of these slave nodes that face the master surface onto it.
void adjust_nodes(Importer& importer, const SurfacePair& pair, const std::vector<int>& nodes);

/// A tie joins the slave nodes that lie within a tolerance of the master surface, and moves them
/// onto it. Returns the tolerance if it leaves some node out.
std::optional<double> import_tie(Importer& importer, const Conditions& conditions,
                                 const SurfacePair& pair, double width_of_all_masters);

}  // namespace stickslip

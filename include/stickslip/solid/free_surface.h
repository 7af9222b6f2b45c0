#pragma once

#include <map>

#include "stickslip/fem/solid.h"

namespace stickslip {

/// Faces round a node that are one smooth surface.
struct NodePatch {
  Vec3 normals;  ///< the sum of their unit normals there
  std::vector<int> faces;
};

/// The sides of these cells that no other cell shares, or `by_material` none of the same material.
/// It is right for those that have a node of an own cell.
Elements skin_of(const Model& model, const std::vector<int>& cells, bool by_material);

/// By node of these faces.
std::map<int, std::vector<NodePatch>> patches_of(const Model& model, const Elements& faces);

/// By node of this rank's own among these cells: the place that lies `depth` below the free surface
/// there. Faces on a support, a grip, a tie or a periodic cut are not free. At an edge the place is
/// that deep below both faces, and a node whose place is nearer to another face is left out.
/// Collective.
std::map<int, Vec3> places_below_surface(const Solid& solid, const std::vector<int>& cells,
                                         double depth);

}  // namespace stickslip

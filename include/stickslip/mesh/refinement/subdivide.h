#pragma once

#include <array>
#include <functional>

#include "stickslip/mesh/mesh.h"

namespace stickslip {

/// Halves every edge. Old nodes keep their indices and numbers, and new ones lie on the old cells'
/// curved geometry. The mesh must have no pyramids.
void refine(Mesh& mesh);

/// Gives a first-order mesh without pyramids mid-side nodes. Quadrilaterals and hexahedra get all
/// their inner nodes too, unless there are wedges.
void raise_order(Mesh& mesh);

/// Gives the first-order elements whose nodes are chosen a node on each edge, and no others. No
/// node set takes those in.
void add_mid_side_nodes(Mesh& mesh, const std::vector<bool>& chosen);

void lower_order(Mesh& mesh);

/// Where an element is cut along each axis of its reference cell: ascending multiples of
/// `cut_resolution` between 0 and 1.
using Cuts = std::array<std::vector<double>, 3>;
constexpr double cut_resolution = 1.0 / (1 << 24);

/// Cuts cells and facets, which must agree on the edges that they share. The slices of an element
/// follow each other along the first axis, then the second and the third.
void slice(Mesh& mesh, const std::function<Cuts(Shape, Span<int>)>& cuts_of);

/// Hands the cell numbers and the groups on to the elements that have replaced the old ones. The
/// lists tell where the children of each start.
void pass_to_children(Mesh& mesh, const std::vector<int>& first_cells,
                      const std::vector<int>& first_facets);

}  // namespace stickslip

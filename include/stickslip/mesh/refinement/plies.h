#pragma once

#include <array>

#include "stickslip/mesh/read_mesh.h"

namespace stickslip {

/// Hexahedra that each hold the same stack of plies.
struct Stack {
  /// By the file's numbers: a cell, and the ends of one of its edges at the first and the last ply.
  struct Member {
    long cell;
    long bottom;
    long top;
  };
  struct Ply {
    double share;  ///< of the thickness
    std::string group;
  };
  Origin origin;
  std::vector<Member> members;
  std::vector<Ply> plies;
};

/// The corners at the ends of the edges along an axis of the reference cell, from 0 to 1. None if
/// the shape has no such axis, as a triangle.
std::vector<std::array<int, 2>> edges_along(Shape shape, int axis);

/// Gives each ply cells and a group of its own. A cut goes on through the neighbours, so that the
/// mesh stays conforming; it is refused where it would end in a tetrahedron or the like.
void cut_into_plies(Mesh& mesh, const std::vector<Stack>& stacks, const MeshOptions& options);

}  // namespace stickslip

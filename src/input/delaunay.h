#pragma once

#include "interpolant.h"

namespace stickslip::input {

/// Indices of rows, ascending. The places that it does not need hold -1, and come last.
using Simplex = std::array<int, 4>;

struct Triangulation {
  std::vector<Simplex> cells;  ///< some may have no volume
  std::vector<Simplex> hull;   ///< the edges or triangles of the boundary
};

/// The Delaunay triangulation of points that span their two or three coordinates.
Triangulation triangulate(const Rows& table);

}  // namespace stickslip::input

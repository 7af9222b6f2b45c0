#pragma once

#include "stickslip/algebra/block_matrix.h"

namespace stickslip {

/// An approximate factorisation Rᵀ R of a symmetric, definite matrix, on a rank's nodes and its
/// ghosts.
///
/// Small blocks are dropped, and make up for it on the diagonal (Ajiz and Jennings 1984). PETSc's
/// own factorisation meets negative pivots on stretched cells, and shifts all rows to avoid them.
class IncompleteCholesky {
 public:
  /// Collective.
  explicit IncompleteCholesky(const BlockMatrix& matrix);

  /// Takes the values at the ghosts too, and gives those at this rank's nodes.
  Vector solve(const Vector& right_side) const;

 private:
  class Patch;
  /// False if a pivot was not positive and had to be replaced.
  bool factorise(const Patch& patch, double compensation);

  int own_nodes_;
  std::vector<int> order_;
  std::vector<Vec3> scales_;  ///< they make the diagonal one
  BlockRows factor_;          ///< R, with the inverses of its diagonal blocks
};

}  // namespace stickslip

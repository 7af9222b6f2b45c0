#pragma once

#include "stickslip/algebra/block_matrix.h"

namespace stickslip {

/// Takes the displacements of a coarse level to a fine one. A node gets a weighted mean of coarse
/// nodes, the same for all components. The border is the same on both levels. Calls are collective.
class Interpolation {
 public:
  /// `weights` has a row for each fine node and a column for each coarse one, without the border.
  Interpolation(const BlockMatrix& fine, const Matrix& weights);

  /// Galerkin's: Pᵀ fine P.
  BlockMatrix coarse_matrix(const BlockMatrix& fine) const;

  Vector operator*(const Vector& coarse) const { return components_ * coarse; }
  Vector transposed_times(const Vector& forces) const {
    return components_.transposed_times(forces);
  }

 private:
  Matrix weights_;     ///< with the border
  Matrix components_;  ///< the same for three values a node
};

}  // namespace stickslip

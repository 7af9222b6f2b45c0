#pragma once

#include <list>

#include "stickslip/algebra/interpolation.h"
#include "stickslip/algebra/krylov.h"
#include "stickslip/algebra/smoother.h"

namespace stickslip {

/// The nodes behind the unknowns of a matrix.
struct NodeLayout {
  int dimension = 3;  ///< the unknowns of a node
  /// The last unknowns belong to no node. For each, the axis along which it is a translation, or
  /// -1.
  std::vector<int> border{};
  /// For this rank's nodes that are no corners of their cells: the weights of the corners in them.
  std::vector<Entry> parents{};
};

/// The weights of interpolation, from the finest level on. Second-order cells are first coarsened
/// to their corners. Then hypre's BoomerAMG coarsens the nodes by the traces of their blocks.
/// Collective.
std::vector<Matrix> coarsening_of(const Matrix& bulk, const NodeLayout& layout);

/// A V-cycle of multigrid for a symmetric, definite stiffness matrix, with one smoothing step on
/// the way down and one on the way up. All levels are in blocks by node.
///
/// On stretched cells, incompatible modes leave little energy in a displacement that alternates
/// along the cells. Gauss-Seidel misses it and no coarse level holds it, so the smoother is
/// incomplete Cholesky. Calls are collective.
class Multigrid {
 public:
  /// For `bulk` + `springs`. The coarsening may be that of an earlier bulk.
  Multigrid(const Matrix& bulk, const Matrix& springs, const NodeLayout& layout,
            const std::vector<Matrix>& coarsening);

  Vector cycle(const Vector& residual) const;

 private:
  struct Level {
    Level(BlockMatrix fine, Interpolation from_next)
        : matrix(std::move(fine)), interpolation(std::move(from_next)) {}
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

    BlockMatrix matrix;
    Interpolation interpolation;
    Smoother smoother{matrix};
  };
  Vector cycle(std::list<Level>::const_iterator level, const Vector& forces) const;

  int dimension_;
  double scale_;             ///< of the matrices, which brings them into single precision's range
  std::list<Level> levels_;  ///< from the finest
  Operator coarsest_solver_;
};

}  // namespace stickslip

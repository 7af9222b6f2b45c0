#pragma once

#include "stickslip/algebra/smoother.h"

struct _p_PC;  // NOLINT(clang-diagnostic-reserved-identifier): PETSc's handle

namespace stickslip {

/// A V-cycle of algebraic multigrid for a symmetric, definite matrix, with two smoothing steps on
/// the way down and two on the way up.
///
/// Both the coarsening, by hypre's BoomerAMG, and the smoothing see only the couplings between like
/// components. The coarse matrices hold all of them.
///
/// On stretched cells, incompatible modes leave little energy in a displacement that alternates
/// along the cells. Gauss-Seidel misses it and no coarse level holds it, so the smoother is
/// incomplete Cholesky.
class Multigrid {
 public:
  /// Of any rank's row: which component of the field it is, or -1 if it is like no other row.
  using Components = std::function<int(int)>;

  /// For `bulk` + `rest`. The sum is never formed, as `bulk` may fill much of the memory.
  Multigrid(const Matrix& bulk, const Matrix& rest, const Components& component_of);

  Vector cycle(const Vector& residual) const { return cycle(0, residual); }

 private:
  struct Level {
    Operator matrix;
    Smoother smoother;
    Matrix interpolation;  ///< from the next
  };
  Vector cycle(int depth, const Vector& forces) const;

  std::vector<Level> levels_;  ///< from the finest
  Matrix coarsest_;
  std::shared_ptr<_p_PC> coarsest_solver_;
};

/// A V-cycle of hypre's BoomerAMG, for the matrix of a diffusion problem.
Operator scalar_multigrid(const Matrix& matrix);

}  // namespace stickslip

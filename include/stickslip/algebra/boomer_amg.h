#pragma once

#include "stickslip/algebra/krylov.h"
#include "stickslip/algebra/matrix.h"

namespace stickslip {

// hypre's algebraic multigrid, for the matrix of a diffusion problem. Calls are collective.

/// Its weights of interpolation, from the finest level on. Each matrix has a row for each node of a
/// level, and a column for each of the next. An aggressive first step goes as far as two.
std::vector<Matrix> algebraic_weights(const Matrix& matrix, bool is_aggressive);

/// Its V-cycle.
Operator scalar_multigrid(const Matrix& matrix);

}  // namespace stickslip

#pragma once

#include "stickslip/algebra/incomplete_cholesky.h"

namespace stickslip {

/// Incomplete Cholesky on each rank's nodes and one layer around them, of which the rank keeps its
/// own: restricted additive Schwarz. It is damped so that its steps converge. Calls are collective.
class Smoother {
 public:
  /// The matrix must outlive it.
  explicit Smoother(const BlockMatrix& matrix);

  Vector correction(const Vector& residual) const;

 private:
  double largest_eigenvalue() const;

  const BlockMatrix& matrix_;
  IncompleteCholesky factor_;
  double damping_ = 1;
};

}  // namespace stickslip

#include "stickslip/linear/dense_lu.h"

#include "stickslip/core/blas.h"

namespace stickslip {

DenseLu::DenseLu(Dense matrix) : factors_(std::move(matrix)), pivots_(factors_.rows()) {
  const int n = factors_.rows();
  dgetrf_(&n, &n, factors_.data(), &n, pivots_.data(), &info_);
}

void DenseLu::solve(double* right_sides, int columns) const {
  const int n = factors_.rows();
  int info = 0;
  dgetrs_("N", &n, &columns, factors_.column(0), &n, pivots_.data(), right_sides, &n, &info, 1);
}

}  // namespace stickslip

#pragma once

#include "stickslip/algebra/matrix.h"

struct _p_KSP;  // NOLINT(clang-diagnostic-reserved-identifier): PETSc's handle

namespace stickslip {

/// MUMPS LU through PETSc, for a series of matrices with one pattern. PETSc's options apply.
class SparseLu {
 public:
  SparseLu(const Comm& comm, int own_rows, const std::vector<Entry>& pattern);

  /// `entries` are at the places of the pattern, in its order. The solution overwrites
  /// `right_side`. False if the matrix is singular.
  bool solve(const std::vector<Entry>& entries, Vector& right_side);

 private:
  void make_solver();

  Comm comm_;
  int size_ = 0;
  int workspace_ = 50;  ///< percent over MUMPS's estimate
  std::shared_ptr<_p_Mat> matrix_;
  std::shared_ptr<_p_KSP> solver_;
  Vector factorised_;  ///< the values of the last matrix, whose factors serve again if they recur
};

}  // namespace stickslip

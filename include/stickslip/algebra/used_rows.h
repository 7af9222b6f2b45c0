#pragma once

#include "stickslip/algebra/matrix.h"
#include "stickslip/core/sparse_vector.h"

namespace stickslip {

/// A matrix whose transpose multiplies vectors that keep having zeros in the same rows. A product
/// reads only the other rows.
class UsedRows {
 public:
  UsedRows() = default;
  explicit UsedRows(Matrix whole) : whole_(std::move(whole)), is_used_(whole_.own_rows()) {}

  /// `entries` are those of `x`. Collective.
  Vector transposed_times(const Vector& x, const SparseVector& entries);

 private:
  Matrix whole_;
  std::vector<bool> is_used_;
  Matrix used_;
  int renewals_ = 0;
};

}  // namespace stickslip

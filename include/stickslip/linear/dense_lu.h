#pragma once

#include "stickslip/core/dense.h"

namespace stickslip {

/// The factors of a square matrix. Those of a singular one give no numbers.
class DenseLu {
 public:
  explicit DenseLu(Dense matrix);

  bool is_singular() const { return info_ != 0; }
  /// In place, for so many columns.
  void solve(double* right_sides, int columns) const;
  Vector solve(Vector right_side) const {
    solve(right_side.data(), 1);
    return right_side;
  }

 private:
  Dense factors_;
  std::vector<int> pivots_;
  int info_ = 0;
};

}  // namespace stickslip

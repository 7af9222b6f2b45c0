#pragma once

#include <cstdlib>
#include <memory>

#include "stickslip/core/dense.h"
#include "stickslip/linear/dense_team.h"

namespace stickslip {

using Entries = std::unique_ptr<double, decltype(&std::free)>;

/// Zeros in large pages, which take a tenth of the time of small ones to hand out.
Entries many_zeros(std::size_t size, const DenseTeam& team);

/// A symmetric matrix in half the bytes. It has panels of `widest_panel` columns, each from its
/// diagonal block down.
class Triangle {
 public:
  Triangle(int size, const DenseTeam& team);

  int size() const { return size_; }
  /// Its entry i is that of row i, from the diagonal down.
  double* column(int j) const { return columns_[j]; }
  double operator()(int i, int j) const { return i < j ? columns_[i][j] : columns_[j][i]; }

  /// It reads little of what zeros multiply.
  Vector times(const Vector& x, const DenseTeam& team) const;
  /// For an `x` with zeros in all but these rows. It is right only in them.
  Vector times(const Vector& x, const std::vector<int>& rows, const DenseTeam& team) const;

 private:
  Vector product(const Vector& x, const std::vector<int>& rows, bool is_wanted_everywhere,
                 const DenseTeam& team) const;

  int size_;
  Entries entries_;
  std::vector<double*> columns_;
};

}  // namespace stickslip

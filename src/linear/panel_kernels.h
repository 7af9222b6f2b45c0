#pragma once

#include <cstddef>

namespace stickslip {

/// A part of a factor's panel, stored by columns in either precision. What is done with it is
/// summed in double precision, which BLAS cannot do for entries in single.
struct PanelPart {
  const void* entries;  ///< of the whole factor
  bool is_rounded;
  std::size_t first;
  int rows;
  int columns;
  int stride;

  PanelPart some_rows(int top, int count) const {
    return {entries, is_rounded, first + top, count, columns, stride};
  }
  PanelPart some_columns(int left, int count) const {
    return {entries, is_rounded, first + static_cast<std::size_t>(left) * stride,
            rows,    count,      stride};
  }
};

/// y += A x
void add_product(const PanelPart& part, const double* x, double* y);
/// y -= Aᵀ x
void subtract_transposed_product(const PanelPart& part, const double* x, double* y);
/// With the lower triangle at the top, and with its transpose.
void solve_lower(const PanelPart& part, double* x);
void solve_upper(const PanelPart& part, double* x);

}  // namespace stickslip

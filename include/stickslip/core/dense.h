#pragma once

#include <cstddef>
#include <vector>

namespace stickslip {

using Vector = std::vector<double>;

double dot(const Vector& a, const Vector& b);
double largest(const Vector& values);  ///< in magnitude
/// y += factor * x
void add(Vector& y, double factor, const Vector& x);
/// Entry by entry.
Vector products(const Vector& a, Vector b);

/// A dense matrix on one rank, stored by columns as LAPACK wants it.
class Dense {
 public:
  Dense() = default;
  Dense(int rows, int columns)
      : rows_(rows), columns_(columns), entries_(static_cast<std::size_t>(rows) * columns) {}

  /// Makes it a zero matrix of this size, in the same memory if that is enough.
  void reset(int rows, int columns) {
    rows_ = rows;
    columns_ = columns;
    entries_.assign(static_cast<std::size_t>(rows) * columns, 0);
  }

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  double* data() { return entries_.data(); }
  double* column(int j) { return entries_.data() + static_cast<std::size_t>(j) * rows_; }
  const double* column(int j) const {
    return entries_.data() + static_cast<std::size_t>(j) * rows_;
  }
  double& operator()(int i, int j) { return column(j)[i]; }
  double operator()(int i, int j) const { return column(j)[i]; }
  Dense& operator*=(double factor) {
    for (double& entry : entries_) entry *= factor;
    return *this;
  }

 private:
  int rows_ = 0;
  int columns_ = 0;
  Vector entries_;
};

/// Zero entries of `x` cost nothing.
Vector operator*(const Dense& matrix, const Vector& x);
Dense operator*(const Dense& a, const Dense& b);
/// aᵀ b
Dense transposed_times(const Dense& a, const Dense& b);
Dense transposed(const Dense& matrix);

/// Solves by LU with pivoting. The factors overwrite `matrix`, and the solution the `count`
/// right-hand sides. False if the matrix is singular.
bool solve_in_place(Dense& matrix, double* right_sides, int count = 1);

/// Eliminates the `leading` unknowns of a symmetric [A B; Bᵀ C]. A gives way to its Cholesky
/// factor, B to A⁻¹B, and C to C - BᵀA⁻¹B. False if A is not definite.
bool eliminate(Dense& matrix, int leading);
/// With the matrix so treated, takes [a; c] to [A⁻¹a; c - BᵀA⁻¹a].
void eliminate(const Dense& matrix, int leading, Vector& column);

struct EigenPair {
  double value;
  Vector vector;
};

/// Of a symmetric matrix, in ascending order.
std::vector<EigenPair> eigenpairs(Dense matrix);

/// An orthonormal basis of the eigenvectors of a symmetric semidefinite matrix with eigenvalues up
/// to `tolerance` times the largest diagonal entry. Uncoupled blocks are treated apart, which keeps
/// the vectors sparse.
std::vector<Vector> null_space(const Dense& matrix, double tolerance);

}  // namespace stickslip

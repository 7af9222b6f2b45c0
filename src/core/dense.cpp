#include "stickslip/core/dense.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "stickslip/core/blas.h"
#include "stickslip/core/disjoint_sets.h"
#include "stickslip/core/span.h"

namespace stickslip {

namespace {

Dense product(const Dense& a, bool turned, const Dense& b) {
  const int rows = turned ? a.columns() : a.rows();
  const int columns = b.columns();
  const int inner = b.rows();
  const int stride = a.rows();
  const double one = 1;
  const double zero = 0;
  Dense result(rows, columns);
  if (rows == 0 || columns == 0 || inner == 0) return result;
  dgemm_(turned ? "T" : "N", "N", &rows, &columns, &inner, &one, a.column(0), &stride, b.column(0),
         &inner, &zero, result.data(), &rows, 1, 1);
  return result;
}

void eliminate_columns(const Dense& matrix, int leading, double* columns, int count) {
  const int n = matrix.rows();
  const int rest = n - leading;
  if (leading == 0 || count == 0) return;
  const double minus = -1;
  const double one = 1;
  int info = 0;
  dpotrs_("L", &leading, &count, matrix.column(0), &n, columns, &n, &info, 1);
  dgemm_("N", "N", &rest, &count, &leading, &minus, matrix.column(0) + leading, &n, columns, &n,
         &one, columns + leading, &n, 1, 1);
}

/// Beyond this size, eigenvectors cost more than all else in an iteration with many free bodies.
constexpr int largest_eigenproblem = 50;

/// By Cholesky's method with pivoting, which stops at the first pivot up to `least`.
std::vector<Vector> null_vectors_by_pivots(Dense matrix, double least) {
  const int n = matrix.rows();
  std::vector<int> pivots(n);
  Vector work(2 * pivots.size());
  int rank = 0;
  int info = 0;
  dpstrf_("U", &n, matrix.data(), &n, pivots.data(), &rank, &least, work.data(), &info, 1);
  if (matrix(0, 0) * matrix(0, 0) <= least) rank = 0;  // it takes the first pivot untested
  const int lack = n - rank;
  if (lack == 0) return {};
  dtrtrs_("U", "N", "N", &rank, &lack, matrix.column(0), &n, matrix.column(rank), &n, &info, 1, 1,
          1);
  std::vector<Vector> basis;
  for (int j = rank; j < n; ++j) {
    Vector vector(n);
    vector[pivots[j] - 1] = 1;
    for (int i = 0; i < rank; ++i) vector[pivots[i] - 1] = -matrix(i, j);
    for (int pass = 0; pass < 2; ++pass) {
      for (const Vector& other : basis) add(vector, -dot(vector, other), other);
    }
    add(basis.emplace_back(n), 1 / std::sqrt(dot(vector, vector)), vector);
  }
  return basis;
}

std::vector<Vector> null_vectors(Dense matrix, double least) {
  if (matrix.rows() > largest_eigenproblem) return null_vectors_by_pivots(std::move(matrix), least);
  std::vector<Vector> basis;
  for (EigenPair& pair : eigenpairs(std::move(matrix))) {
    if (pair.value <= least) basis.push_back(std::move(pair.vector));
  }
  return basis;
}

}  // namespace

double dot(const Vector& a, const Vector& b) {
  const int n = count(a);
  const int stride = 1;
  return ddot_(&n, a.data(), &stride, b.data(), &stride);
}

double largest(const Vector& values) {
  // BLAS's search is many times as fast as a loop, but passes over a NaN. A sum does not.
  const int n = count(values);
  const int stride = 1;
  const double sum = dasum_(&n, values.data(), &stride);
  return sum > 0 ? std::abs(values[idamax_(&n, values.data(), &stride) - 1]) : sum;
}

Vector products(const Vector& a, Vector b) {
  for (int i = 0; i < count(b); ++i) b[i] *= a[i];
  return b;
}

void add(Vector& y, double factor, const Vector& x) {
  const int n = count(x);
  const int stride = 1;
  daxpy_(&n, &factor, x.data(), &stride, y.data(), &stride);
}

Vector operator*(const Dense& matrix, const Vector& x) {
  const int n = matrix.rows();
  const int stride = 1;
  Vector y(n);
  for (int j = 0; j < matrix.columns(); ++j) {
    if (x[j] != 0) daxpy_(&n, &x[j], matrix.column(j), &stride, y.data(), &stride);
  }
  return y;
}

Dense operator*(const Dense& a, const Dense& b) {
  return product(a, false, b);
}

Dense transposed_times(const Dense& a, const Dense& b) {
  return product(a, true, b);
}

Dense transposed(const Dense& matrix) {
  Dense result(matrix.columns(), matrix.rows());
  for (int j = 0; j < matrix.columns(); ++j) {
    for (int i = 0; i < matrix.rows(); ++i) result(j, i) = matrix(i, j);
  }
  return result;
}

bool solve_in_place(Dense& matrix, double* right_sides, int count) {
  const int n = matrix.rows();
  if (n == 0) return true;
  std::vector<int> pivots(n);
  int info = 0;
  dgesv_(&n, &count, matrix.data(), &n, pivots.data(), right_sides, &n, &info);
  return info == 0 && std::all_of(right_sides, right_sides + n * count,
                                  [](double x) { return std::isfinite(x); });
}

bool eliminate(Dense& matrix, int leading) {
  const int n = matrix.rows();
  int info = 0;
  if (leading > 0) dpotrf_("L", &leading, matrix.data(), &n, &info, 1);
  if (info == 0) eliminate_columns(matrix, leading, matrix.column(leading), n - leading);
  return info == 0;
}

void eliminate(const Dense& matrix, int leading, Vector& column) {
  // The routines for many columns would first copy the matrix.
  const int n = matrix.rows();
  const int rest = n - leading;
  if (leading == 0) return;
  const int stride = 1;
  const double minus = -1;
  const double one = 1;
  for (const char* turn : {"N", "T"})
    dtrsv_("L", turn, "N", &leading, matrix.column(0), &n, column.data(), &stride, 1, 1, 1);
  dgemv_("N", &rest, &leading, &minus, matrix.column(0) + leading, &n, column.data(), &stride, &one,
         column.data() + leading, &stride, 1);
}

std::vector<EigenPair> eigenpairs(Dense matrix) {
  const int n = matrix.rows();
  if (n == 0) return {};
  const int work_size = 66 * n;
  Vector values(n);
  Vector work(work_size);
  int info = 0;
  dsyev_("V", "L", &n, matrix.data(), &n, values.data(), work.data(), &work_size, &info, 1, 1);
  if (info != 0) throw std::runtime_error("an eigenvalue computation failed");
  std::vector<EigenPair> pairs(n);
  for (int j = 0; j < n; ++j)
    pairs[j] = {values[j], Vector(matrix.column(j), matrix.column(j) + n)};
  return pairs;
}

std::vector<Vector> null_space(const Dense& matrix, double tolerance) {
  const int n = matrix.rows();
  DisjointSets coupled(n);
  double scale = 0;
  for (int j = 0; j < n; ++j) {
    scale = std::max(scale, matrix(j, j));
    for (int i = 0; i < j; ++i) {
      if (matrix(i, j) != 0) coupled.join(i, j);
    }
  }
  std::map<int, std::vector<int>> blocks;
  for (int i = 0; i < n; ++i) blocks[coupled.find(i)].push_back(i);

  std::vector<Vector> basis;
  for (const auto& [first, members] : blocks) {
    Dense block(count(members), count(members));
    for (int j = 0; j < count(members); ++j) {
      for (int i = 0; i < count(members); ++i) block(i, j) = matrix(members[i], members[j]);
    }
    for (const Vector& part : null_vectors(std::move(block), tolerance * scale)) {
      Vector& vector = basis.emplace_back(n);
      for (int i = 0; i < count(members); ++i) vector[members[i]] = part[i];
    }
  }
  return basis;
}

}  // namespace stickslip

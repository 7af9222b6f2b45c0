#pragma once

#include <cstddef>

extern "C" {
double ddot_(const int* n, const double* x, const int* x_stride, const double* y,
             const int* y_stride);
void daxpy_(const int* n, const double* factor, const double* x, const int* x_stride, double* y,
            const int* y_stride);
void dgemv_(const char* turn, const int* m, const int* n, const double* alpha, const double* a,
            const int* lda, const double* x, const int* x_stride, const double* beta, double* y,
            const int* y_stride, std::size_t);
void dtrsv_(const char* triangle, const char* turn, const char* unit, const int* n, const double* a,
            const int* lda, double* x, const int* x_stride, std::size_t, std::size_t, std::size_t);
void dgemm_(const char* turn_a, const char* turn_b, const int* m, const int* n, const int* k,
            const double* alpha, const double* a, const int* lda, const double* b, const int* ldb,
            const double* beta, double* c, const int* ldc, std::size_t, std::size_t);
void dtrsm_(const char* side, const char* triangle, const char* turn, const char* unit,
            const int* m, const int* n, const double* alpha, const double* a, const int* lda,
            double* b, const int* ldb, std::size_t, std::size_t, std::size_t, std::size_t);
void dpotrf_(const char* triangle, const int* n, double* a, const int* lda, int* info, std::size_t);
void dpotrs_(const char* triangle, const int* n, const int* count, const double* a, const int* lda,
             double* b, const int* ldb, int* info, std::size_t);
void dgetrf_(const int* m, const int* n, double* a, const int* lda, int* pivots, int* info);
void dgetrs_(const char* turn, const int* n, const int* count, const double* a, const int* lda,
             const int* pivots, double* b, const int* ldb, int* info, std::size_t);
double dasum_(const int*, const double*, const int*);
int idamax_(const int*, const double*, const int*);
void dgesv_(const int* n, const int* count, double* a, const int* lda, int* pivots, double* b,
            const int* ldb, int* info);
void dpstrf_(const char* triangle, const int* n, double* a, const int* lda, int* pivots, int* rank,
             const double* tolerance, double* work, int* info, std::size_t);
void dtrtrs_(const char* triangle, const char* turn, const char* unit, const int* n,
             const int* count, const double* a, const int* lda, double* b, const int* ldb,
             int* info, std::size_t, std::size_t, std::size_t);
void dsyev_(const char* job, const char* triangle, const int* n, double* a, const int* lda,
            double* values, double* work, const int* work_size, int* info, std::size_t,
            std::size_t);
}

namespace stickslip::blas {

constexpr int one = 1;

/// A part of a matrix that is stored by columns.
struct Part {
  double* data;
  int rows;
  int columns;
  int stride;

  double* column(int j) const { return data + static_cast<std::size_t>(j) * stride; }
  Part some_rows(int first, int count) const { return {data + first, count, columns, stride}; }
  Part some_columns(int first, int count) const { return {column(first), rows, count, stride}; }
};

/// C = beta C + alpha A Bᵀ
inline void gemm(double alpha, const Part& a, const Part& b, double beta, const Part& c) {
  dgemm_("N", "T", &a.rows, &b.rows, &a.columns, &alpha, a.data, &a.stride, b.data, &b.stride,
         &beta, c.data, &c.stride, 1, 1);
}

}  // namespace stickslip::blas

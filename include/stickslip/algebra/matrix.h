#pragma once

#include <functional>
#include <memory>

#include "stickslip/core/comm.h"
#include "stickslip/core/dense.h"
#include "stickslip/core/span.h"

struct _p_Mat;  // NOLINT(clang-diagnostic-reserved-identifier): PETSc's handle
struct _p_Vec;  // NOLINT(clang-diagnostic-reserved-identifier): PETSc's handle

namespace stickslip {

/// Indices are global. Entries at the same place add up.
struct Entry {
  int row;
  int column;
  double value;
};

/// Where a rank's rows of a square matrix have entries. The columns of each are ascending.
struct RowPattern {
  std::vector<int> starts{0};
  std::vector<int> columns;
};

/// A sparse PETSc matrix whose rows are spread over the ranks. A Vector that goes with it holds
/// this rank's share. Copies share their storage. Products and constructors are collective.
class Matrix {
 public:
  Matrix() = default;
  /// Takes the handle over.
  explicit Matrix(_p_Mat* handle);
  /// From this rank's numbers of rows and columns, and entries in anybody's rows.
  Matrix(const Comm& comm, int own_rows, int own_columns, const std::vector<Entry>& entries);
  /// A square matrix from this rank's rows, without the `values` at the ascending places `omitted`,
  /// and with further entries.
  Matrix(const Comm& comm, const RowPattern& pattern, const Vector& values,
         const std::vector<Entry>& entries = {}, const std::vector<int>& omitted = {});

  /// A matrix of few columns, which are all the root's.
  static Matrix tall(const Comm& comm, int own_rows, int columns,
                     const std::vector<Entry>& entries);

  static Matrix with_diagonal(const Comm& comm, const Vector& own_entries);

  /// Its product with a vector gives this rank the values at `columns`.
  static Matrix picking(const Comm& comm, int own_columns, const std::vector<int>& columns);

  Comm comm() const;
  int rows() const;
  int columns() const;
  int own_rows() const;
  int first_row() const;
  int own_columns() const;
  int first_column() const;
  std::size_t own_entry_count() const;
  Vector diagonal() const;
  /// It gets a row, with its columns and values.
  using RowVisit = std::function<void(int, Span<int>, const double*)>;
  void visit_row(int row, const RowVisit& visit) const;
  /// Visits the entries of this rank's rows, row by row.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for_each_row([&](int row, Span<int> row_columns, const double* values) {
      for (int k = 0; k < row_columns.size(); ++k) visit(Entry{row, row_columns[k], values[k]});
    });
  }
  std::vector<Entry> own_entries() const;
  /// Those of this rank's columns, which count from its first. Collective.
  std::vector<Entry> own_column_entries() const;

  Vector operator*(const Vector& x) const;
  Vector transposed_times(const Vector& x) const;
  /// The sum of its columns with these weights, which all ranks have whole.
  Vector combine(const Vector& weights) const;
  /// The dot product of each column with `x`, on all ranks.
  Vector dots(const Vector& x) const;

  Matrix operator*(const Matrix& other) const;
  Matrix transposed_times(const Matrix& other) const;
  Matrix transposed() const;
  /// With zeros in this rank's rows that are not `kept`.
  Matrix only_rows(const std::vector<bool>& kept) const;
  /// For a square matrix, and entries in this rank's rows.
  Matrix plus(std::vector<Entry> entries) const;

  /// With entries in anybody's rows. Copies of this matrix may change too.
  void add(const std::vector<Entry>& entries);

  _p_Mat* handle() const { return handle_.get(); }

 private:
  /// Whether the pattern holds these entries, which come row by row from this rank's rows.
  bool has_room_for(const std::vector<Entry>& entries) const;
  void for_each_row(const RowVisit& visit) const;

  Vector product(const Vector& x, bool turned) const;

  std::shared_ptr<_p_Mat> handle_;
  /// PETSc vectors without values of their own. They are kept, as making one is collective.
  mutable std::shared_ptr<_p_Vec> by_rows_;
  mutable std::shared_ptr<_p_Vec> by_columns_;
};

}  // namespace stickslip

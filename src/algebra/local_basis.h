#pragma once

#include "stickslip/algebra/matrix.h"

namespace stickslip {

/// Numbers the columns that this rank meets: first its own, then the others in ascending order.
class LocalColumns {
 public:
  /// The matrices have their columns spread alike.
  explicit LocalColumns(const std::vector<Matrix>& matrices);

  int own() const { return end_ - first_; }
  int size() const { return own() + count(others_); }
  const std::vector<int>& others() const { return others_; }

  bool has(int column) const {
    const int place = local(column);
    return place < size() && global(place) == column;
  }
  int local(int column) const;
  int global(int place) const { return place < own() ? first_ + place : others_[place - own()]; }

 private:
  int first_ = 0;
  int end_ = 0;
  std::vector<int> others_;
};

/// What a rank needs of a basis P for its part of a product Pᵀ K P, in local numbers.
class LocalBasis {
 public:
  /// `ghosts` are the other ranks' rows that this one's couple to in K, ascending. Collective.
  LocalBasis(const Matrix& basis, const std::vector<int>& ghosts)
      : LocalBasis(basis, Matrix::picking(basis.comm(), basis.own_rows(), ghosts) * basis) {}

  const LocalColumns& columns() const { return columns_; }
  /// This rank's rows come first, and then the ghosts.
  Span<Entry> row(int index) const { return rows_[index]; }
  /// As a row of the transpose, with only this rank's rows of the basis.
  Span<Entry> column(int index) const { return turned_[index]; }

 private:
  class Rows {
   public:
    Rows() = default;
    Rows(int rows, const std::vector<Entry>& entries);
    Span<Entry> operator[](int row) const {
      return {entries_.data() + starts_[row], starts_[row + 1] - starts_[row]};
    }

   private:
    std::vector<int> starts_;
    std::vector<Entry> entries_;
  };

  LocalBasis(const Matrix& basis, const Matrix& ghost_rows);

  LocalColumns columns_;
  Rows rows_;
  Rows turned_;
};

}  // namespace stickslip

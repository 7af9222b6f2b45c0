#pragma once

#include <utility>

#include "stickslip/algebra/matrix.h"
#include "stickslip/core/dense.h"
#include "stickslip/core/small.h"
#include "stickslip/core/span.h"

namespace stickslip {

/// Sums the terms of one row, in a time that follows their number.
class RowSum {
 public:
  explicit RowSum(int size) : values_(size), is_used_(size) {}

  void add(int column, double value) {
    if (std::exchange(is_used_[column], 1) == 0) columns_.push_back(column);
    values_[column] += value;
  }

  /// Visits each column with its sum, and leaves the row empty.
  template <class Visit>
  void drain(const Visit& visit) {
    for (const int column : columns_) {
      is_used_[column] = 0;
      visit(column, std::exchange(values_[column], 0));
    }
    columns_.clear();
  }

 private:
  Vector values_;
  std::vector<short> is_used_;
  std::vector<int> columns_;
};

/// The same for blocks, which it keeps close together.
class BlockSum {
 public:
  explicit BlockSum(int size) : places_(size, -1) {}

  Mat3& operator[](int column) {
    int& place = places_[column];
    if (place < 0) {
      place = count(terms_);
      terms_.emplace_back(column, Mat3{});
    }
    return terms_[place].second;
  }

  /// Visits each column with its sum, and leaves the row empty.
  template <class Visit>
  void drain(const Visit& visit) {
    drained_.swap(terms_);
    terms_.clear();
    for (const auto& [column, block] : drained_) {
      places_[column] = -1;
      visit(column, block);
    }
  }

 private:
  std::vector<int> places_;
  std::vector<std::pair<int, Mat3>> terms_;
  std::vector<std::pair<int, Mat3>> drained_;  ///< the sums last until the next call of `drain`
};

/// Takes rows in turn, each with its columns in ascending order. Terms in one place add up.
struct CompressedRows : RowPattern {
  void add(int column, double value) {
    if (count(columns) > starts.back() && columns.back() == column) {
      values.back() += value;
    } else {
      columns.push_back(column);
      values.push_back(value);
    }
  }
  void end_row() { starts.push_back(count(columns)); }

  Vector values;
};

}  // namespace stickslip

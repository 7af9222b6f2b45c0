#include "local_basis.h"

#include <algorithm>
#include <numeric>

#include "petsc.h"

namespace stickslip {

LocalColumns::LocalColumns(const std::vector<Matrix>& matrices) {
  check(MatGetOwnershipRangeColumn(matrices.front().handle(), &first_, &end_));
  for (const Matrix& matrix : matrices) {
    matrix.for_each([&](const Entry& entry) {
      if (entry.column < first_ || entry.column >= end_) others_.push_back(entry.column);
    });
  }
  std::sort(others_.begin(), others_.end());
  others_.erase(std::unique(others_.begin(), others_.end()), others_.end());
}

int LocalColumns::local(int column) const {
  if (column >= first_ && column < end_) return column - first_;
  return own() + static_cast<int>(std::lower_bound(others_.begin(), others_.end(), column) -
                                  others_.begin());
}

LocalBasis::Rows::Rows(int rows, const std::vector<Entry>& entries)
    : starts_(rows + 1), entries_(entries.size()) {
  for (const Entry& entry : entries) ++starts_[entry.row + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<int> next = starts_;
  for (const Entry& entry : entries) entries_[next[entry.row]++] = entry;
}

LocalBasis::LocalBasis(const Matrix& basis, const Matrix& ghost_rows)
    : columns_({basis, ghost_rows}) {
  std::vector<Entry> terms;
  std::vector<Entry> turned_terms;
  const int first = basis.first_row();
  basis.for_each([&](const Entry& entry) {
    terms.push_back({entry.row - first, columns_.local(entry.column), entry.value});
    turned_terms.push_back({terms.back().column, entry.row - first, entry.value});
  });
  const int shift = basis.own_rows() - ghost_rows.first_row();
  ghost_rows.for_each([&](const Entry& entry) {
    terms.push_back({entry.row + shift, columns_.local(entry.column), entry.value});
  });
  rows_ = Rows(basis.own_rows() + ghost_rows.own_rows(), terms);
  turned_ = Rows(columns_.size(), turned_terms);
}

}  // namespace stickslip

#include "stickslip/algebra/used_rows.h"

#include <algorithm>

namespace stickslip {
namespace {

/// Each costs some tens of products. After so many, the zeros are taken to keep moving.
constexpr int most_renewals = 4;

}  // namespace

Vector UsedRows::transposed_times(const Vector& x, const SparseVector& entries) {
  const auto is_new = [&](int row) { return !is_used_[row]; };
  if (renewals_ == 0 ||
      whole_.comm().any(std::any_of(entries.places.begin(), entries.places.end(), is_new))) {
    for (const int row : entries.places) is_used_[row] = true;
    if (++renewals_ > most_renewals) {
      is_used_.assign(is_used_.size(), true);
      used_ = whole_;
    } else {
      used_ = whole_.only_rows(is_used_);
    }
  }
  return used_.transposed_times(x);
}

}  // namespace stickslip

#pragma once

#include "stickslip/core/dense.h"

namespace stickslip {

/// The entries of a vector that are not zero. Most loads act on a few faces.
struct SparseVector {
  SparseVector() = default;
  explicit SparseVector(const Vector& all);

  bool operator==(const SparseVector& other) const {
    return values == other.values && places == other.places;
  }

  std::vector<int> places;  ///< ascending
  Vector values;
};

double dot(const SparseVector& a, const Vector& b);
void add(Vector& y, double factor, const SparseVector& x);

}  // namespace stickslip

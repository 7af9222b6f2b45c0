#include "stickslip/core/sparse_vector.h"

#include <algorithm>

#include "stickslip/core/span.h"

namespace stickslip {

SparseVector::SparseVector(const Vector& all) {
  const auto is_entry = [](double value) { return value != 0; };
  for (auto entry = std::find_if(all.begin(), all.end(), is_entry); entry != all.end();
       entry = std::find_if(entry + 1, all.end(), is_entry)) {
    places.push_back(static_cast<int>(entry - all.begin()));
    values.push_back(*entry);
  }
}

double dot(const SparseVector& a, const Vector& b) {
  double sum = 0;
  for (int k = 0; k < count(a.places); ++k) sum += a.values[k] * b[a.places[k]];
  return sum;
}

void add(Vector& y, double factor, const SparseVector& x) {
  for (int k = 0; k < count(x.places); ++k) y[x.places[k]] += factor * x.values[k];
}

}  // namespace stickslip

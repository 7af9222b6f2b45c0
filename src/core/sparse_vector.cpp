#include "stickslip/core/sparse_vector.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "stickslip/core/span.h"

namespace stickslip {

SparseVector::SparseVector(const Vector& all) {
  // Most of the time goes into passing over zeros, which a comparison of bytes does fastest.
  constexpr int block = 64;
  static constexpr std::array<double, block> zeros{};
  for (int first = 0; first < count(all); first += block) {
    const int end = std::min(count(all), first + block);
    if (std::memcmp(&all[first], zeros.data(), sizeof(double) * (end - first)) == 0) continue;
    for (int i = first; i < end; ++i) {
      if (all[i] == 0) continue;
      places.push_back(i);
      values.push_back(all[i]);
    }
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

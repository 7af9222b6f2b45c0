#include "stickslip/linear/triangle.h"

#include <sys/mman.h>

#include <algorithm>

#include "blas.h"
#include "stickslip/linear/elimination.h"

namespace stickslip {
namespace {

/// A thread reads so many in one stream.
constexpr int columns_in_turn = 48;

int first_stored_row(int column) {
  return column - column % widest_panel;
}

std::size_t stored_entries(int size) {
  std::size_t sum = 0;
  for (int j = 0; j < size; ++j) sum += size - first_stored_row(j);
  return sum;
}

}  // namespace

Entries many_zeros(std::size_t size, const DenseTeam& team) {
  constexpr std::size_t page = std::size_t{1} << 21;
  const std::size_t bytes = (size * sizeof(double) / page + 1) * page;
  const bool is_large = bytes > 4 * page;
  void* memory =
      is_large ? std::aligned_alloc(page, bytes) : std::malloc(sizeof(double) * size + 1);
  if (memory == nullptr) throw std::bad_alloc();
  if (is_large) madvise(memory, bytes, MADV_HUGEPAGE);
  Entries entries(static_cast<double*>(memory), std::free);
  team.share([&](int thread) {
    std::fill(entries.get() + size * thread / team.size(),
              entries.get() + size * (thread + 1) / team.size(), 0);
  });
  return entries;
}

Triangle::Triangle(int size, const DenseTeam& team)
    : size_(size), entries_(many_zeros(stored_entries(size), team)) {
  double* next = entries_.get();
  for (int j = 0; j < size; ++j) {
    columns_.push_back(next - first_stored_row(j));
    next += size - first_stored_row(j);
  }
}

Vector Triangle::times(const Vector& x, const std::vector<int>& rows, const DenseTeam& team) const {
  std::vector<Vector> parts(team.size(), Vector(size_));
  team.share([&](int thread) {
    Vector& y = parts[thread];
    for (int k = 0; k < count(rows); ++k) {
      if (k / columns_in_turn % team.size() != thread) continue;
      const int j = rows[k];
      const int length = rows.back() - j;
      const double* below = columns_[j] + j + 1;
      y[j] += below[-1] * x[j] + ddot_(&length, below, &blas::one, &x[j] + 1, &blas::one);
      if (x[j] != 0) daxpy_(&length, &x[j], below, &blas::one, &y[j] + 1, &blas::one);
    }
  });
  for (int thread = 1; thread < count(parts); ++thread) add(parts[0], 1, parts[thread]);
  return std::move(parts[0]);
}

}  // namespace stickslip

#include "stickslip/linear/triangle.h"

#include <sys/mman.h>

#include <algorithm>

#include "blas.h"
#include "stickslip/linear/elimination.h"

namespace stickslip {
namespace {

/// A product takes so many columns at a time, and finds them in the cache for their mirror image.
constexpr int strip = 36;
static_assert(widest_panel % strip == 0);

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
    : room_(stored_entries(size)), entries_(many_zeros(room_, team)) {
  lay_out(size);
}

void Triangle::lay_out(int size) {
  size_ = size;
  columns_.clear();
  double* next = entries_.get();
  for (int j = 0; j < size; ++j) {
    columns_.push_back(next - first_stored_row(j));
    next += size - first_stored_row(j);
  }
}

void Triangle::take(const Triangle& whole, const std::vector<int>& rows, const DenseTeam& team) {
  if (stored_entries(count(rows)) > room_) {
    entries_.reset();
    room_ = stored_entries(count(rows)) * 5 / 4;
    entries_ = many_zeros(room_, team);
  }
  lay_out(count(rows));
  team.share([&](int thread) {
    for (int first = strip * thread; first < size_; first += strip * team.size()) {
      for (int j = first; j < std::min(size_, first + strip); ++j) {
        const double* from = whole.column(rows[j]);
        double* to = columns_[j];
        for (int i = first; i < j; ++i) to[i] = columns_[i][j];
        for (int i = j; i < size_; ++i) to[i] = from[rows[i]];
      }
    }
  });
}

Vector Triangle::times(const Vector& x, const DenseTeam& team) const {
  std::vector<Vector> parts(team.size(), Vector(size_));
  team.share([&](int thread) {
    double* y = parts[thread].data();
    for (int first = strip * thread; first < size_; first += strip * team.size()) {
      const int width = std::min(strip, size_ - first);
      const blas::Part all{columns_[first] + first, size_ - first, width,
                           size_ - first_stored_row(first)};
      blas::gemv("T", 1, all, &x[first], 1, y + first);
      if (std::all_of(&x[first], &x[first] + width, [](double value) { return value == 0; }))
        continue;
      blas::gemv("N", 1, all.some_rows(width, all.rows - width), &x[first], 1, y + first + width);
    }
  });
  for (int thread = 1; thread < count(parts); ++thread) add(parts[0], 1, parts[thread]);
  return std::move(parts[0]);
}

}  // namespace stickslip

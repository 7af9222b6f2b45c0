#include "stickslip/linear/triangle.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>

#include "stickslip/linear/elimination.h"

namespace stickslip {
namespace {

/// A product takes so many columns at a time, and each entry once for itself and its mirror image.
constexpr int strip = 6;
static_assert(widest_panel % strip == 0);

constexpr int lanes = 2;
using Lanes = double __attribute__((vector_size(lanes * sizeof(double))));

Lanes load(const double* values) {
  return Lanes{values[0], values[1]};
}

/// The terms of `height` rows below the diagonal block of a strip, and of their mirror image.
void multiply_strip(const double* const* columns, int first, int height, const double* x,
                    double* y) {
  std::array<const double*, strip> entries{};
  std::array<Lanes, strip> own{};
  std::array<Lanes, strip> dots{};
  for (int j = 0; j < strip; ++j) {
    entries[j] = columns[j];
    own[j] += x[first + j];
  }
  for (int i = first + strip; i < first + strip + height; i += lanes) {
    const Lanes factor = load(x + i);
    Lanes sum = load(y + i);
    for (int j = 0; j < strip; ++j) {
      const Lanes entry = load(entries[j] + i);
      dots[j] += entry * factor;
      sum += entry * own[j];
    }
    y[i] = sum[0];
    y[i + 1] = sum[1];
  }
  for (int j = 0; j < strip; ++j) y[first + j] += dots[j][0] + dots[j][1];
}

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

Vector Triangle::times(const Vector& x, const DenseTeam& team) const {
  std::vector<Vector> parts(team.size(), Vector(size_));
  team.share([&](int thread) {
    double* y = parts[thread].data();
    for (int first = strip * thread; first < size_; first += strip * team.size()) {
      const int end = std::min(size_, first + strip);
      const int height = (size_ - end) / lanes * lanes;
      if (height > 0) multiply_strip(&columns_[first], first, height, x.data(), y);
      for (int j = first; j < end; ++j) {
        for (int i = first; i < end; ++i) y[i] += columns_[j][i] * x[j];
        for (int i = end + height; i < size_; ++i) {
          y[i] += columns_[j][i] * x[j];
          y[j] += columns_[j][i] * x[i];
        }
      }
    }
  });
  for (int thread = 1; thread < count(parts); ++thread) add(parts[0], 1, parts[thread]);
  return std::move(parts[0]);
}

// Picking entries takes twice as long as reading all in their order.
Vector Triangle::times(const std::vector<int>& rows, const Vector& x, const DenseTeam& team) const {
  const int n = count(rows);
  std::vector<Vector> parts(team.size(), Vector(n));
  if (1.4 * n > size_) {
    Vector all(size_);
    for (int i = 0; i < n; ++i) all[rows[i]] = x[i];
    all = times(all, team);
    for (int i = 0; i < n; ++i) parts[0][i] = all[rows[i]];
    return std::move(parts[0]);
  }
  team.share([&](int thread) {
    Vector& y = parts[thread];
    for (int j = thread; j < n; j += team.size()) {
      const double* entries = columns_[rows[j]];
      const double factor = x[j];
      double sum = entries[rows[j]] * factor;
      for (int i = j + 1; i < n; ++i) {
        const double entry = entries[rows[i]];
        sum += entry * x[i];
        y[i] += entry * factor;
      }
      y[j] += sum;
    }
  });
  for (int thread = 1; thread < count(parts); ++thread) add(parts[0], 1, parts[thread]);
  return std::move(parts[0]);
}

}  // namespace stickslip

#include "stickslip/linear/triangle.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "stickslip/core/sparse_vector.h"
#include "stickslip/linear/elimination.h"
#include "wide_vectors.h"

namespace stickslip {
namespace {

/// A product takes so many columns at a time, and each entry once for itself and its mirror image.
constexpr int strip = 6;
static_assert(widest_panel % strip == 0);

constexpr int lanes = 4;
using Lanes = double __attribute__((vector_size(lanes * sizeof(double))));

using Run = std::array<int, 2>;

/// The terms of a run of rows below the diagonal block of a strip, and of their mirror image.
STICKSLIP_WIDE_VECTORS void multiply_strip(const double* const* columns, int first, const Run& rows,
                                           const double* x, double* y) {
  std::array<const double*, strip> entries{};
  std::array<Lanes, strip> own{};
  std::array<Lanes, strip> dots{};
  for (int j = 0; j < strip; ++j) {
    entries[j] = columns[j];
    own[j] += x[first + j];
  }
  int i = rows[0];
  for (; i + lanes <= rows[1]; i += lanes) {
    Lanes factor;
    Lanes sum;
    std::memcpy(&factor, x + i, sizeof factor);
    std::memcpy(&sum, y + i, sizeof sum);
    for (int j = 0; j < strip; ++j) {
      Lanes entry;
      std::memcpy(&entry, entries[j] + i, sizeof entry);
      dots[j] += entry * factor;
      sum += entry * own[j];
    }
    std::memcpy(y + i, &sum, sizeof sum);
  }
  for (int j = 0; j < strip; ++j) {
    y[first + j] += dots[j][0] + dots[j][1] + dots[j][2] + dots[j][3];
    for (int k = i; k < rows[1]; ++k) {
      y[first + j] += entries[j][k] * x[k];
      y[k] += entries[j][k] * x[first + j];
    }
  }
}

/// Of the strips that are `used`. Reading through a short gap is faster than leaping over it.
std::vector<Run> runs_of(const std::vector<bool>& used, int size) {
  constexpr int least_gap = 48;
  std::vector<Run> runs;
  for (int first = 0; first < size; first += strip) {
    if (!used[first / strip]) continue;
    if (runs.empty() || first - runs.back()[1] >= least_gap) runs.push_back({first, 0});
    runs.back()[1] = std::min(size, first + strip);
  }
  return runs;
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

Vector Triangle::product(const Vector& x, const std::vector<int>& rows, bool is_wanted_everywhere,
                         const DenseTeam& team) const {
  std::vector<bool> used(size_ / strip + 1);
  for (const int row : rows) used[row / strip] = true;
  const std::vector<Run> runs = runs_of(used, size_);
  const std::vector<Run> all{{0, size_}};
  std::vector<Vector> parts(team.size(), Vector(size_));
  team.share([&](int thread) {
    double* y = parts[thread].data();
    for (int first = strip * thread; first < size_; first += strip * team.size()) {
      const bool is_used = used[first / strip];
      if (!is_used && !is_wanted_everywhere) continue;
      const int end = std::min(size_, first + strip);
      for (const auto& [from, to] : is_used&& is_wanted_everywhere ? all : runs) {
        if (to > end)
          multiply_strip(&columns_[first], first, {std::max(from, end), to}, x.data(), y);
      }
      for (int j = first; is_used && j < end; ++j) {
        for (int i = first; i < end; ++i) y[i] += columns_[j][i] * x[j];
      }
    }
  });
  for (int thread = 1; thread < count(parts); ++thread) add(parts[0], 1, parts[thread]);
  return std::move(parts[0]);
}

Vector Triangle::times(const Vector& x, const DenseTeam& team) const {
  return product(x, SparseVector(x).places, true, team);
}

Vector Triangle::times(const Vector& x, const std::vector<int>& rows, const DenseTeam& team) const {
  return product(x, rows, false, team);
}

}  // namespace stickslip

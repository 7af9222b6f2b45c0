#include "stickslip/linear/rounded_part.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "stickslip/core/span.h"
#include "wide_vectors.h"

namespace stickslip {
namespace {

/// A strip of columns is stored in tiles of `lanes` rows, so that a product is one pass through the
/// memory which serves the mirror image too. BLAS has no such product for a panel.
constexpr int strip = 8;
constexpr int lanes = strip;
using Lanes = float __attribute__((vector_size(lanes * sizeof(float))));

int padded(int size) {
  return (size + strip - 1) / strip * strip;
}

/// Of the largest. Less is dropped, as products that underflow are slow.
constexpr double negligible = 1e-18;

float rounded(double value) {
  return std::abs(value) < negligible ? 0 : static_cast<float>(value);
}

/// Of the strips before the one that starts at `first`.
std::size_t entries_before(std::size_t first, std::size_t size) {
  return first * size - (first + strip) * first / 2 + strip * first;
}

/// Adds to `y` the terms of the strip that starts at `first`.
STICKSLIP_WIDE_VECTORS void multiply_strip(const float* entries, int first, int height,
                                           const float* x, float* y) {
  std::array<Lanes, strip> dots{};
  std::array<float, strip> own{};
  std::copy_n(x + first, strip, own.begin());
  for (int row = first; row < height; row += lanes) {
    Lanes factor;
    std::array<Lanes, 2> sums{};
    std::memcpy(&factor, x + row, sizeof factor);
    std::memcpy(sums.data(), y + row, sizeof factor);
    for (int j = 0; j < strip; ++j, entries += lanes) {
      Lanes entry;
      std::memcpy(&entry, entries, sizeof entry);
      dots[j] += entry * factor;
      sums[j % 2] += entry * own[j];
    }
    sums[0] += sums[1];
    std::memcpy(y + row, sums.data(), sizeof factor);
  }
  for (int j = 0; j < strip; ++j) {
    for (int i = 0; i < lanes; ++i) y[first + j] += dots[j][i];
  }
}

}  // namespace

float* RoundedPart::strip_at(int first) const {
  return static_cast<float*>(static_cast<void*>(memory_.get())) +
         entries_before(first, padded(size_));
}

// The diagonal blocks are halved, as a product takes them twice.
void RoundedPart::take(const Triangle& whole, const std::vector<int>& rows, const DenseTeam& team) {
  size_ = count(rows);
  const int height = padded(size_);
  if (const std::size_t needed = entries_before(height, height); needed > room_) {
    memory_.reset();
    room_ = needed * 5 / 4;
    memory_ = many_zeros(room_ / 2 + 1, team);
  }
  scale_ = 1e-300;
  for (const int row : rows) scale_ = std::max(scale_, std::abs(whole(row, row)));
  const double factor = 1 / scale_;
  team.share([&](int thread) {
    for (int first = strip * thread; first < size_; first += strip * team.size()) {
      float* tiles = strip_at(first);
      std::fill_n(tiles + strip * (height - first - strip), strip * strip, 0);
      const int end = std::min(size_, first + strip);
      for (int j = first; j < end; ++j) {
        const auto put = [&](unsigned below, double value) {
          tiles[below / lanes * lanes * strip + (j - first) * lanes + below % lanes] =
              rounded(factor * value);
        };
        const double* from = whole.column(rows[j]);
        for (int i = first; i < end; ++i) put(i - first, whole(rows[i], rows[j]) / 2);
        for (int i = end; i < size_; ++i) put(i - first, from[rows[i]]);
      }
    }
  });
}

Vector RoundedPart::times(const Vector& x, const DenseTeam& team) const {
  const double unit = std::max(largest(x), 1e-300);
  const int height = padded(size_);
  std::vector<float> factors(height);
  for (int i = 0; i < size_; ++i) factors[i] = rounded(x[i] / unit);
  std::vector<std::vector<float>> parts(team.size(), std::vector<float>(height));
  team.share([&](int thread) {
    for (int first = strip * thread; first < size_; first += strip * team.size())
      multiply_strip(strip_at(first), first, height, factors.data(), parts[thread].data());
  });
  Vector product(size_);
  for (const std::vector<float>& part : parts) {
    for (int i = 0; i < size_; ++i) product[i] += scale_ * unit * part[i];
  }
  return product;
}

}  // namespace stickslip

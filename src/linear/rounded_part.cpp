#include "stickslip/linear/rounded_part.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "stickslip/core/span.h"

namespace stickslip {
namespace {

/// A strip of columns is stored in tiles of `lanes` rows, so that a product is one pass through the
/// memory which serves the mirror image too. BLAS has no such product for a panel.
constexpr int strip = 8;
constexpr int lanes = 4;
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

}  // namespace

void* RoundedPart::strip_at(int first) const {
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
      auto* tiles = static_cast<float*>(strip_at(first));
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
  const int tiles = padded(size_) / lanes;
  std::vector<Lanes> factors(tiles);
  for (int i = 0; i < size_; ++i) factors[i / lanes][i % lanes] = rounded(x[i] / unit);
  std::vector<std::vector<Lanes>> parts(team.size(), std::vector<Lanes>(tiles));
  team.share([&](int thread) {
    Lanes* y = parts[thread].data();
    for (int first = strip * thread; first < size_; first += strip * team.size()) {
      std::array<Lanes, strip> own{};
      std::array<Lanes, strip> dots{};
      for (int j = 0; j < strip; ++j) own[j] += factors[(first + j) / lanes][j % lanes];
      const auto* entries = static_cast<const Lanes*>(strip_at(first));
      for (int tile = first / lanes; tile < tiles; ++tile, entries += strip) {
        Lanes sum{};
        for (int j = 0; j < strip; ++j) {
          dots[j] += entries[j] * factors[tile];
          sum += entries[j] * own[j];
        }
        y[tile] += sum;
      }
      for (int j = 0; j < strip; ++j)
        y[(first + j) / lanes][j % lanes] += dots[j][0] + dots[j][1] + dots[j][2] + dots[j][3];
    }
  });
  Vector product(size_);
  for (const std::vector<Lanes>& part : parts) {
    for (int i = 0; i < size_; ++i) product[i] += scale_ * unit * part[i / lanes][i % lanes];
  }
  return product;
}

}  // namespace stickslip

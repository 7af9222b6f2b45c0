#include "panel_kernels.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "wide_vectors.h"

namespace stickslip {
namespace {

/// So many columns are taken at a time.
constexpr int strip = 6;

constexpr int lanes = 4;
using Lanes = double __attribute__((vector_size(lanes * sizeof(double))));

template <class Real>
const Real* column_of(const PanelPart& part, int j) {
  return static_cast<const Real*>(part.entries) + part.some_columns(j, 1).first;
}

template <int width, class Real>
[[gnu::always_inline]] inline void add_strip(const Real* entries, std::size_t stride, int rows,
                                             const double* x, double* __restrict y) {
  std::array<double, width> factors;
  std::copy_n(x, width, factors.begin());
  for (int i = 0; i < rows; ++i) {
    double sum = 0;
    for (int j = 0; j < width; ++j) sum += factors[j] * entries[j * stride + i];
    y[i] += sum;
  }
}

template <int width, class Real>
[[gnu::always_inline]] inline void subtract_dots(const Real* entries, std::size_t stride, int rows,
                                                 const double* x, double* y) {
  std::array<Lanes, width> dots{};
  int i = 0;
  for (; i + lanes <= rows; i += lanes) {
    Lanes factor;
    std::memcpy(&factor, x + i, sizeof factor);
    for (int j = 0; j < width; ++j) {
      const Real* at = entries + j * stride + i;
      dots[j] += Lanes{at[0], at[1], at[2], at[3]} * factor;
    }
  }
  for (int j = 0; j < width; ++j) {
    double sum = dots[j][0] + dots[j][1] + dots[j][2] + dots[j][3];
    for (int k = i; k < rows; ++k) sum += entries[j * stride + k] * x[k];
    y[j] -= sum;
  }
}

template <class Real>
[[gnu::always_inline]] inline void add_strips(const PanelPart& part, const double* x, double* y) {
  int j = 0;
  for (; j + strip <= part.columns; j += strip)
    add_strip<strip>(column_of<Real>(part, j), part.stride, part.rows, x + j, y);
  for (; j < part.columns; ++j) add_strip<1>(column_of<Real>(part, j), 0, part.rows, x + j, y);
}

template <class Real>
[[gnu::always_inline]] inline void subtract_strips(const PanelPart& part, const double* x,
                                                   double* y) {
  int j = 0;
  for (; j + strip <= part.columns; j += strip)
    subtract_dots<strip>(column_of<Real>(part, j), part.stride, part.rows, x, y + j);
  for (; j < part.columns; ++j) subtract_dots<1>(column_of<Real>(part, j), 0, part.rows, x, y + j);
}

double entry_of(const PanelPart& part, int i, int j) {
  return part.is_rounded ? column_of<float>(part, j)[i] : column_of<double>(part, j)[i];
}

}  // namespace

STICKSLIP_WIDE_VECTORS void add_product(const PanelPart& part, const double* x, double* y) {
  part.is_rounded ? add_strips<float>(part, x, y) : add_strips<double>(part, x, y);
}

STICKSLIP_WIDE_VECTORS void subtract_transposed_product(const PanelPart& part, const double* x,
                                                        double* y) {
  part.is_rounded ? subtract_strips<float>(part, x, y) : subtract_strips<double>(part, x, y);
}

void solve_lower(const PanelPart& part, double* x) {
  for (int first = 0; first < part.columns; first += strip) {
    const int end = std::min(first + strip, part.columns);
    std::array<double, strip> negated{};
    for (int j = first; j < end; ++j) {
      x[j] /= entry_of(part, j, j);
      negated[j - first] = -x[j];
      for (int i = j + 1; i < end; ++i) x[i] -= entry_of(part, i, j) * x[j];
    }
    add_product(part.some_columns(first, end - first).some_rows(end, part.columns - end),
                negated.data(), x + end);
  }
}

void solve_upper(const PanelPart& part, double* x) {
  for (int end = part.columns; end > 0; end -= strip) {
    const int first = std::max(0, end - strip);
    subtract_transposed_product(
        part.some_columns(first, end - first).some_rows(end, part.columns - end), x + end,
        x + first);
    for (int j = end - 1; j >= first; --j) {
      for (int i = j + 1; i < end; ++i) x[j] -= entry_of(part, i, j) * x[i];
      x[j] /= entry_of(part, j, j);
    }
  }
}

}  // namespace stickslip

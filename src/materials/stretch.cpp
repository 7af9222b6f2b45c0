#include "stickslip/materials/stretch.h"

namespace stickslip {
namespace {

Tensor cofactor(const Tensor& c) {
  return {{c[1] * c[2] - c[4] * c[4], c[0] * c[2] - c[5] * c[5], c[0] * c[1] - c[3] * c[3],
           c[4] * c[5] - c[2] * c[3], c[3] * c[5] - c[0] * c[4], c[3] * c[4] - c[1] * c[5]}};
}

}  // namespace

Stretch::Stretch(const Tensor& strain)
    : tensor(Tensor::identity() + 2 * strain),
      cofactors(cofactor(tensor)),
      volume(sqrt(tensor[0] * cofactors[0] + tensor[3] * cofactors[3] + tensor[5] * cofactors[5])) {
}

// The determinant is cubic, so Simpson's rule is exact. Four times the cofactors of the mean are
// those of the sum.
Tensor volume_slope(const Stretch& a, const Stretch& b) {
  return 1 / (3 * (a.volume + b.volume)) *
         (a.cofactors + cofactor(a.tensor + b.tensor) + b.cofactors);
}

}  // namespace stickslip

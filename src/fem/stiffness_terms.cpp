#include "stickslip/fem/stiffness_terms.h"

namespace stickslip {

Vector StiffnessTerms::times(const Solid& solid, const Vector& vector) const {
  const Vector local = solid.ghosted(vector);
  Vector sums(local.size());
  for (const auto& [row, column, value] : entries)
    sums[solid.local_place(row)] += value * local[solid.local_place(column)];
  Vector product = solid.summed(sums);
  for (int row = 0; pattern && row < count(product); ++row) {
    for (int k = pattern->starts[row]; k < pattern->starts[row + 1]; ++k)
      product[row] += values[k] * local[solid.local_place(pattern->columns[k])];
  }
  return product;
}

}  // namespace stickslip

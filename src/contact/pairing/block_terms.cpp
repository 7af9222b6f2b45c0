#include "stickslip/contact/pairing/block_terms.h"

namespace stickslip {

void BlockTerms::put(std::vector<Entry>& entries, int point, int block, const Mat3& matrix) const {
  const int dimension = solid_.dimension();
  const int first = unknown_of(solid_, block);
  for (int d = 0; d < 3; ++d) {
    if (!has_unknown(solid_, block, d)) continue;
    for (int i = 0; i < dimension; ++i) {
      if (matrix[i][d] != 0) entries.push_back({first + d, dimension * point + i, matrix[i][d]});
    }
  }
}

}  // namespace stickslip

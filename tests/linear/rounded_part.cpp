#include "stickslip/linear/rounded_part.h"

#include <random>

#include "stickslip/core/span.h"
#include "stickslip/linear/elimination.h"
#include "support/near.h"

namespace stickslip::testing {

// The sizes end within a strip and at its end, and no float holds entries in these units.
BOOST_AUTO_TEST_CASE(products_of_a_part_are_those_of_its_entries) {
  const DenseTeam team(Comm::self());
  std::mt19937 engine(1);
  std::uniform_real_distribution<double> random(-1, 1);
  RoundedPart part;
  for (const auto& [size, stride, unit] :
       {std::tuple(5, 1, 1.0), {64, 2, 1e-60}, {301, 1, 1e60}, {301, 3, 1.0}}) {
    const Triangle whole(size, team);
    for (int j = 0; j < size; ++j) {
      for (int i = j - j % widest_panel; i < size; ++i)
        whole.column(j)[i] = unit / (1 + std::abs(i - j));
    }
    std::vector<int> rows;
    Vector x;
    for (int row = 0; row < size; row += stride) {
      rows.push_back(row);
      x.push_back(random(engine) / unit);
    }
    part.take(whole, rows, team);
    const Vector rounded = part.times(x, team);
    for (int i = 0; i < count(rows); ++i) {
      double sum = 0;
      for (int j = 0; j < count(rows); ++j) sum += unit * x[j] / (1 + std::abs(rows[i] - rows[j]));
      BOOST_CHECK(is_near(rounded[i], sum, 1e-5));
    }
  }
}

}  // namespace stickslip::testing

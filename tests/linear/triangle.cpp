#include "stickslip/linear/triangle.h"

#include <random>

#include "stickslip/core/span.h"
#include "stickslip/linear/elimination.h"
#include "support/near.h"

namespace stickslip::testing {

// The entries come alone or in runs, with gaps that are read through or leapt over.
BOOST_AUTO_TEST_CASE(products_of_a_triangle_pass_over_zeros_and_nothing_else) {
  const DenseTeam team(Comm::self());
  std::mt19937 engine(1);
  std::uniform_real_distribution<double> random(-1, 1);
  const auto entry = [](int i, int j) { return 1.0 / (1 + std::abs(i - j)) + 1e-5 * i * j; };
  for (const auto& [size, run, period] :
       {std::tuple(5, 1, 1), {64, 1, 2}, {301, 1, 100}, {301, 17, 40}, {533, 31, 130}}) {
    const Triangle whole(size, team);
    for (int j = 0; j < size; ++j) {
      for (int i = j - j % widest_panel; i < size; ++i) whole.column(j)[i] = entry(i, j);
    }
    std::vector<int> rows;
    Vector x(size);
    for (int row = 0; row < size; ++row) {
      if (row % period < run) x[rows.emplace_back(row)] = random(engine);
    }
    const Vector everywhere = whole.times(x, team);
    const Vector in_rows = whole.times(x, rows, team);
    for (int i = 0; i < size; ++i) {
      double sum = 0;
      for (const int j : rows) sum += entry(i, j) * x[j];
      BOOST_CHECK(is_near(everywhere[i], sum, 1e-12));
      if (x[i] != 0) BOOST_CHECK(is_near(in_rows[i], sum, 1e-12));
    }
  }
}

}  // namespace stickslip::testing

#include "stickslip/linear/sparse_inverse.h"

#include <boost/test/unit_test.hpp>
#include <numeric>

#include "stickslip/algebra/krylov.h"

using namespace stickslip;

namespace {

/// GMRES's iterations for ten decades, on a square of points on Boussinesq's half-space. Each
/// point's row has a factor of its own, so the matrix is not symmetric.
int iterations_for(int side) {
  std::vector<Vec3> places;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) places.emplace_back(x, y, 0);
  }
  const auto submatrix = [&](const std::vector<int>& points) {
    Dense matrix(count(points), count(points));
    for (int j = 0; j < count(points); ++j) {
      for (int i = 0; i < count(points); ++i) {
        const double distance = norm(places[points[i]] - places[points[j]]);
        matrix(i, j) = (1 + points[i] % 3) * (i == j ? 3.5 : 1 / distance);
      }
    }
    return matrix;
  };
  std::vector<int> all(places.size());
  std::iota(all.begin(), all.end(), 0);
  const Dense whole = submatrix(all);
  const DenseTeam team(Comm::self());
  const SparseInverse inverse(1, count(places), places, submatrix, team);
  BOOST_TEST_REQUIRE(inverse.is_regular());
  const KrylovResult result = gmres(
      Comm::self(), [&](const Vector& x) { return whole * x; },
      [&](const Vector& r) { return inverse * r; }, Vector(all.size(), 1), 1e-10 * side, 100);
  return result.iterations;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_inverse_of_a_few_points_is_exact) {
  BOOST_TEST(iterations_for(9) == 1);
}

BOOST_AUTO_TEST_CASE(the_sparse_inverse_serves_for_many_points_as_for_few) {
  for (const int side : {20, 45}) BOOST_TEST(iterations_for(side) <= 25);
}

#include "stickslip/stepping/fault_equations.h"

#include <random>

#include "support/near.h"

namespace stickslip::testing {

BOOST_AUTO_TEST_SUITE(fault_equations)

BOOST_AUTO_TEST_CASE(an_implicit_step_has_their_jacobian) {
  std::mt19937 engine(1);
  const auto any = [&] { return std::uniform_real_distribution(-1.0, 1.0)(engine); };
  for (const int dimension : {2, 3}) {
    Mat3 mobile;
    for (int i = 1; i < dimension; ++i) mobile[i][i] = 1;
    std::vector<FaultPoint> points;
    for (const bool ages : {true, false})
      points.push_back({{0.6, 0.1, 0.15, 1, 1, ages, 0, 0.1},
                        Vec3::axis(0) + mobile * Vec3{0, 0.5, 0.3},
                        2,
                        {},
                        mobile,
                        0.01});
    Dense stiffness(2 * dimension, 2 * (dimension - 1));
    std::generate_n(stiffness.data(), stiffness.rows() * stiffness.columns(), any);
    const FaultEquations equations(
        points, stiffness, dimension,
        [&](const Vector& slips, Vector& tractions) { tractions = stiffness * slips; });
    const Vector y = equations.start();
    Vector change(y.size());
    std::generate(change.begin(), change.end(), any);

    constexpr double factor = 0.3;
    constexpr double step = 1e-6;
    Vector residual = change;
    for (const double way : {1, -1}) {
      Vector moved = y;
      add(moved, way * step, change);
      Vector rates(y.size());
      equations(moved, rates, 0);
      add(residual, -way * factor / (2 * step), rates);
    }
    Vector miss = equations.linearised(y, factor)(residual);
    add(miss, -1, change);
    BOOST_CHECK(is_near(largest(miss), 0, 1e-7));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stickslip::testing

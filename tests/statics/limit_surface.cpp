#include "stickslip/statics/limit_surface.h"

#include <boost/test/unit_test.hpp>

#include "support/near.h"

using namespace stickslip;
using namespace stickslip::testing;

// A bar of length 2 and strength 1 that turns about its point s has the force s and the torque
// (1 - s²)/2.
BOOST_AUTO_TEST_CASE(the_limit_surface_of_a_bar_is_a_parabola) {
  const int parts = 2000;
  const Mat3 axes = frame_from(normalized(Vec3{1, 2, 3}));
  std::vector<FrictionPatch> bar(parts);
  for (int k = 0; k < parts; ++k)
    bar[k] = {Vec3{5, 6, 7} + (2 * (k + 0.5) / parts - 1) * axes[1], 1.0 / parts};
  const std::vector<LimitLoad> loads = limit_surface(bar, axes[0], axes[2]);
  BOOST_TEST(is_close(loads.front().force, 1));
  BOOST_TEST(is_near(loads.back().force, 0, 1e-9));
  for (const LimitLoad& load : loads) {
    const double s = load.force;
    BOOST_TEST(is_near(load.torque, (1 - s * s) / 2, 1e-3));
    BOOST_TEST(is_near(load.ellipse_torque, std::sqrt(std::max(0.0, 1 - s * s)) / 2, 1e-6));
    BOOST_TEST(is_near(load.side_force, 0, 1e-6));
  }
}

BOOST_AUTO_TEST_CASE(one_point_has_no_limit_surface) {
  BOOST_TEST(limit_surface({{{1, 2, 0}, 3}, {{0, 0, 0}, 0}}, {0, 0, 1}, {1, 0, 0}).empty());
}

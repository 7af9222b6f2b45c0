#include "stickslip/nonlinear/central_path.h"

#include "support/near.h"

namespace stickslip::testing {
namespace {

constexpr double target = 0.02;

/// What the equations of the central path lack: the first, the second, and two of the third.
Vector lacks(const InteriorState& state) {
  const auto& [friction, traction, jump, slip_bound] = state;
  const double bound = friction * traction[0];
  return {traction[0] * jump[0] - target,
          bound * slip_bound + traction[1] * jump[1] + traction[2] * jump[2] - friction * target,
          bound * jump[1] + slip_bound * traction[1], bound * jump[2] + slip_bound * traction[2]};
}

const InteriorState inside{0.4, {3, 0.7, -0.5}, {0.01, -0.03, 0.01}, 0.05};

}  // namespace

// Along a Newton step, the derivative of each lack is minus that lack.
BOOST_AUTO_TEST_CASE(central_path_is_linearised_as_finite_differences_have_it) {
  const Equation equation = inside.equation(target, 50);
  const Vec3 traction{2.2, 0.1, -0.9};
  const Vec3 jump = inverse(equation.by_jump) * (equation.value - equation.by_traction * traction);
  const InteriorState end = inside.stepped(target, 1, traction, jump);
  Vector slopes = lacks(inside);
  for (const double step : {1e-5, -1e-5}) {
    InteriorState moved = inside;
    moved.advance(end, step);
    add(slopes, 0.5 / step, lacks(moved));
  }
  BOOST_CHECK(is_near(largest(slopes), 0, 1e-9));
}

BOOST_AUTO_TEST_CASE(room_of_an_interior_state_ends_on_a_bound) {
  InteriorState sheared = inside;
  InteriorState end = inside;
  end.traction = {2, -3, 1};
  sheared.advance(end, inside.room_towards(end));
  BOOST_CHECK(is_close(shear_of(sheared.traction), 0.4 * sheared.traction[0], 1e-12));

  end = inside;
  end.jump[0] = -0.03;
  BOOST_CHECK(is_close(inside.room_towards(end), 0.25, 1e-12));
}

}  // namespace stickslip::testing

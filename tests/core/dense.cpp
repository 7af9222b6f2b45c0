#include "stickslip/core/dense.h"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "stickslip/core/comm.h"

using namespace stickslip;

namespace {

/// Three nodes in a row with springs of stiffness 2 and 3 between them.
Dense springs(double to_ground) {
  Dense matrix(3, 3);
  matrix(0, 0) = 2 + to_ground;
  matrix(1, 1) = 5;
  matrix(2, 2) = 3;
  matrix(0, 1) = matrix(1, 0) = -2;
  matrix(1, 2) = matrix(2, 1) = -3;
  return matrix;
}

}  // namespace

BOOST_AUTO_TEST_CASE(elimination_puts_springs_in_series, *boost::unit_test::tolerance(1e-14)) {
  Dense matrix = springs(6);
  BOOST_TEST_REQUIRE(eliminate(matrix, 2));
  BOOST_TEST(matrix(2, 2) == 1 / (1.0 / 6 + 1.0 / 2 + 1.0 / 3));
  Vector forces{6, 0, 0};
  eliminate(matrix, 2, forces);
  BOOST_TEST(forces[2] == 1.0);  // with the last node held, a sixth of the force reaches it
}

BOOST_AUTO_TEST_CASE(free_springs_have_one_rigid_motion, *boost::unit_test::tolerance(1e-13)) {
  const std::vector<Vector> motions = null_space(springs(0), 1e-12);
  BOOST_TEST_REQUIRE(motions.size() == 1U);
  for (const double entry : motions[0]) BOOST_TEST(3 * entry * motions[0][0] == 1.0);
  BOOST_TEST(null_space(springs(1e-6), 1e-12).empty());
}

// The second differences of a row of values vanish where those lie on a line.
BOOST_AUTO_TEST_CASE(a_large_null_space_is_orthonormal) {
  constexpr int size = 80;
  Dense differences(size - 2, size);
  for (int i = 0; i < size - 2; ++i) {
    differences(i, i) = differences(i, i + 2) = 1;
    differences(i, i + 1) = -2;
  }
  const std::vector<Vector> lines = null_space(transposed_times(differences, differences), 1e-9);
  BOOST_TEST_REQUIRE(lines.size() == 2U);
  BOOST_TEST(std::abs(dot(lines[0], lines[1])) < 1e-13);
  for (const Vector& line : lines) {
    BOOST_TEST(std::abs(dot(line, line) - 1) < 1e-13);
    BOOST_TEST(largest(differences * line) < 1e-10);
  }
}

BOOST_AUTO_TEST_CASE(a_nan_stays_in_a_maximum, *boost::unit_test::label("parallel")) {
  const double nan = std::nan("");
  for (const Vector& values : {Vector{nan, 1, 2}, Vector{1, nan, 2}, Vector{1, 2, nan}})
    BOOST_TEST(std::isnan(largest(values)));
  const Comm comm = Comm::world();
  for (int rank = 0; rank < comm.size(); ++rank) {
    BOOST_TEST(std::isnan(comm.max(comm.rank() == rank ? nan : 1)));
    BOOST_TEST(std::isnan(comm.min(comm.rank() == rank ? nan : 1)));
  }
}

BOOST_AUTO_TEST_CASE(the_largest_value_is_no_number_if_any_is_none) {
  BOOST_TEST(largest({}) == 0);
  BOOST_TEST(largest({1, -HUGE_VAL, HUGE_VAL}) == HUGE_VAL);
  for (const int place : {0, 17, 39}) {
    Vector values(40, 2.0);
    values[place] = -3;
    BOOST_TEST(largest(values) == 3);
    values[place] = std::nan("");
    BOOST_TEST(std::isnan(largest(values)));
  }
}

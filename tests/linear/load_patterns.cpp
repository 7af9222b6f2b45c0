#include "stickslip/linear/load_patterns.h"

#include "support/near.h"

namespace stickslip::testing {

// K is diagonal. Each load has an entry in a new row, and there are more than it keeps.
BOOST_AUTO_TEST_CASE(a_combination_of_known_loads_takes_no_solve) {
  constexpr int size = 40;
  NewtonSystem problem;
  problem.stiffness = Matrix::with_diagonal(Comm::self(), Vector(size, 4));
  problem.columns = Matrix::with_diagonal(Comm::self(), Vector(size, 3));
  int solves = 0;
  LoadPatterns patterns(problem, [&](const Vector& forces) {
    ++solves;
    return products(Vector(size, 0.25), forces);
  });
  const auto check = [&](const Vector& forces) {
    const LoadPatterns::Combination& found = patterns.answer(SparseVector(forces));
    const Vector unknowns = sum_of(found, &LoadPatterns::Answer::unknowns, size);
    const Vector on_columns = sum_of(found, &LoadPatterns::Answer::on_columns, size);
    for (int i = 0; i < size; ++i) {
      BOOST_CHECK(is_near(unknowns[i], forces[i] / 4, 1e-12));
      BOOST_CHECK(is_near(on_columns[i], 3 * forces[i] / 4, 1e-12));
    }
  };
  Vector before(size);
  check(before);
  for (int load = 1; load < size; ++load) {
    Vector forces = before;
    forces[size - load] = load;
    check(forces);
    add(before, -2.5, forces);
    check(before);
    BOOST_CHECK(load > 8 || solves == load);
    before = forces;
  }
}

}  // namespace stickslip::testing

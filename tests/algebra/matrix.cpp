#include "stickslip/algebra/matrix.h"

#include <boost/test/unit_test.hpp>
#include <random>

#include "stickslip/algebra/change_of_basis.h"

using namespace stickslip;
using boost::unit_test::label;

namespace {

constexpr int size = 40;

/// Seeded matrices and vectors, the same on any number of ranks.
struct Dice {
  int own(int total) const { return start(total, comm.rank() + 1) - start(total, comm.rank()); }
  int start(int total, int rank) const { return total * rank / comm.size(); }
  int index(int total) { return static_cast<int>(random() % total); }
  double value() { return std::uniform_real_distribution<double>(-1, 1)(random); }

  std::vector<Entry> from_root(const std::vector<Entry>& entries) const {
    return comm.root() ? entries : std::vector<Entry>();
  }
  Matrix matrix(int columns, const std::vector<Entry>& entries) const {
    return {comm, own(size), own(columns), from_root(entries)};
  }
  Vector vector(int total) {
    Vector all(total);
    for (double& entry : all) entry = value();
    return {all.begin() + start(total, comm.rank()), all.begin() + start(total, comm.rank() + 1)};
  }
  std::vector<Entry> symmetric_entries() {
    std::vector<Entry> entries;
    for (int i = 0; i < 3 * size; ++i) {
      const Entry entry{i % size, i < size ? i : index(size), value()};
      entries.insert(entries.end(), {entry, {entry.column, entry.row, entry.value}});
    }
    return entries;
  }

  void check_equal(Vector found, const Vector& expected) const {
    add(found, -1, expected);
    BOOST_TEST(comm.max(largest(found)) < 1e-13);
    BOOST_TEST(comm.max(largest(expected)) > 0.1);
  }

  Comm comm = Comm::world();
  std::mt19937 random{3};
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_change_of_basis_acts_like_its_three_factors, Dice, *label("parallel")) {
  for (const int columns : {1, 2, 17, 55}) {
    const Matrix stiffness = matrix(size, symmetric_entries());
    std::vector<Entry> weights(size + 10);
    for (Entry& weight : weights) weight = {index(size), index(columns), value()};
    const Matrix basis = matrix(columns, weights);
    const Vector x = vector(columns);
    check_equal(in_basis(stiffness, basis) * x, basis.transposed_times(stiffness * (basis * x)));
  }
}

BOOST_FIXTURE_TEST_CASE(so_does_a_change_in_a_few_rows, Dice, *label("parallel")) {
  for (const bool only_drops_rows : {true, false}) {
    std::vector<Entry> weights;
    for (int row = 0; row < size; ++row) {
      if (row % 7 != 0) weights.push_back({row, row, 1});
      if (row % 5 == 0 && !only_drops_rows) weights.push_back({row, index(size), value()});
    }
    const Matrix basis = matrix(size, weights);
    const std::vector<Entry> springs{{0, 0, 2}, {35, 35, 3}};
    Matrix stiffness = matrix(size, symmetric_entries());
    const Vector x = vector(size);
    Vector expected = basis.transposed_times(stiffness * (basis * x));
    add(expected, 1, matrix(size, springs) * x);
    check_equal(in_nearly_same_basis(std::move(stiffness), basis, from_root(springs)) * x,
                expected);
  }
}

BOOST_FIXTURE_TEST_CASE(a_sum_can_leave_out_terms, Dice, *label("parallel")) {
  const Matrix a = matrix(size, symmetric_entries());
  const Matrix b = matrix(size, symmetric_entries());
  const Vector ones(own(size), 1.0);
  Vector expected = a * ones;
  add(expected, 1, b * ones);
  check_equal(a.plus(b.own_entries()) * ones, expected);
}

#include "stickslip/linear/slip_stiffness.h"

#include <algorithm>

#include "stickslip/core/blas.h"
#include "stickslip/linear/dense_lu.h"
#include "stickslip/linear/dense_step.h"

namespace stickslip {
namespace {

/// The equations of the closed points and the balance of the modes, for their tractions and the
/// amplitudes.
Dense jacobian_of(const NewtonSystem& whole, const Compliance& compliance,
                  const Linearisation& laws, const std::vector<int>& closed) {
  const int dimension = whole.dimension;
  const int rows = dimension * count(closed);
  Dense jacobian(rows + whole.modes, rows + whole.modes);
  for (int column = 0; column < rows; ++column) {
    const int source = closed[column / dimension];
    const int place = compliance.place(dimension * source + column % dimension);
    for (int k = 0; k < count(closed); ++k) {
      const Equation& equation = laws.equations[closed[k]];
      Vec3 jump;
      for (int i = 0; i < dimension; ++i)
        jump[i] = compliance.matrix()(compliance.place(dimension * closed[k] + i), place);
      const Vec3 terms = whole.areas[source] * (equation.by_jump * jump);
      for (int i = 0; i < dimension; ++i) {
        jacobian(dimension * k + i, column) =
            terms[i] + (closed[k] == source ? equation.by_traction[i][column % dimension] : 0);
      }
    }
  }
  for (int k = 0; k < count(closed); ++k) {
    for (const auto& [mode, jump] : whole.mode_shares[closed[k]]) {
      const Vec3 terms = laws.equations[closed[k]].by_jump * jump;
      for (int i = 0; i < dimension; ++i) {
        jacobian(dimension * k + i, rows + mode) += terms[i];
        jacobian(rows + mode, dimension * k + i) -= whole.areas[closed[k]] * jump[i];
      }
    }
  }
  for (int j = 0; j < whole.modes; ++j)
    std::copy_n(laws.springs.column(j), whole.modes, &jacobian(rows, rows + j));
  return jacobian;
}

}  // namespace

SlipStiffness::SlipStiffness(const NewtonSystem& problem, Compliance& compliance,
                             const Linearisation& linearisation, const std::vector<Vec3>& jumps,
                             const std::vector<int>& points) {
  const Comm comm = problem.comm();
  const int dimension = problem.dimension;
  compliance.cover(linearisation, jumps);
  std::vector<int> led = points;
  for (int& point : led) point += problem.point_runs.first();
  led = comm.all_gather(led);
  const double size = dimension * comm.sum(count(closed_points(linearisation)));
  require_memory("the stiffness of the faults", 8e-6 * size * (size + (dimension - 1) * count(led)),
                 root_memory_mb(comm));
  const NewtonSystem whole = problem.points_on_root();
  const Linearisation laws{comm.gather(linearisation.equations), linearisation.springs};
  compliance.team().lead(size > 1000, [&] {
    const std::vector<int> closed = closed_points(laws);
    std::vector<int> rows;
    for (const int point : led) {
      const auto place = std::lower_bound(closed.begin(), closed.end(), point) - closed.begin();
      for (int i = 0; i < dimension; ++i) rows.push_back(dimension * static_cast<int>(place) + i);
    }
    std::optional<DenseLu> factors(jacobian_of(whole, compliance, laws, closed));
    Dense answers(dimension * count(closed) + whole.modes, (dimension - 1) * count(led));
    for (int column = 0; column < answers.columns(); ++column) {
      const int k = column / (dimension - 1);
      for (int i = 0; i < dimension; ++i)
        answers(rows[dimension * k + i], column) =
            laws.equations[led[k]].by_jump[i][1 + column % (dimension - 1)];
    }
    is_singular_ = factors->is_singular();
    if (is_singular_) return;
    const DenseTeam& team = compliance.team();
    team.share([&](int thread) {
      const int first = answers.columns() * thread / team.size();
      const int columns = answers.columns() * (thread + 1) / team.size() - first;
      factors->solve(answers.column(first), columns);
    });
    factors.reset();
    matrix_.reset(count(rows), answers.columns());
    for (int column = 0; column < answers.columns(); ++column) {
      for (int i = 0; i < count(rows); ++i) matrix_(i, column) = answers(rows[i], column);
    }
  });
  is_singular_ = comm.any(is_singular_);
}

void SlipStiffness::multiply(const Vector& slips, int first_row, int rows,
                             Vector& tractions) const {
  std::fill_n(tractions.begin() + first_row, rows, 0);
  const int stride = matrix_.rows();
  const double whole = 1;
  for (int first = 0; rows > 0 && first < count(slips); ++first) {
    int columns = 0;
    while (first + columns < count(slips) && slips[first + columns] != 0) ++columns;
    if (columns == 0) continue;
    dgemv_("N", &rows, &columns, &whole, matrix_.column(first) + first_row, &stride, &slips[first],
           &blas::one, &whole, &tractions[first_row], &blas::one, 1);
    first += columns;
  }
}

}  // namespace stickslip

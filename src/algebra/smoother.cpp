#include "stickslip/algebra/smoother.h"

#include <random>

namespace stickslip {

Smoother::Smoother(const BlockMatrix& matrix) : matrix_(matrix), factor_(matrix) {
  constexpr double safe_eigenvalue = 1.3;
  const double eigenvalue = largest_eigenvalue();
  if (eigenvalue > safe_eigenvalue) damping_ = safe_eigenvalue / eigenvalue;
}

// A few steps of the power method find one that stands out, and otherwise fall short by about a
// quarter.
double Smoother::largest_eigenvalue() const {
  const Comm& comm = matrix_.comm();
  std::minstd_rand random(1 + comm.rank());
  std::uniform_real_distribution<double> uniform(-1, 1);
  Vector x;
  for (const Mat3& block : matrix_.rows().diagonal) {
    for (int i = 0; i < 3; ++i)
      x.push_back(block[i][i] > 0 ? uniform(random) / std::sqrt(block[i][i]) : 0);
  }
  double eigenvalue = 0;
  for (int step = 0; step < 5; ++step) {
    const Vector forces = matrix_.residual(Vector(x.size()), x);
    const double energy = -comm.sum(dot(x, forces));
    x = correction(forces);
    eigenvalue = comm.sum(dot(x, forces)) / energy;
  }
  return eigenvalue;
}

Vector Smoother::correction(const Vector& residual) const {
  Vector result = factor_.solve(matrix_.with_ghosts(residual));
  for (double& value : result) value *= damping_;
  return result;
}

}  // namespace stickslip

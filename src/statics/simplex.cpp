#include "simplex.h"

#include <ClpDualRowDantzig.hpp>
#include <ClpFactorization.hpp>
#include <ClpSimplex.hpp>

#include "stickslip/core/errors.h"
#include "stickslip/core/span.h"

namespace stickslip::statics {
namespace {

/// Up to this many rows, setting a solver up would take several times as long as a solve. So one is
/// kept, with a dense factorisation, whose work arrays are small. (Keeping those of the sparse one,
/// by its persistence flag, overruns them in CoinUtils 2.11.)
constexpr int few_rows = 24;
thread_local std::unique_ptr<ClpSimplex> spare;

std::unique_ptr<ClpSimplex> solver_for(int rows) {
  if (rows <= few_rows && spare) return std::move(spare);
  auto clp = std::make_unique<ClpSimplex>();
  clp->setLogLevel(0);
  clp->scaling(0);
  clp->setPrimalTolerance(Simplex::tolerance);
  clp->setDualTolerance(Simplex::tolerance);
  if (rows > few_rows) return clp;
  clp->factorization()->forceOtherFactorization(1);
  clp->setFactorizationFrequency(few_rows);
  ClpDualRowDantzig pivoting;
  clp->setDualRowPivotAlgorithm(pivoting);
  return clp;
}

}  // namespace

Simplex::Simplex(const LinearProgram& program) : clp_(solver_for(count(program.row_lower))) {
  const int rows = count(program.row_lower);
  clp_->loadProblem(program.columns(), rows, program.starts.data(), program.rows.data(),
                    program.values.data(), nullptr, program.upper.data(), program.costs.data(),
                    program.row_lower.data(), program.row_upper.data());
  clp_->allSlackBasis(true);
  clp_->setMaximumIterations(1000 + 100 * rows);
  clp_->setPerturbation(100);  // only if it stalls
  clp_->setRandomSeed(1);      // so that an answer does not depend on earlier ones
}

Simplex::~Simplex() {
  if (clp_->numberRows() <= few_rows) spare = std::move(clp_);
}

std::optional<bool> Simplex::try_to_solve() {
  const auto is_settled = [&] {
    return clp_->isProvenOptimal() || clp_->isProvenPrimalInfeasible();
  };
  clp_->dual();
  if (!is_settled()) {
    clp_->allSlackBasis(true);
    clp_->primal();
  }
  return is_settled() ? std::optional(clp_->isProvenOptimal()) : std::nullopt;
}

bool Simplex::solve() {
  if (const std::optional<bool> feasible = try_to_solve()) return *feasible;
  throw SystemError(
      "Clp could not solve the hold program. Look for sizes or loads that differ by many orders "
      "of magnitude.");
}

const double* Simplex::solution() const {
  return clp_->primalColumnSolution();
}

const double* Simplex::row_prices() const {
  return clp_->dualRowSolution();
}

void Simplex::set_row(int row, double value) {
  clp_->setRowBounds(row, value, value);
}

void Simplex::set_upper(int column, double upper) {
  clp_->setColumnUpper(column, upper);
}

}  // namespace stickslip::statics

#include "simplex.h"

#include <glpk.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "stickslip/core/errors.h"
#include "stickslip/core/span.h"

namespace stickslip::statics {
namespace {

int kind_of(double low, double high) {
  const bool has_low = low > -std::numeric_limits<double>::max();
  if (high >= std::numeric_limits<double>::max()) return has_low ? GLP_LO : GLP_FR;
  return !has_low ? GLP_UP : low == high ? GLP_FX : GLP_DB;
}

}  // namespace

// GLPK counts from 1, and ends the process if a column names a row twice or has no number there.
Simplex::Simplex(const LinearProgram& program)
    : problem_(glp_create_prob()), solution_(program.columns()) {
  const int rows = count(program.row_lower);
  if (rows > 0) glp_add_rows(problem_, rows);
  if (program.columns() > 0) glp_add_cols(problem_, program.columns());
  for (int row = 0; row < rows; ++row) {
    const double low = program.row_lower[row];
    const double high = program.row_upper[row];
    glp_set_row_bnds(problem_, row + 1, kind_of(low, high), low, high);
  }
  std::vector<int> named;
  Vector values;
  for (int column = 0; column < program.columns(); ++column) {
    named.assign(1, 0);
    values.assign(1, 0);
    for (int k = program.starts[column]; k < program.starts[column + 1]; ++k) {
      const auto place = std::find(named.begin(), named.end(), program.rows[k] + 1) - named.begin();
      if (place == count(named)) {
        named.push_back(program.rows[k] + 1);
        values.push_back(0);
      }
      values[place] += program.values[k];
      is_finite_ = is_finite_ && std::isfinite(values[place]);
    }
    glp_set_mat_col(problem_, column + 1, count(named) - 1, named.data(), values.data());
    glp_set_obj_coef(problem_, column + 1, program.costs[column]);
    set_upper(column, program.upper[column]);
  }
}

Simplex::~Simplex() {
  glp_delete_prob(problem_);
}

std::optional<bool> Simplex::try_to_solve() {
  glp_smcp settings;
  glp_init_smcp(&settings);
  settings.msg_lev = GLP_MSG_OFF;
  settings.tol_bnd = settings.tol_dj = tolerance;
  settings.tol_piv = 1e-3 * tolerance;  // bodies that barely wedge have pivots that small
  settings.it_lim = 1000 + 100 * glp_get_num_rows(problem_);
  for (const int method : {GLP_DUALP, GLP_PRIMAL}) {
    settings.meth = method;
    const int status =
        is_finite_ && glp_simplex(problem_, &settings) == 0 ? glp_get_status(problem_) : GLP_UNDEF;
    if (status == GLP_NOFEAS) return false;
    if (status == GLP_OPT) {
      for (int column = 0; column < count(solution_); ++column)
        solution_[column] = glp_get_col_prim(problem_, column + 1);
      return true;
    }
    glp_std_basis(problem_);
  }
  return std::nullopt;
}

bool Simplex::solve() {
  if (const std::optional<bool> feasible = try_to_solve()) return *feasible;
  throw SystemError(
      "GLPK could not solve the hold program. Look for sizes or loads that differ by many orders "
      "of magnitude.");
}

double Simplex::row_price(int row) const {
  return glp_get_row_dual(problem_, row + 1);
}

void Simplex::set_row(int row, double value) {
  glp_set_row_bnds(problem_, row + 1, GLP_FX, value, value);
}

void Simplex::set_upper(int column, double upper) {
  glp_set_col_bnds(problem_, column + 1, kind_of(0, upper), 0, upper);
}

}  // namespace stickslip::statics

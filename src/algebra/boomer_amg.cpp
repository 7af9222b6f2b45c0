#include "stickslip/algebra/boomer_amg.h"

#include <fmt/format.h>

#include <algorithm>

#include "petsc.h"

namespace stickslip {
namespace {

using Options = std::vector<std::pair<std::string, const char*>>;

/// The user's options of PETSc go before these.
std::shared_ptr<_p_PC> boomer_amg(const Matrix& matrix, const std::string& prefix,
                                  Options options) {
  options.insert(options.end(),
                 {{"strong_threshold", "0.7"}, {"coarsen_type", "HMIS"}, {"interp_type", "ext+i"}});
  std::vector<std::string> defaults;
  for (const auto& [option, value] : options) {
    const std::string name = fmt::format("-{}pc_hypre_boomeramg_{}", prefix, option);
    PetscBool given = PETSC_FALSE;
    check(PetscOptionsHasName(nullptr, nullptr, name.c_str(), &given));
    if (given == PETSC_FALSE)
      check(PetscOptionsSetValue(nullptr, defaults.emplace_back(name).c_str(), value));
  }
  auto hypre = preconditioner_for(matrix, PCHYPRE);
  check(PCSetOptionsPrefix(hypre.get(), prefix.empty() ? nullptr : prefix.c_str()));
  check(PCSetFromOptions(hypre.get()));
  for (const std::string& name : defaults) check(PetscOptionsClearValue(nullptr, name.c_str()));
  check(PCSetUp(hypre.get()));
  return hypre;
}

/// PETSc's copy of a matrix of hypre's gives a row or a column too many to a rank that has none.
bool is_sound(const Matrix& copy) {
  const Comm comm = copy.comm();
  return comm.sum(copy.own_rows()) == copy.rows() && comm.sum(copy.own_columns()) == copy.columns();
}

}  // namespace

// It stops early at a level that leaves a rank empty, which is small enough to factorise.
std::vector<Matrix> algebraic_weights(const Matrix& matrix, bool is_aggressive) {
  const auto hypre = boomer_amg(
      matrix, "",
      {{"max_coarse_size", "170"}, {"P_max", "3"}, {"agg_nl", is_aggressive ? "1" : "0"}});
  int levels = 0;
  Mat* matrices = nullptr;
  check(PCGetInterpolations(hypre.get(), &levels, &matrices));
  std::vector<Matrix> weights;
  for (int level = levels - 2; level >= 0; --level) weights.emplace_back(matrices[level]);
  check(PetscFree(matrices));
  weights.erase(std::find_if_not(weights.begin(), weights.end(), is_sound), weights.end());
  return weights;
}

Operator scalar_multigrid(const Matrix& matrix) {
  return [matrix, hypre = boomer_amg(matrix, "pore_", {{"P_max", "4"}})](const Vector& residual) {
    return applied(hypre.get(), matrix, residual);
  };
}

}  // namespace stickslip

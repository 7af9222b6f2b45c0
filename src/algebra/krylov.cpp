#include "stickslip/algebra/krylov.h"

#include <petscksp.h>

#include <algorithm>

#include "petsc.h"
#include "stickslip/core/span.h"

namespace stickslip {
namespace {

PetscErrorCode apply(const Operator& function, Vec x, Vec y) {
  try {
    int size = 0;
    const double* from = nullptr;
    double* to = nullptr;
    check(VecGetLocalSize(x, &size));
    check(VecGetArrayRead(x, &from));
    const Vector result = function(Vector(from, from + size));
    check(VecRestoreArrayRead(x, &from));
    check(VecGetArrayWrite(y, &to));
    std::copy(result.begin(), result.end(), to);
    return VecRestoreArrayWrite(y, &to);
  } catch (const std::bad_alloc&) {  // exceptions must not pass through PETSc
    return PETSC_ERR_MEM;
  } catch (const std::exception&) {
    return PETSC_ERR_LIB;
  }
}

PetscErrorCode multiply(Mat shell, Vec x, Vec y) {
  Operator* function = nullptr;
  MatShellGetContext(shell, &function);
  return apply(*function, x, y);
}

PetscErrorCode precondition(PC shell, Vec x, Vec y) {
  Operator* function = nullptr;
  PCShellGetContext(shell, &function);
  return apply(*function, x, y);
}

}  // namespace

KrylovResult gmres(const Comm& comm, const Operator& matrix, const Operator& preconditioner,
                   const Vector& right_side, double target, int most_iterations) {
  const int own = count(right_side);
  const int size = static_cast<int>(comm.sum(own));
  Mat shell = nullptr;
  check(
      MatCreateShell(comm.handle(), own, own, size, size, const_cast<Operator*>(&matrix), &shell));
  const auto shell_owner = stickslip::own(shell);
  check(MatShellSetOperation(shell, MATOP_MULT, reinterpret_cast<void (*)()>(multiply)));

  KSP solver = nullptr;
  check(KSPCreate(comm.handle(), &solver));
  const auto solver_owner = stickslip::own(solver);
  PC context = nullptr;
  check(KSPSetOperators(solver, shell, shell));
  check(KSPSetType(solver, KSPFGMRES));
  // Sliding at high friction makes a system indefinite, and restarts then lose all progress. So
  // they are as rare as memory allows. PETSc allocates the vectors only as it needs them, but
  // clears the whole Hessenberg matrix.
  const double affordable = 2e7 * comm.size() / size;
  const int restart = static_cast<int>(std::clamp(affordable, 50.0, 500.0));
  check(KSPGMRESSetRestart(solver, std::clamp(most_iterations, 1, restart)));
#if PETSC_VERSION_GE(3, 26, 0)
  check(
      KSPOrthogonalizationSetCGSRefinementType(solver, KSP_ORTHOGONALIZATION_CGS_REFINE_IFNEEDED));
#else
  check(KSPGMRESSetCGSRefinementType(solver, KSP_GMRES_CGS_REFINE_IFNEEDED));
#endif
  check(KSPSetTolerances(solver, 0, target, PETSC_DEFAULT, most_iterations));
  check(KSPGetPC(solver, &context));
  check(PCSetType(context, PCSHELL));
  check(PCShellSetContext(context, const_cast<Operator*>(&preconditioner)));
  check(PCShellSetApply(context, precondition));
  check(KSPSetFromOptions(solver));

  KrylovResult result{Vector(own)};
  check(KSPSolve(solver, view(comm, right_side, size).get(),
                 view(comm, result.solution, size).get()));
  check(KSPGetIterationNumber(solver, &result.iterations));
  check(KSPGetResidualNorm(solver, &result.residual));
  return result;
}

}  // namespace stickslip

#pragma once

#include <petscksp.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "stickslip/algebra/matrix.h"

static_assert(std::is_same_v<PetscInt, int> && std::is_same_v<PetscScalar, double>,
              "stickslip needs a PETSc with 32-bit indices and real doubles");

namespace stickslip {

/// A template, since the versions of PETSc differ in whether the specific message is const.
template <class Character>
std::string error_message(PetscErrorCode code,
                          PetscErrorCode (*explain)(PetscErrorCode, const char**, Character**)) {
  const char* general = nullptr;
  Character* specific = nullptr;
  explain(code, &general, &specific);
  return std::string(general != nullptr ? general : "") + ": " +
         (specific != nullptr ? specific : "");
}

inline void check(PetscErrorCode code) {
  if (code == 0) return;
  if (code == PETSC_ERR_MEM) throw std::bad_alloc();
  throw std::runtime_error("PETSc: " + error_message(code, PetscErrorMessage));
}

inline std::shared_ptr<_p_Mat> own(Mat matrix) {
  return {matrix, [](Mat handle) { MatDestroy(&handle); }};
}

inline std::shared_ptr<_p_KSP> own(KSP solver) {
  return {solver, [](KSP handle) { KSPDestroy(&handle); }};
}

inline std::shared_ptr<_p_IS> own(IS indices) {
  return {indices, [](IS handle) { ISDestroy(&handle); }};
}

inline std::vector<int> indices_of(IS set) {
  int size = 0;
  const int* indices = nullptr;
  check(ISGetLocalSize(set, &size));
  check(ISGetIndices(set, &indices));
  std::vector<int> result(indices, indices + size);
  check(ISRestoreIndices(set, &indices));
  return result;
}

/// Never null, which PETSc would take for a vector without memory.
inline const double* values_at(const Vector& values) {
  static const double none = 0;
  return values.empty() ? &none : values.data();
}

/// A PETSc vector on other memory.
inline std::shared_ptr<_p_Vec> view(const Comm& comm, const double* values, int size,
                                    int global_size) {
  Vec vector = nullptr;
  check(comm.size() == 1
            ? VecCreateSeqWithArray(comm.handle(), 1, size, values, &vector)
            : VecCreateMPIWithArray(comm.handle(), 1, size, global_size, values, &vector));
  return {vector, [](Vec handle) { VecDestroy(&handle); }};
}

inline std::shared_ptr<_p_Vec> view(const Comm& comm, const Vector& values, int global_size) {
  return view(comm, values_at(values), count(values), global_size);
}

inline std::shared_ptr<_p_PC> preconditioner_for(const Matrix& matrix, PCType type) {
  PC context = nullptr;
  check(PCCreate(matrix.comm().handle(), &context));
  std::shared_ptr<_p_PC> owner(context, [](PC handle) { PCDestroy(&handle); });
  check(PCSetOperators(context, matrix.handle(), matrix.handle()));
  check(PCSetType(context, type));
  return owner;
}

inline Vector applied(PC preconditioner, const Matrix& matrix, const Vector& forces) {
  Vector x(forces.size());
  check(PCApply(preconditioner, view(matrix.comm(), forces, matrix.rows()).get(),
                view(matrix.comm(), x, matrix.rows()).get()));
  return x;
}

/// An empty matrix with room for `entries`, which takes values in their order.
Mat matrix_for(const Comm& comm, int own_rows, int own_columns, const std::vector<Entry>& entries);
Vector values_of(const std::vector<Entry>& entries);

}  // namespace stickslip

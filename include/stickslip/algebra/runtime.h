#pragma once

#include <string>
#include <vector>

namespace stickslip {

/// Starts MPI and PETSc, and limits BLAS to one thread. A program makes one, before anything else.
class Runtime {
 public:
  explicit Runtime(const std::vector<std::string>& petsc_options = {});
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  /// Throws an InputError, on all ranks, for an option whose value the solvers would refuse later.
  void check_options() const;

 private:
  std::vector<std::string> arguments_;
  std::vector<char*> argument_pointers_;
};

/// False if the loaded BLAS is none of the tuned ones, which makes factorisation many times slower.
bool blas_is_tuned();

}  // namespace stickslip

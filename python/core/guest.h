#pragma once

#include <csignal>
#include <map>
#include <sstream>
#include <string>

#include "stickslip/core/comm.h"

namespace stickslip::python {

/// While it lasts, the process is set up as the program would have it, and silent. Then it is put
/// back as it was found, whatever MPI, PETSc and Gmsh have done to it.
class Guest {
 public:
  Guest();
  ~Guest();
  Guest(const Guest&) = delete;
  Guest& operator=(const Guest&) = delete;

 private:
  std::map<std::string, std::string> environment_;
  std::map<int, struct sigaction> actions_;
  std::string locale_;
  int blas_threads_;
  int openmp_threads_;
  std::ostringstream console_;
  std::streambuf* out_;
  std::streambuf* errors_;
};

/// The communicator with this Fortran handle, or the world for -1. The first call starts MPI,
/// unless the process has done so. Call it under a Guest.
Comm comm_of(int handle);

bool has_mpi_ended();

}  // namespace stickslip::python

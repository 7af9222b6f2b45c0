#include "stickslip/algebra/runtime.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

#include "petsc.h"
#include "stickslip/core/errors.h"
#include "stickslip/core/span.h"

namespace stickslip {
namespace {

bool has_fabric() {
  const auto has_devices = [](const char* folder) {
    std::error_code absent;
    return !std::filesystem::is_empty(folder, absent) && !absent;
  };
  return has_devices("/sys/class/infiniband") || has_devices("/sys/class/cxi");
}

}  // namespace

Runtime::Runtime(const std::vector<std::string>& petsc_options)
    : arguments_{"stickslip", "-no_signal_handler"} {
  // Without mpirun, Open MPI would start a daemon that nothing here needs.
  setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  // It would also load the drivers of cluster networks, which sleep for 0.2 s to time the clock.
  if (!has_fabric()) setenv("OMPI_MCA_mtl", "^psm,psm2,ofi", 0);
  if (void* set_threads = dlsym(RTLD_DEFAULT, "openblas_set_num_threads")) {
    reinterpret_cast<void (*)(int)>(set_threads)(1);
  }
  arguments_.insert(arguments_.end(), petsc_options.begin(), petsc_options.end());
  for (std::string& argument : arguments_) argument_pointers_.push_back(argument.data());
  argument_pointers_.push_back(nullptr);
  int argc = count(arguments_);
  char** argv = argument_pointers_.data();
  if (PetscInitialize(&argc, &argv, nullptr, nullptr) != 0) {
    if (petsc_options.empty()) throw SystemError("PETSc did not start.");
    throw InputError("stickslip: PETSc did not start. Check the options after --.");
  }
  PetscPushErrorHandler(PetscReturnErrorHandler, nullptr);
}

Runtime::~Runtime() {
  PetscFinalize();
}

void Runtime::check_options() const {
  if (arguments_.size() == 2) return;
  for (const PCType type : {PCLU, PCHYPRE}) {
    KSP solver = nullptr;
    check(KSPCreate(PETSC_COMM_WORLD, &solver));
    const auto owner = own(solver);
    PC preconditioner = nullptr;
    check(KSPGetPC(solver, &preconditioner));
    check(PCSetType(preconditioner, type));
    try {
      check(KSPSetFromOptions(solver));
    } catch (const std::runtime_error& error) {
      throw InputError(std::string("stickslip: an option after -- is wrong. ") + error.what());
    }
  }
}

bool blas_is_tuned() {
  Dl_info library{};
  void* multiply = dlsym(RTLD_DEFAULT, "dgemm_");
  if (multiply == nullptr || dladdr(multiply, &library) == 0) return true;  // linked statically
  void* handle = dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) return true;
  bool tuned = false;
  for (const char* mark : {"openblas_get_config", "MKL_Get_Version", "bli_thread_get_num_threads",
                           "ATL_buildinfo", "flexiblas_get_version", "armplversion"}) {
    tuned = tuned || dlsym(handle, mark) != nullptr;
  }
  const std::string name = library.dli_fname;
  dlclose(handle);
  return tuned || name.find("libblas") == std::string::npos;
}

}  // namespace stickslip

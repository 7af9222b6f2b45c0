#include "guest.h"

#include <Python.h>
#include <dlfcn.h>
#include <unistd.h>

#include <clocale>
#include <cstdlib>
#include <iostream>

#include "stickslip/algebra/runtime.h"
#include "stickslip/core/errors.h"

namespace stickslip::python {
namespace {

/// Those above are the real-time ones, which no library here takes.
constexpr int last_signal = 31;

std::map<std::string, std::string> present_environment() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const std::size_t equals = text.find('=');
    if (equals != std::string::npos) variables[text.substr(0, equals)] = text.substr(equals + 1);
  }
  return variables;
}

// The libraries that have these functions need not be there.
int threads_by(const char* getter) {
  void* function = dlsym(RTLD_DEFAULT, getter);
  return function != nullptr ? reinterpret_cast<int (*)()>(function)() : 0;
}

void set_threads_by(const char* setter, int threads) {
  if (void* function = dlsym(RTLD_DEFAULT, setter))
    reinterpret_cast<void (*)(int)>(function)(threads);
}

Runtime* runtime = nullptr;

}  // namespace

Guest::Guest()
    : environment_(present_environment()),
      locale_(std::setlocale(LC_ALL, nullptr)),
      blas_threads_(threads_by("openblas_get_num_threads")),
      openmp_threads_(threads_by("omp_get_max_threads")),
      out_(std::cout.rdbuf(console_.rdbuf())),
      errors_(std::cerr.rdbuf(console_.rdbuf())) {
  for (int number = 1; number <= last_signal; ++number)
    sigaction(number, nullptr, &actions_[number]);
  std::setlocale(LC_NUMERIC, "C");
  set_threads_by("openblas_set_num_threads", 1);
}

Guest::~Guest() {
  std::cout.rdbuf(out_);
  std::cerr.rdbuf(errors_);
  set_threads_by("openblas_set_num_threads", blas_threads_);
  set_threads_by("omp_set_num_threads", openmp_threads_);
  std::setlocale(LC_ALL, locale_.c_str());
  for (const auto& [number, action] : actions_) sigaction(number, &action, nullptr);
  const std::map<std::string, std::string> present = present_environment();
  for (const auto& [name, value] : present) {
    if (environment_.count(name) == 0) unsetenv(name.c_str());
  }
  for (const auto& [name, value] : environment_) {
    const auto found = present.find(name);
    if (found == present.end() || found->second != value) setenv(name.c_str(), value.c_str(), 1);
  }
}

bool has_mpi_ended() {
  int has_ended = 0;
  MPI_Finalized(&has_ended);
  return has_ended != 0;
}

// The functions of Py_AtExit run after all objects are gone, and the last one first. So an mpi4py
// that started MPI ends it after PETSc has ended.
Comm comm_of(int handle) {
  if (has_mpi_ended()) throw SystemError("MPI has been finalised in this process.");
  if (runtime == nullptr) {
    runtime = new Runtime;
    Py_AtExit([] {
      if (!has_mpi_ended()) delete runtime;
    });
  }
  return handle < 0 ? Comm::world() : Comm(MPI_Comm_f2c(handle));
}

}  // namespace stickslip::python

#include "stickslip/core/resources.h"

#include <sys/resource.h>

#include <algorithm>

#include "kernel_files.h"
#include "stickslip/core/control_groups.h"

#include "stickslip/core/phase.h"

namespace stickslip {
namespace {

thread_local Timed* innermost = nullptr;

constexpr double unlimited = 1e30;

}  // namespace

Timed::Timed(Timings& timings, const std::string& phase)
    : total_(timings[phase]), outer_(innermost) {
  innermost = this;
  enter_phase(phase);
}

Timed::~Timed() {
  const double seconds = watch_.seconds();
  total_ += seconds;
  if (outer_ != nullptr) outer_->total_ -= seconds;
  innermost = outer_;
  leave_phase();
}

double available_memory_mb(const Comm& comm) {
  int sharing = 1;
  comm.on_machine([&](const Comm& machine) { sharing = machine.size(); });
  const double bytes =
      std::min(1024 * read_number("/proc/meminfo", "MemAvailable:").value_or(unlimited),
               bytes_left_in_control_groups().value_or(unlimited));
  return comm.sum(bytes / sharing) / (1024 * 1024);
}

double peak_memory_mb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace stickslip

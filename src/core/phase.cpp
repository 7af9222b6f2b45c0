#include "stickslip/core/phase.h"

#include <mutex>
#include <vector>

namespace stickslip {
namespace {

std::mutex guard;
std::vector<std::string> phases;

}  // namespace

void enter_phase(const std::string& name) {
  const std::lock_guard lock(guard);
  phases.push_back(name);
}

void leave_phase() {
  const std::lock_guard lock(guard);
  phases.pop_back();
}

std::string present_phase() {
  const std::lock_guard lock(guard);
  return phases.empty() ? "" : phases.back();
}

}  // namespace stickslip

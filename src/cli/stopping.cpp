#include "stopping.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <regex>

#include "stickslip/core/errors.h"

namespace stickslip {
namespace {

/// Any thread of MPI's may be the one that takes a signal.
std::atomic<int> caught{0};

void note_signal(int number) {
  caught = number;
}

}  // namespace

void catch_stop_signals() {
  for (const int number : {SIGTERM, SIGUSR1}) std::signal(number, note_signal);
}

int stop_signal() {
  return caught;
}

std::string stop_reason(int signal) {
  if (signal == 0) return "The wall time is nearly up.";
  return fmt::format("The run got {}.", signal == SIGTERM ? "SIGTERM" : "SIGUSR1");
}

double seconds_in(const std::string& option, const std::string& text) {
  const std::regex form(
      R"((?:(?:(?:(\d{1,9})-)?(\d{1,9}):)?(\d{1,9}):)?(\d{1,12}(?:\.\d{0,20})?))");
  std::smatch parts;
  if (!std::regex_match(text, parts, form)) {
    throw InputError(fmt::format(
        "stickslip run: {} is \"{}\". Give seconds, MM:SS, H:MM:SS or D-H:MM:SS.", option, text));
  }
  const auto part = [&](int i) { return parts[i].matched ? std::stod(parts[i]) : 0; };
  return ((part(1) * 24 + part(2)) * 60 + part(3)) * 60 + part(4);
}

// The first increment pays for the factorisation, so it says nothing of the next.
std::string StopWatcher::reason(double closing) {
  const double now = watch_.seconds();
  longest_increment_ = std::max(longest_increment_, now - last_asked_.value_or(now));
  last_asked_ = now;
  const bool is_late = walltime_ && now + 1.5 * longest_increment_ + closing >= *walltime_;
  const int signal = caught;
  const double cause = comm_.max(signal != 0 ? signal : is_late ? 0.5 : 0);
  return cause == 0 ? "" : stop_reason(static_cast<int>(cause));
}

}  // namespace stickslip

#include "stopping.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <regex>

#include "stickslip/core/errors.h"

namespace stickslip {
namespace {

constexpr std::array stop_signals{SIGTERM, SIGUSR1};

/// A thread that a library started before `main` has not blocked them, and takes them.
std::atomic<int> caught{0};

void note_signal(int number) {
  caught = number;
}

}  // namespace

// They are blocked, so that they cut no system call of a library short.
void catch_stop_signals() {
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int number : stop_signals) {
    std::signal(number, note_signal);
    sigaddset(&blocked, number);
  }
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
}

int stop_signal() {
  sigset_t pending;
  sigpending(&pending);
  for (const int number : stop_signals) {
    if (sigismember(&pending, number) == 1) return number;
  }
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
  const int signal = stop_signal();
  const double cause = comm_.max(signal != 0 ? signal : is_late ? 0.5 : 0);
  return cause == 0 ? "" : stop_reason(static_cast<int>(cause));
}

}  // namespace stickslip

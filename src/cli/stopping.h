#pragma once

#include <optional>
#include <string>

#include "stickslip/core/resources.h"

namespace stickslip {

/// From now on SIGTERM and SIGUSR1 only ask the run to stop.
void catch_stop_signals();

/// The one that this rank got, or zero.
int stop_signal();

/// Why a run stops, as a sentence: for that signal, or with none for its wall time.
std::string stop_reason(int signal);

/// Reads seconds, MM:SS, H:MM:SS or D-H:MM:SS, as given for an `option`.
double seconds_in(const std::string& option, const std::string& text);

/// Tells between increments whether a run has to stop.
class StopWatcher {
 public:
  /// `walltime` counts on `watch`.
  StopWatcher(const Comm& comm, const Stopwatch& watch, std::optional<double> walltime)
      : comm_(comm), watch_(watch), walltime_(walltime) {}

  /// Why, as a sentence; empty if it can go on. `closing` is the time that it needs to end.
  /// Collective.
  std::string reason(double closing);

 private:
  Comm comm_;
  const Stopwatch& watch_;
  std::optional<double> walltime_;
  std::optional<double> last_asked_;
  double longest_increment_ = 0;
};

}  // namespace stickslip

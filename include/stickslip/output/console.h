#pragma once

#include <filesystem>
#include <optional>
#include <ostream>
#include <set>
#include <string>

#include "stickslip/input/case.h"
#include "stickslip/output/summary.h"
#include "stickslip/solve/results.h"

namespace stickslip {

/// Whether standard output ends on a terminal, also by way of mpirun.
bool output_is_terminal();

/// Takes the bar off a terminal.
constexpr const char* erase_line = "\r\033[K";

/// Tells the user how a run goes: a line for each increment and, on a terminal, a bar below them.
/// It does not communicate, so that the root alone can have one.
class Console : public Observer {
 public:
  Console(std::ostream& out, std::ostream& warnings, bool terminal, const Case& input);
  ~Console() override;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  void start(const Overview& overview, int ranks);
  void increment(const HistoryRow& row, const Progress& progress, Snapshot& state) override;
  /// Prints each distinct message once.
  void warning(const std::string& message) override;
  void finish(const Outcome& outcome, const Usage& usage, const std::filesystem::path& folder);

 private:
  struct Mark {
    double done;
    double seconds;
  };

  void draw_bar(double done);
  void erase_bar();

  std::ostream& out_;
  std::ostream& warnings_;
  bool terminal_;
  const Case& input_;
  int step_width_ = 6;
  Stopwatch watch_;
  std::optional<Mark> first_mark_;
  std::optional<double> last_time_;
  bool bar_shown_ = false;
  std::set<std::string> warned_;
};

}  // namespace stickslip

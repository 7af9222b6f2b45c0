#include "watchdog.h"

#include <fmt/format.h>

#include <cstdlib>
#include <iostream>

#include "run.h"
#include "stickslip/output/console.h"
#include "stopping.h"

namespace stickslip {
namespace {

/// The seconds that an increment gets to end in, so that it is saved.
constexpr double grace = 3;

/// On SIGTERM mpirun kills its ranks after a second, so a summary is written before that in any
/// case.
constexpr double summary_delay = 0.3;

[[noreturn]] void exit_now() {
  std::_Exit(static_cast<int>(ExitCode::interrupted));
}

}  // namespace

Watchdog::Watchdog(const Comm& comm, const RunRequest& request, const Stopwatch& watch,
                   FolderLock& lock)
    : ranks_(comm.size()),
      request_(request),
      watch_(watch),
      lock_(lock),
      ticker_([this, is_root = comm.root()] {
        const auto paused = pause();
        if (is_on_duty_) is_root ? tick_on_root() : tick_elsewhere();
      }) {}

void Watchdog::attach(ResultFolder& folder, const Overview& overview, const Usage& earlier) {
  const auto paused = pause();
  folder_ = &folder;
  overview_ = overview;
  earlier_ = earlier;
  outcome_.linear_solver = overview.linear_solver;
  if (!saved_rows_) outcome_.warnings = overview.warnings;
}

void Watchdog::note_checkpoint(const Outcome& so_far, bool is_new) {
  const auto paused = pause();
  outcome_ = so_far;
  outcome_.linear_solver = overview_.linear_solver;
  saved_rows_ = so_far.increments;
  has_saved_ = is_new;
}

void Watchdog::increment(const HistoryRow& row, const Progress& /*progress*/, Snapshot& /*state*/) {
  const auto paused = pause();
  if (outcome_.increments > 0 && row.time == outcome_.final.time) return;
  outcome_.final = row;
  ++outcome_.increments;
  outcome_.newton_iterations += row.iterations;
}

void Watchdog::stand_down() {
  const auto paused = pause();
  is_on_duty_ = false;
}

void Watchdog::tick_on_root() {
  if (!since_asked_) {
    signal_ = stop_signal() == 0 && ranks_ > 1 ? lock_.passed_signal() : stop_signal();
    // However short its wall time, a run makes some progress.
    const bool is_late =
        has_saved_ && request_.walltime && watch_.seconds() + grace + 1 >= *request_.walltime;
    if (signal_ == 0 && !is_late) return;
    since_asked_.emplace();
  }
  try {
    if (folder_ == nullptr || since_asked_->seconds() >= grace) end_run();
    if (signal_ == 0 || has_summary_ || since_asked_->seconds() < summary_delay) return;
    has_summary_ = true;
    write_summary();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    std::_Exit(static_cast<int>(ExitCode::system_failed));
  }
}

// mpirun ends the other ranks once the root has gone, but srun would leave them waiting for it.
void Watchdog::tick_elsewhere() {
  if (stop_signal() == 0 || (since_asked_ && since_asked_->seconds() < 1)) return;
  since_asked_.emplace();
  if (!lock_.pass_signal(stop_signal())) exit_now();
}

std::string Watchdog::write_summary() {
  Outcome outcome = outcome_;
  outcome.status = Status::interrupted;
  const double memory = peak_memory_mb();
  const Usage usage{ranks_, earlier_.wall_seconds + watch_.seconds(), memory, earlier_.timings,
                    memory};
  if (folder_ == nullptr) {
    outcome.message = "Interrupted during the set-up. " + stop_reason(signal_);
    const std::filesystem::path path = folder_for(request_.run);
    if (!ResultFolder::leave_summary(path, summary_json(overview_, outcome, usage),
                                     request_.resume))
      outcome.message += fmt::format(" The results in {} are as they were.", path.string());
    return outcome.message;
  }
  outcome.message = fmt::format(
      "Interrupted within an increment, after row {} of the history. {} {}", outcome.increments,
      stop_reason(signal_),
      saved_rows_ ? fmt::format("Go on from the checkpoint of row {} with --resume.", *saved_rows_)
                  : "There is no checkpoint yet.");
  folder_->write(summary_name, summary_json(overview_, outcome, usage));
  return outcome.message;
}

void Watchdog::end_run() {
  const auto paused = folder_ != nullptr ? folder_->pause() : pause();
  const std::string message = write_summary();
  std::cout << (output_is_terminal() ? erase_line : "") << std::flush;
  std::cerr << message + '\n';
  lock_.release();
  exit_now();
}

}  // namespace stickslip

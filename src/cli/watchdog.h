#pragma once

#include <mutex>
#include <optional>

#include "stickslip/cli/commands.h"
#include "stickslip/output/folder.h"
#include "stickslip/output/folder_lock.h"
#include "stickslip/output/summary.h"
#include "ticker.h"

namespace stickslip {

/// Ends a run that is to stop but does not come to the end of an increment, where it would stop by
/// itself. Gmsh, MUMPS and MPI cannot be called back from their work, so a thread writes the
/// summary and ends the process. Each rank has one, and no call communicates.
class Watchdog : public Observer {
 public:
  Watchdog(const Comm& comm, const RunRequest& request, const Stopwatch& watch, FolderLock& lock);

  /// While this lasts the run is not ended, so that its folder can change hands.
  std::unique_lock<std::recursive_mutex> pause() { return std::unique_lock(guard_); }
  /// The set-up is over. `earlier` is what the parts before a resumption cost.
  void attach(ResultFolder& folder, const Overview& overview, const Usage& earlier);
  /// The folder has a checkpoint with this outcome. It `is_new` if this process wrote it.
  void note_checkpoint(const Outcome& so_far, bool is_new);
  void increment(const HistoryRow& row, const Progress& progress, Snapshot& state) override;
  /// The run is ending by itself.
  void stand_down();

 private:
  void tick_on_root();
  void tick_elsewhere();
  /// Returns its message.
  std::string write_summary();
  [[noreturn]] void end_run();

  int ranks_;
  const RunRequest& request_;
  const Stopwatch& watch_;
  FolderLock& lock_;

  std::recursive_mutex guard_;
  bool is_on_duty_ = true;
  ResultFolder* folder_ = nullptr;
  Overview overview_;
  Usage earlier_;
  Outcome outcome_;
  std::optional<int> saved_rows_;
  bool has_saved_ = false;
  int signal_ = 0;
  std::optional<Stopwatch> since_asked_;
  bool has_summary_ = false;
  Ticker ticker_;
};

}  // namespace stickslip

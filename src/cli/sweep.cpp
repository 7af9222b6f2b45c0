#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "heartbeat.h"
#include "run.h"
#include "stickslip/core/span.h"
#include "stickslip/sweep/sweep_report.h"

namespace stickslip {
namespace {

constexpr int most_warnings = 5;

void warn_of_undecided(const SweepResult& result) {
  int warnings = 0;
  for (int m = 0; m < count(result.members) && warnings < most_warnings; ++m) {
    const Member& member = result.members[m];
    if (member.is_decided()) continue;
    ++warnings;
    std::cerr << fmt::format("Warning: no answer for {}: {}\n",
                             fmt::join(result.plan.assignments(result.plan.members[m]), ", "),
                             member.message);
  }
}

}  // namespace

ExitCode sweep_command(const Comm& comm, const SweepRequest& request) {
  const RunOptions& run = request.run;
  const InputFile file{run.file, read_text_file(comm, run.file, "case or hold file"),
                       run.overrides};
  const Stopwatch watch;
  Heartbeat heartbeat(comm.root());
  double last_line = 0;
  const SweepProgress progress = [&](int done, int share) {
    const double now = watch.seconds();
    if (!comm.root() || now < 1.1 * last_line + 2) return;
    last_line = now;
    heartbeat.restart();
    std::cout << fmt::format("{} of {} members{} after {:.0f} s", done, share,
                             comm.size() > 1 ? " of the first rank" : "", now)
              << std::endl;
  };
  const SweepResult result = run_sweep(comm, file, request.options, folder_for(run), progress);
  if (comm.root()) {
    warn_of_undecided(result);
    std::cout << fmt::format(
        "{}\n{}Results are in {}: sweep.csv, sweep.json, with plots in sweep.html\n",
        sweep_text(result), result.notes, folder_for(run).string());
  }
  return ExitCode::done;
}

}  // namespace stickslip

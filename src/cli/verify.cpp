#include <iostream>
#include <set>

#include "run.h"
#include "stickslip/cli/commands.h"

namespace stickslip {

ExitCode verify_command(const Comm& comm, const VerifyRequest& request) {
  VerifyOptions options = request.options;
  Stopwatch watch;
  std::set<std::filesystem::path> used;
  if (!request.folder.empty()) {
    options.solve = [&](Simulation& simulation, Observer& recorder) {
      const std::filesystem::path& file = simulation.input().file;
      const auto folder = request.folder / file.parent_path().filename() / (file.stem() += ".out");
      // Of a case that runs several times the last results stay, and the others displace none.
      const bool overwrite = !used.insert(folder).second || request.overwrite;
      Outcome outcome = solve_into(comm, simulation, folder, watch, recorder, overwrite);
      watch = Stopwatch();
      return outcome;
    };
  }
  return run_verification(comm, options, std::cout) ? ExitCode::done : ExitCode::check_failed;
}

}  // namespace stickslip

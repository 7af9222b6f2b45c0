#pragma once

#include <filesystem>

#include "stickslip/cli/commands.h"
#include "stickslip/input/input_file.h"
#include "stickslip/solve/simulation.h"

namespace stickslip {

/// With advice for someone who names a hold file.
Case case_in(const Comm& comm, const InputFile& file);
/// The same from its path.
Case read_case_only(const Comm& comm, const std::filesystem::path& file,
                    const std::vector<std::string>& overrides);

/// The folder that is asked for, else the file's path with .out for .toml or .inp.
std::filesystem::path folder_for(const RunOptions& options);

/// Runs a simulation with progress on the console and results in the folder `path`. The summary
/// takes its wall time from `watch`. It keeps no checkpoints.
Outcome solve_into(const Comm& comm, Simulation& simulation, const std::filesystem::path& path,
                   const Stopwatch& watch, Observer& follower, bool overwrite);

}  // namespace stickslip

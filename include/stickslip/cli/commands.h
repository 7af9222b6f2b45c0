#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "stickslip/core/comm.h"
#include "stickslip/sweep/options.h"
#include "stickslip/verify/verify.h"

namespace stickslip {

enum class ExitCode {
  done = 0,
  check_failed = 1,
  bad_input = 2,
  no_equilibrium = 3,
  not_converged = 4,
  interrupted = 5,
  system_failed = 6,
};

struct RunOptions {
  std::filesystem::path file;
  std::filesystem::path folder;  ///< empty: beside the case file
  std::vector<std::string> overrides;
};

struct RunRequest {
  RunOptions run;
  bool resume = false;
  std::optional<double> walltime;  ///< in seconds, like the next
  std::optional<double> checkpoint_interval;
  bool overwrite = false;
};

struct CheckOptions {
  std::filesystem::path file;  ///< a case if it ends in .toml, else a mesh
  std::vector<std::string> overrides;
  bool json = false;
};

struct PartitionOptions {
  std::filesystem::path file;
  int ranks = 0;
  std::vector<std::string> overrides;
};

struct InitOptions {
  std::filesystem::path mesh;
  std::filesystem::path file;  ///< the case; empty: beside the mesh
  bool force = false;
};

struct ImportOptions {
  std::filesystem::path deck;
  std::filesystem::path file;  ///< the case; empty: beside the deck
  bool force = false;
};

struct HoldOptions {
  std::filesystem::path file;  ///< a hold file or a case
  std::vector<std::string> overrides;
  bool json = false;
};

struct SweepRequest {
  RunOptions run;
  SweepOptions options;
};

struct VerifyRequest {
  VerifyOptions options;
  std::filesystem::path folder;  ///< empty: no results are kept
  bool overwrite = false;
};

// The commands are collective, and the root alone prints.
ExitCode run_command(const Comm& comm, const RunRequest& request);
ExitCode check_command(const Comm& comm, const CheckOptions& options);
ExitCode partition_command(const Comm& comm, const PartitionOptions& options);
ExitCode init_command(const Comm& comm, const InitOptions& options);
ExitCode import_command(const Comm& comm, const ImportOptions& options);
ExitCode hold_command(const Comm& comm, const HoldOptions& options);
ExitCode sweep_command(const Comm& comm, const SweepRequest& request);
ExitCode verify_command(const Comm& comm, const VerifyRequest& request);

}  // namespace stickslip

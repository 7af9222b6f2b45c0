#pragma once

#include <functional>

#include "stickslip/input/input_file.h"
#include "stickslip/sweep/member.h"
#include "stickslip/sweep/plan.h"

namespace stickslip {

/// The clamp force that a group needs.
struct Clamp {
  Vector values;  ///< of the variations: friction at its lower bound, and the rest at their medians
  std::optional<double> force{};  ///< with the safety factor; empty if none holds
};

struct SweepResult {
  Plan plan;
  SweepOptions options;
  bool of_case = false;
  std::vector<Member> members{};  ///< in the plan's order
  int resumed = 0;                ///< how many came from an earlier sweep
  std::vector<Clamp> clamps{};    ///< one for each group, or none
  double safety_factor = 1;       ///< of those, with the hold file's own
  std::string notes{};            ///< on the root: what became of earlier results
};

/// Hears how many members this rank has finished, and of how many.
using SweepProgress = std::function<void(int, int)>;

/// Checks the values of all members, and then deals them out, each to one rank. All ranks get the
/// whole result. Unless `folder` is empty, each member goes into a journal there as it ends, and
/// the results follow. Collective.
SweepResult run_sweep(const Comm& comm, const InputFile& file, const SweepOptions& options,
                      const std::filesystem::path& folder = {}, const SweepProgress& progress = {});

}  // namespace stickslip

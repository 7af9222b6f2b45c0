#pragma once

#include <string>

#include "stickslip/solve/results.h"

namespace stickslip {

constexpr const char* summary_name = "summary.json";

/// What a run cost.
struct Usage {
  int ranks = 1;
  double wall_seconds = 0;
  double peak_memory_mb = 0;  ///< summed over the ranks
  Timings timings;
  double largest_rank_memory_mb = 0;
};

const char* status_name(Status status);

/// The text of summary.json.
std::string summary_json(const Overview& overview, const Outcome& outcome, const Usage& usage);

/// What is known of a case before it is solved, under the same keys.
std::string overview_json(const Overview& overview);

}  // namespace stickslip

#pragma once

#include "stickslip/sweep/statistics.h"
#include "stickslip/sweep/sweep.h"

namespace stickslip {

/// "converged", "no_equilibrium", "not_converged" or "failed".
const char* status_name(const Member& member);

/// What some consecutive members come to.
struct Tally {
  Tally(const SweepResult& result, int first, int size);

  int members;
  int slipped = 0;
  int undecided = 0;  ///< those that failed or did not converge
  /// The varied values, then the results of the members that were decided.
  std::vector<std::pair<std::string, Vector>> columns;
};

/// Of a group's members. Nothing if they are not random, or none was decided.
std::optional<Probability> slip_probability(const SweepResult& result, int group);

/// The name of a result's column, which must differ from those of the variations.
std::string column_name(const Plan& plan, const std::string& result);

std::string sweep_csv(const SweepResult& result);
std::string sweep_json(const SweepResult& result);
std::string sweep_html(const SweepResult& result, const std::string& title);
std::string sweep_text(const SweepResult& result);

}  // namespace stickslip

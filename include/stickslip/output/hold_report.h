#pragma once

#include "stickslip/solve/results.h"
#include "stickslip/statics/hold.h"

namespace stickslip {

/// What `stickslip hold` found, with one entry of each list for every pose or step.
struct HoldAnswer {
  std::string file;
  bool from_case = false;
  std::vector<std::string> names{};  ///< one empty name for a hold file without poses
  std::vector<Parameters> parameters{};
  std::vector<RigidModel> models{};
  std::vector<HoldReport> reports{};
  std::optional<Limit> limit{};
};

/// What a case's answer says of itself.
constexpr const char* hold_caveat =
    "Holding is necessary for a load path to succeed, but not sufficient: the elastic bodies may "
    "never reach these forces. stickslip run decides that.";

std::string hold_text(const HoldAnswer& answer);
std::string hold_json(const HoldAnswer& answer);

}  // namespace stickslip

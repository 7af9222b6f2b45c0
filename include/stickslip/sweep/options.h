#pragma once

#include <optional>
#include <string>
#include <vector>

namespace stickslip {

struct SweepOptions {
  std::vector<std::string> variations;  ///< each is NAME=SPEC
  std::optional<int> samples{};
  long seed = 1;
  double confidence = 0.95;
  std::string clamp{};  ///< the parameter that is the clamp force, if there is one
  std::optional<double> safety_factor{};
  bool resume = false;
  bool overwrite = false;
};

}  // namespace stickslip

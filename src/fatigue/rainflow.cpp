#include "stickslip/fatigue/rainflow.h"

#include <cmath>

#include "stickslip/core/span.h"

namespace stickslip {
namespace {

std::vector<int> turning_points(const Vector& series) {
  std::vector<int> turns;
  for (int i = 0; i < count(series); ++i) {
    if (!turns.empty() && series[i] == series[turns.back()]) continue;
    if (count(turns) > 1 &&
        (series[i] > series[turns.back()]) == (series[turns.back()] > series[turns.end()[-2]]))
      turns.pop_back();
    turns.push_back(i);
  }
  return turns;
}

}  // namespace

std::vector<CountedCycle> rainflow(const Vector& series) {
  std::vector<CountedCycle> cycles;
  std::vector<int> open;
  const auto range = [&](int first) {
    return std::abs(series[open[first + 1]] - series[open[first]]);
  };
  for (const int turn : turning_points(series)) {
    open.push_back(turn);
    for (int first = count(open) - 3; first >= 0 && range(first + 1) >= range(first);
         first = count(open) - 3) {
      cycles.push_back({range(first), first == 0 ? 0.5 : 1, open[first], open[first + 1]});
      open.erase(open.begin() + first, open.begin() + first + (first == 0 ? 1 : 2));
    }
  }
  for (int first = 0; first + 1 < count(open); ++first)
    cycles.push_back({range(first), 0.5, open[first], open[first + 1]});
  return cycles;
}

}  // namespace stickslip

#include <algorithm>
#include <map>

#include "stickslip/core/span.h"
#include "stickslip/output/summary.h"
#include "stickslip/sweep/sweep_report.h"

namespace stickslip {

const char* status_name(const Member& member) {
  return member.status ? status_name(*member.status) : "failed";
}

std::string column_name(const Plan& plan, const std::string& result) {
  const bool taken =
      std::any_of(plan.variations.begin(), plan.variations.end(),
                  [&](const Variation& variation) { return variation.name == result; });
  return taken ? "final." + result : result;
}

Tally::Tally(const SweepResult& result, int first, int size) : members(size) {
  const Plan& plan = result.plan;
  std::map<std::string, int> places;
  const auto add = [&](const std::string& name, double value) {
    const auto [place, fresh] = places.try_emplace(name, count(columns));
    if (fresh) columns.emplace_back(name, Vector());
    columns[place->second].second.push_back(value);
  };
  for (int m = first; m < first + size; ++m) {
    for (int v = 0; v < count(plan.variations); ++v)
      add(plan.variations[v].name, plan.members[m][v]);
    const Member& member = result.members[m];
    if (!member.is_decided()) {
      ++undecided;
      continue;
    }
    slipped += member.status == Status::no_equilibrium ? 1 : 0;
    for (const auto& [name, value] : member.results) add(column_name(plan, name), value);
  }
}

std::optional<Probability> slip_probability(const SweepResult& result, int group) {
  const Plan& plan = result.plan;
  const Tally tally(result, group * plan.samples, plan.samples);
  if (!plan.is_random() || tally.undecided == tally.members) return std::nullopt;
  return probability_of(tally.slipped, tally.undecided, tally.members, plan.observations(),
                        result.options.confidence);
}

}  // namespace stickslip

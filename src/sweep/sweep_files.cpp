#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "stickslip/core/span.h"
#include "stickslip/core/version.h"
#include "stickslip/output/json.h"
#include "stickslip/output/tables.h"
#include "stickslip/sweep/sweep_report.h"

namespace stickslip {
namespace {

Json tally_json(const Tally& tally) {
  Json json = {
      {"members", tally.members}, {"slipped", tally.slipped}, {"undecided", tally.undecided}};
  for (const auto& [name, values] : tally.columns) {
    for (const double level : {0.0, 0.05, 0.25, 0.5, 0.75, 0.95, 1.0})
      json["quantiles"][name][fmt::format("{}", level)] = sample_quantile(values, level);
  }
  return json;
}

Json values_json(const Plan& plan, const Vector& values, bool random) {
  Json json = Json::object();
  for (int v = 0; v < count(values); ++v) {
    if (plan.variations[v].is_random() == random) json[plan.variations[v].name] = values[v];
  }
  return json;
}

Json group_json(const SweepResult& result, int group) {
  const Plan& plan = result.plan;
  Json json = {{"values", values_json(plan, plan.centre(group), false)}};
  if (const auto slip = slip_probability(result, group)) {
    json["slip_probability"] = slip->estimate;
    json["slip_interval"] = {slip->lower, slip->upper};
  }
  if (!result.clamps.empty()) {
    json["clamp_force"] = or_null(result.clamps[group].force);
    json["sized_at"] = values_json(plan, result.clamps[group].values, true);
  }
  if (plan.is_random()) json.update(tally_json(Tally(result, group * plan.samples, plan.samples)));
  return json;
}

}  // namespace

std::string sweep_csv(const SweepResult& result) {
  const Plan& plan = result.plan;
  std::vector<std::string> names{"limit.fraction"};
  std::map<std::string, int> places{{names[0], 0}};
  for (const Member& member : result.members) {
    for (const auto& [name, value] : member.results) {
      if (places.try_emplace(name, count(names)).second) names.push_back(name);
    }
  }
  const auto line = [](const std::vector<std::string>& cells) {
    return fmt::format("{}\n", fmt::join(cells, ","));
  };

  std::vector<std::string> cells;
  cells.reserve(plan.variations.size() + names.size() + 2);
  for (const Variation& variation : plan.variations) cells.push_back(csv_text(variation.name));
  names.insert(names.begin() + 1, result.of_case ? "step" : "pose");
  names.insert(names.begin(), "status");
  for (const std::string& name : names) cells.push_back(csv_text(column_name(plan, name)));
  std::string text = line(cells);

  const int first = count(plan.variations);
  for (int m = 0; m < count(result.members); ++m) {
    const Member& member = result.members[m];
    std::fill(cells.begin(), cells.end(), "");
    for (int v = 0; v < first; ++v) cells[v] = fmt::format("{}", plan.members[m][v]);
    cells[first] = status_name(member);
    cells[first + 2] = csv_text(member.step);
    for (const auto& [name, value] : member.results) {
      const int place = places.at(name);
      cells[first + (place == 0 ? 1 : place + 2)] = fmt::format("{}", value + 0.0);
    }
    text += line(cells);
  }
  return text;
}

std::string sweep_json(const SweepResult& result) {
  const SweepOptions& options = result.options;
  Json json = {{"format", 1},
               {"version", version()},
               {"vary", options.variations},
               {"samples", result.plan.samples},
               {"seed", options.seed},
               {"confidence", options.confidence},
               {"resumed", result.resumed}};
  if (!result.clamps.empty()) {
    json["clamp"] = options.clamp.empty() ? "manipulator_force" : options.clamp;
    json["safety_factor"] = result.safety_factor;
  }
  json.update(tally_json(Tally(result, 0, count(result.members))));
  json["groups"] = json["messages"] = Json::array();
  for (int group = 0; group < result.plan.groups(); ++group)
    json["groups"].push_back(group_json(result, group));
  for (int m = 0; m < count(result.members); ++m) {
    const Member& member = result.members[m];
    if (!member.message.empty())
      json["messages"].push_back(
          {{"row", m + 1}, {"status", status_name(member)}, {"message", member.message}});
  }
  return json_text(json);
}

}  // namespace stickslip

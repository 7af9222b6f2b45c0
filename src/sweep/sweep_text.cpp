#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "stickslip/core/span.h"
#include "stickslip/output/columns.h"
#include "stickslip/sweep/sweep_report.h"

namespace stickslip {
namespace {

/// More groups than this are left to sweep.json.
constexpr int most_groups = 40;

std::string figure(double value) {
  return fmt::format("{:.5g}", value + 0.0);
}

std::string percent(double share) {
  return fmt::format("{:.3g} %", 100 * share);
}

bool is_headline(const std::string& column) {
  const std::set<std::string> keys{
      "fraction",     "margin",      "min_friction_scale", "manipulator_force", "max_slip",
      "max_pressure", "dissipation", "max_wear",           "von_mises",         "value",
      "cycles"};
  return keys.count(column.substr(column.rfind('.') + 1)) > 0;
}

std::string quantile_table(const Tally& tally, int variations) {
  TextRows rows{{"quantile", "least", "5 %", "median", "95 %", "greatest"}};
  for (int c = 0; c < count(tally.columns); ++c) {
    const auto& [name, values] = tally.columns[c];
    if (c >= variations && !is_headline(name)) continue;
    auto& row = rows.emplace_back(1, name);
    for (const double level : {0.0, 0.05, 0.5, 0.95, 1.0})
      row.push_back(figure(sample_quantile(values, level)));
  }
  return in_columns(rows);
}

std::string group_table(const SweepResult& result) {
  const Plan& plan = result.plan;
  TextRows rows(1 + std::min(plan.groups(), most_groups));
  const auto add_column = [&](const std::string& heading,
                              const std::function<std::string(int)>& cell) {
    rows[0].push_back(heading);
    for (int row = 1; row < count(rows); ++row) rows[row].push_back(cell(row - 1));
  };
  for (int v = 0; v < count(plan.variations); ++v) {
    if (!plan.variations[v].is_random())
      add_column(plan.variations[v].name, [&](int group) { return figure(plan.centre(group)[v]); });
  }
  if (plan.is_random()) {
    add_column(
        fmt::format("probability of slip ({:g} % interval)", 100 * result.options.confidence),
        [&](int group) {
          const auto slip = slip_probability(result, group);
          return slip ? fmt::format("{} ({} to {})", percent(slip->estimate), percent(slip->lower),
                                    percent(slip->upper))
                      : "-";
        });
  } else {
    add_column("status", [&](int group) { return status_name(result.members[group]); });
  }
  if (!result.clamps.empty()) {
    add_column("clamp force", [&](int group) {
      const std::optional<double>& force = result.clamps[group].force;
      return force ? figure(*force) : "none holds";
    });
  }
  return in_columns(rows) + (plan.groups() > most_groups
                                 ? fmt::format("and {} more\n", plan.groups() - most_groups)
                                 : "");
}

std::string sizing_note(const SweepResult& result) {
  const Plan& plan = result.plan;
  const std::string& clamp = result.options.clamp;
  std::string text = fmt::format("The clamp force is {}, with a safety factor of {:g}",
                                 clamp.empty() ? "the summed normal force of the manipulators"
                                               : "the parameter \"" + clamp + '"',
                                 result.safety_factor);
  for (int v = 0; v < count(plan.variations); ++v) {
    if (!plan.variations[v].is_random() || plan.variations[v].name == clamp) continue;
    const double value = result.clamps[0].values[v];
    text += fmt::format(",\nfor {} = {}, {}", plan.variations[v].name, figure(value),
                        value == plan.centre(0)[v]
                            ? "its median"
                            : fmt::format("the bound of friction at {:g} % confidence",
                                          100 * result.options.confidence));
  }
  return text + ".\n";
}

}  // namespace

std::string sweep_text(const SweepResult& result) {
  const Tally all(result, 0, count(result.members));
  std::string text = fmt::format("Members: {}, of which {} held and {} slipped", all.members,
                                 all.members - all.slipped - all.undecided, all.slipped);
  if (all.undecided > 0) text += fmt::format("; {} failed or did not converge", all.undecided);
  if (result.resumed > 0)
    text += fmt::format("; {} resumed from the earlier sweep", result.resumed);
  text += fmt::format(".\n\n{}\n{}", quantile_table(all, count(result.plan.variations)),
                      group_table(result));
  return result.clamps.empty() ? text : text + '\n' + sizing_note(result);
}

}  // namespace stickslip

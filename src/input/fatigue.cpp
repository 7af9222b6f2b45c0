#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "readers.h"
#include "stickslip/core/dense.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

using Criterion = FatigueLaw::Criterion;

std::vector<int> read_steps(const Entry& list, const Case& input) {
  std::vector<std::string> names;
  names.reserve(input.steps.size());
  for (const StepInput& step : input.steps) names.push_back(step.name);
  std::vector<int> steps;
  for (const Entry& entry : list.items()) {
    const auto found = std::find(names.begin(), names.end(), entry.text());
    if (found == names.end())
      entry.fail(fmt::format("names \"{}\", which is not a step or is a repeat.{}", entry.text(),
                             did_you_mean(entry.text(), names)));
    steps.push_back(static_cast<int>(found - names.begin()));
  }
  return steps;
}

/// Both invariant criteria reach the limit in shear at that in tension.
double sensitivity_by_limits(const Table& table, Criterion criterion) {
  table.refuse("k", "and the endurance limits are both given. Remove one of them.");
  const double ratio = table["shear_limit"].number() / table["tension_limit"].number();
  const double least = criterion == Criterion::crossland ? 1 / std::sqrt(3.0) : 0.5;
  if (ratio > 1)
    table["shear_limit"].fail(
        "is above \"tension_limit\". Check whether the two are swapped, or give \"k\".");
  if (ratio < least)
    table["shear_limit"].fail(
        fmt::format("is {:.3g} of \"tension_limit\". Below {:.3g} this criterion would have "
                    "tension lengthen the life. Check both limits, or take another criterion.",
                    ratio, least));
  return 3 * (ratio - least);
}

void read_constants(const Table& table, FatigueInput& fatigue) {
  FatigueLaw& law = fatigue.law;
  const std::string unused =
      fmt::format("does not apply to \"{}\". Remove it.", table["criterion"].text());
  if (law.criterion != Criterion::fatemi_socie) table.refuse("yield", unused);
  for (const char* key : {"tension_limit", "shear_limit"}) {
    if (law.has_plane()) table.refuse(key, unused);
  }
  if (law.criterion == Criterion::swt) {
    table.refuse("k", unused);
  } else if (law.has_plane() ||
             (table.has("k") && !table.has("tension_limit") && !table.has("shear_limit"))) {
    law.sensitivity = table["k"].number() / (law.needs_strain() ? table["yield"].number() : 1);
  } else {
    law.sensitivity = sensitivity_by_limits(table, law.criterion);
    fatigue.shear_limit = table["shear_limit"].number();
  }
}

std::vector<std::array<double, 2>> read_curve(const Entry& entry) {
  std::vector<std::array<double, 2>> curve;
  for (const Entry& row : entry.items()) {
    const std::vector<Entry> pair = row.items();
    if (pair.size() != 2) row.fail("must list pairs, as in [[400, 1e4], [250, 1e7]].");
    curve.push_back({pair[0].number(), pair[1].number()});
  }
  if (curve.size() < 2) entry.fail("needs at least two pairs of a value and its cycles.");
  std::sort(curve.begin(), curve.end(), [](const auto& a, const auto& b) { return a[1] < b[1]; });
  for (int i = 1; i < count(curve); ++i) {
    const bool ends_level = i > 1 && i + 1 == count(curve) && curve[i][0] == curve[i - 1][0];
    if (curve[i][1] == curve[i - 1][1] || (curve[i][0] >= curve[i - 1][0] && !ends_level))
      entry.fail(
          fmt::format("does not fall from {:g} to {:g} cycles. Each pair is [value, cycles], and "
                      "only the last of three or more may be level.",
                      curve[i - 1][1], curve[i][1]));
  }
  return curve;
}

void read_life(const Table& table, FatigueLaw& law) {
  if (table.has("curve")) {
    table.refuse("strain_life", "and \"curve\" are both given. Remove one of them.");
    law.curve = read_curve(table["curve"]);
  }
  if (!law.needs_strain())
    table.refuse("strain_life", "applies only to \"swt\" and \"fatemi_socie\". Give a \"curve\".");
  if (!table.has("strain_life")) return;
  const Table constants = table.inner("strain_life");
  law.strain_life = {constants["strength"].number(), constants["strength_exponent"].number(),
                     constants["ductility"].number(), constants["ductility_exponent"].number()};
}

/// The loads and motions that are one number, at a fraction of a pass that starts at `time`.
std::map<int, double> values_in(const std::vector<Control>& controls, const StepInput& step,
                                double time, double fraction) {
  std::map<int, double> values;
  for (int c = 0; c < count(controls); ++c) {
    const auto& [mode, field] = controls[c];
    if ((mode == Control::Mode::value || mode == Control::Mode::motion) && !field.uses_position())
      values[c] = field({}, {time + fraction * step.duration, fraction * step.duration});
  }
  return values;
}

// What this cannot tell, the run finds in the stresses.
void require_closed(const Entry& entry, const FatigueInput& fatigue, const Case& input) {
  std::vector<Control> controls = input.controls;
  std::map<int, double> start;
  std::vector<Control> at_start = controls;
  std::map<int, double> end;
  Vector scales(controls.size());
  double time = 0;
  for (int pass = 0; pass < fatigue.last_start + count(fatigue.steps); ++pass) {
    const StepInput& step = input.steps[input.passes[pass].step];
    for (const auto& [control, change] : step.changes) controls[control] = change;
    if (pass + 1 >= fatigue.last_start) {
      for (const double fraction : {0.38, 1.0}) {
        end = values_in(controls, step, time, fraction);
        for (const auto& [control, value] : end)
          scales[control] = std::max(scales[control], std::abs(value));
      }
    }
    if (pass + 1 == fatigue.last_start) std::tie(start, at_start) = std::pair(end, controls);
    time += step.duration;
  }
  for (const ContactInput& contact : input.contacts) {
    for (const int control : {contact.friction, contact.cohesion, contact.gap}) end.erase(control);
    for (const std::vector<int>& law : contact.laws) {
      for (const int control : law) end.erase(control);
    }
  }
  for (const auto& [control, value] : end) {
    const bool is_known =
        fatigue.last_start == 0 ||
        (start.count(control) > 0 && at_start[control].mode == controls[control].mode);
    if (!is_known || std::abs(value - start[control]) <= 1e-6 * scales[control]) continue;
    const Origin& origin = controls[control].value.origin();
    entry.fail(fmt::format(
        "are no closed cycle: a value of {} (line {}) is {:g} before them and {:g} after. List all "
        "the steps of the cycle, and repeat them once if the first run starts elsewhere.",
        origin.subject, origin.line, start[control], value));
  }
}

}  // namespace

void read_fatigue(const Table& table, Case& input) {
  FatigueInput& fatigue = input.fatigues.emplace_back();
  fatigue.name = table["name"].text();
  fatigue.origin = table.origin();
  fatigue.on = table.selection("on");
  fatigue.law.criterion = static_cast<Criterion>(table["criterion"].choice());
  read_constants(table, fatigue);
  read_life(table, fatigue.law);
  if (table.has("distance")) fatigue.distance = table["distance"].number();

  fatigue.steps = read_steps(table["steps"], input);
  int& start = fatigue.last_start = count(input.passes) - 1;
  while (start >= 0 && !input.runs_from(start, fatigue.steps)) --start;
  if (start < 0)
    table["steps"].fail(
        "never run one after the other in this order, so they are no closed cycle. List all the "
        "steps of the cycle, in order.");
  require_closed(table["steps"], fatigue, input);
}

}  // namespace stickslip::input

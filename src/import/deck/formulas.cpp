#include "formulas.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "stickslip/mesh/formats/text.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

/// A longer table goes into a file.
constexpr int most_listed_points = 20;

/// Written without a sign that doubles.
void append(std::string& sum, double factor, const std::string& term) {
  if (factor == 0) return;
  sum += sum.empty() ? (factor < 0 ? "-" : "") : (factor < 0 ? " - " : " + ");
  const std::string size = toml_number(std::abs(factor));
  sum += term.empty() ? size : size == "1" ? term : size + " * " + term;
}

std::string since(const std::string& time, double start) {
  std::string text = time;
  append(text, -start, "");
  return start == 0 ? text : '(' + text + ')';
}

std::string smooth_steps(const Amplitude& amplitude, const std::string& time) {
  std::string sum;
  append(sum, amplitude.points[0].second, "");
  for (int i = 1; i < count(amplitude.points); ++i) {
    const auto [start, from] = amplitude.points[i - 1];
    const auto [end, to] = amplitude.points[i];
    const std::string part =
        fmt::format("min(max({} / {}, 0), 1)", since(time, start), toml_number(end - start));
    append(sum, to - from,
           end == start ? fmt::format("({} >= {})", time, toml_number(end))
                        : fmt::format("{0}^3 * (10 - 15 * {0} + 6 * {0}^2)", part));
  }
  return sum;
}

std::string fourier_series(const Amplitude& amplitude, const std::string& time) {
  const auto [start, mean] = amplitude.points[0];
  std::string sum;
  append(sum, mean, "");
  for (int n = 0; n < count(amplitude.harmonics); ++n) {
    const std::string phase =
        toml_number((n + 1) * amplitude.frequency) + " * " + since(time, start);
    append(sum, amplitude.harmonics[n].first, "cos(" + phase + ')');
    append(sum, amplitude.harmonics[n].second, "sin(" + phase + ')');
  }
  return start <= 0 || sum.empty()
             ? sum
             : fmt::format("{} < {} ? {} : {}", time, toml_number(start), toml_number(mean), sum);
}

}  // namespace

std::string Formulas::call_table(const Amplitude& amplitude, const std::string& time) {
  Draft::Table& table = importer_.draft.add("table", "amplitude_" + amplitude.name);
  std::vector<std::pair<double, double>> points = amplitude.points;
  const auto [end, last] = points.back();
  if (end == points.front().first) points.emplace_back(end + 1 + std::abs(end), last);
  std::vector<std::string> rows;
  rows.reserve(points.size());
  for (const auto& [at, value] : points)
    rows.push_back(toml_number(at) + ", " + toml_number(value));
  if (count(rows) > most_listed_points) {
    importer_.draft.attach(table, fmt::format("time, value\n{}\n", fmt::join(rows, "\n")));
  } else {
    for (std::string& row : rows) row = fmt::format("[{}]", row);
    table.fixed.emplace_back("points", toml_list(rows));
  }
  // At a jump a table still has the earlier value.
  const bool leads =
      std::any_of(importer_.steps.begin(), importer_.steps.end(),
                  [&](const Importer::Step& step) { return amplitude.jumps_at_end_of(step); });
  return fmt::format("{}({}{})", table.name, time, leads ? " * (1 + 1e-12)" : "");
}

std::string Formulas::call(const Amplitude& amplitude) {
  std::string& text = calls_[&amplitude];
  if (!text.empty()) return text;
  const std::string time = amplitude.total_time ? "t" : "step_time";
  const std::string sum = !amplitude.harmonics.empty() ? fourier_series(amplitude, time)
                          : amplitude.is_smooth        ? smooth_steps(amplitude, time)
                                                       : "";
  return text = sum.find(time) == std::string::npos ? call_table(amplitude, time) : '(' + sum + ')';
}

std::string Formulas::of_values(const std::vector<int>& nodes, const std::vector<double>& values,
                                const std::string& wish) {
  if (std::count(values.begin(), values.end(), values[0]) == count(values))
    return toml_number(values[0]);
  std::string& text = fields_[{nodes, values}];
  if (!text.empty()) return text;
  const bool is_solid = importer_.dimension() == 3;
  const std::string place = is_solid ? "x, y, z" : "x, y";
  std::string csv = place + ", value\n";
  for (int i = 0; i < count(nodes); ++i) {
    const Vec3& at = importer_.groups.position(nodes[i]);
    for (int d = 0; d < importer_.dimension(); ++d) csv += fmt::format("{}, ", at[d]);
    csv += toml_number(values[i]) + '\n';
  }
  Draft::Table& table = importer_.draft.add("table", "nodal_" + wish);
  importer_.draft.attach(table, std::move(csv));
  return text = fmt::format("{}({})", table.name, place);
}

std::string Formulas::in_step(const NodalSeries& field, int step, bool spelt_out) {
  const Importer::Step& about = importer_.steps[step];
  const auto column = [&](const auto& value_of) {
    std::vector<double> values;
    values.reserve(field.series.size());
    for (const Series* series : field.series) values.push_back(value_of((*series)[step]));
    return of_values(field.nodes, values, field.wish);
  };
  bool changes = false;
  bool is_steady = false;
  std::set<const Amplitude*, ByLine> amplitudes;
  for (const Series* series : field.series) {
    const Course& course = (*series)[step];
    changes = changes || course.from != course.to;
    is_steady = is_steady || course.is_steady;
    for (const auto& [amplitude, factor] : course.scaled) amplitudes.insert(amplitude);
  }
  std::string text = column([](const Course& course) { return course.to; });
  if (amplitudes.empty() && !(changes && (spelt_out || (is_steady && !about.ramps_motions))))
    return text;
  if (changes && (about.ramps_loads || is_steady)) {
    // In this form it cannot pass zero by rounding, which a root would not bear.
    const std::string part = fmt::format("min(step_time / {}, 1)", toml_number(about.duration));
    const std::string from = column([](const Course& course) { return course.from; });
    text = fmt::format("{} * {}", text, part);
    if (from != "0") text += fmt::format(" + {} * (1 - {})", from, part);
  } else if (amplitudes.empty()) {
    text += " + 0 * t";  // a value that mentions time is not ramped
  } else if (text == "0") {
    text.clear();
  }
  for (const Amplitude* amplitude : amplitudes) {
    const std::string factor = column([&](const Course& course) {
      return course.scaled.count(amplitude) > 0 ? course.scaled.at(amplitude) : 0;
    });
    text += fmt::format("{}{} * {}", text.empty() ? "" : " + ", factor, call(*amplitude));
  }
  return text;
}

std::vector<std::string> Formulas::of_motion(const NodalSeries& field) {
  std::vector<std::string> all;
  for (const Course& course : *field.series.front())
    all.push_back(course.state == Course::State::given  ? in_step(field, count(all), false)
                  : course.state == Course::State::held ? "hold"
                                                        : "free");
  return all;
}

std::vector<std::string> Formulas::of_load(const NodalSeries& field) {
  std::vector<std::string> all;
  all.reserve(importer_.steps.size());
  for (const Importer::Step& step : importer_.steps)
    all.push_back(in_step(field, count(all),
                          step.ramps_loads != step.ramps_motions ||
                              (all.empty() && has_initial_stress_ && step.ramps_loads)));
  return all;
}

std::string toml_value(const std::string& formula) {
  return number_in<double>(formula) ? formula : toml_string(formula);
}

std::vector<std::string> toml_values(std::vector<std::string> formulas) {
  for (std::string& formula : formulas) formula = toml_value(formula);
  return formulas;
}

std::vector<std::string> toml_vectors(const std::vector<std::vector<std::string>>& components) {
  std::vector<std::string> all(components.front().size());
  for (int step = 0; step < count(all); ++step) {
    std::vector<std::string> entries(components.size());
    for (int d = 0; d < count(entries); ++d) entries[d] = toml_value(components[d][step]);
    all[step] = toml_list(entries);
  }
  return all;
}

std::string linear_formula(const Vec3& slopes, double constant, int dimension) {
  const double rounding = 1e-14 * norm(slopes);
  std::string sum;
  for (int d = 0; d < dimension; ++d)
    append(sum, std::abs(slopes[d]) > rounding ? slopes[d] : 0, std::string(1, "xyz"[d]));
  append(sum, constant, "");
  return sum.empty() ? "0" : sum;
}

std::vector<std::vector<int>> apart_in_place(const Importer& importer,
                                             const std::vector<int>& nodes) {
  const double grain = 1e-9 * bounding_box(importer.mesh.raw().points(), nodes).diagonal();
  std::map<std::array<double, 3>, int> taken;
  std::vector<std::vector<int>> sets;
  for (const int node : nodes) {
    std::array<double, 3> place{};
    for (int d = 0; d < 3 && std::isnormal(grain); ++d)
      place[d] = std::round(importer.groups.position(node)[d] / grain + 0.123);
    const int set = taken[place]++;
    if (set == count(sets)) sets.emplace_back();
    sets[set].push_back(node);
  }
  return sets;
}

}  // namespace stickslip

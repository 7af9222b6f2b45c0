#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "stickslip/output/chart.h"
#include "stickslip/output/page.h"
#include "stickslip/sweep/sweep_report.h"

namespace stickslip {
namespace {

/// Members that differ in one value alone are joined, if that gives no more lines than this.
constexpr int most_lines = 8;
/// Of a greater sweep, so many members are drawn, evenly spread.
constexpr int most_dots = 1000;
constexpr int most_charts = 300;

struct Series {
  std::string label;
  std::vector<int> members;  ///< by rising value
};

/// One without a label if there would be too many.
std::vector<Series> series_along(const Plan& plan, int variation, std::vector<int> members) {
  std::stable_sort(members.begin(), members.end(), [&](int a, int b) {
    return plan.members[a][variation] < plan.members[b][variation];
  });
  std::vector<Series> lines;
  for (const int member : members) {
    std::string label;
    for (int v = 0; v < count(plan.variations); ++v) {
      if (v != variation)
        label += fmt::format("{}{} = {:g}", label.empty() ? "" : ", ", plan.variations[v].name,
                             plan.members[member][v]);
    }
    const auto found = std::find_if(lines.begin(), lines.end(),
                                    [&](const Series& line) { return line.label == label; });
    (found == lines.end() ? lines.emplace_back(Series{label, {}}) : *found)
        .members.push_back(member);
    if (count(lines) > most_lines) return {{"", members}};
  }
  return lines;
}

bool varies(const Vector& values, double scale) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const double value : values) {
    low = std::fmin(low, value);
    high = std::fmax(high, value);
  }
  return high - low > 1e-7 * scale;
}

/// Columns that differ only in a direction share a scale, against which the rest is rounding.
std::string family_of(const std::string& name) {
  return name.substr(0, name.find_last_not_of("xyz") + 1);
}

}  // namespace

std::string sweep_html(const SweepResult& result, const std::string& title) {
  const Plan& plan = result.plan;
  std::vector<int> shown;
  std::map<std::string, Vector> columns;
  std::map<std::string, double> scales;
  const int size = std::min(count(result.members), most_dots);
  std::map<int, int> places;
  for (int k = 0; k < size; ++k) {
    const int member = static_cast<int>(std::int64_t{k} * count(result.members) / size);
    if (!result.members[member].is_decided()) continue;
    shown.push_back(member);
    places[member] = k;
    for (const auto& [name, value] : result.members[member].results) {
      columns.try_emplace(name, size, NAN).first->second[k] = value;
      scales[family_of(name)] = std::max(scales[family_of(name)], std::abs(value));
    }
  }

  std::map<std::string, std::string> by_table;
  int charts = 0;
  for (int v = 0; v < count(plan.variations); ++v) {
    const std::vector<Series> lines = series_along(plan, v, shown);
    for (const auto& [name, values] : columns) {
      if (!varies(values, scales[family_of(name)]) || ++charts > most_charts) continue;
      Chart chart{column_name(plan, name), {plan.variations[v].name, {}}, {}, true};
      for (const auto& [label, members] : lines) {
        Chart::Line& line = chart.lines.emplace_back(Chart::Line{label, {}});
        if (label.empty() && count(plan.variations) > 1) line.style = Chart::Style::dots;
        for (const int member : members) {
          line.across.push_back(plan.members[member][v]);
          line.values.push_back(values[places[member]]);
        }
      }
      const std::size_t dot = name.find('.');
      by_table[dot == std::string::npos ? "Run" : name.substr(0, dot)] += chart_html(chart);
    }
  }
  std::string html =
      page_head(title) +
      "<p>Each result that varies, against each varied value. sweep.csv has them all.</p>\n";
  for (const auto& [table, figures] : by_table)
    html += section_html(table, figures, table != "Run" && table != "energy");
  return html + "</html>\n";
}

}  // namespace stickslip

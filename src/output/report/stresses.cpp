#include <fmt/format.h>

#include "sections.h"
#include "stickslip/mesh/geometry.h"
#include "stickslip/output/tables.h"

namespace stickslip::report {
namespace {

/// A peak with a greater estimate of its error is not to be trusted.
constexpr double doubtful_error = 0.1;
constexpr int most_path_steps = 2;

std::string number(double value) {
  return fmt::format("{:.4g}", value + 0.0);
}

std::string place_text(const Vec3& at, int dimension, double rounding) {
  std::string text;
  for (int d = 0; d < dimension; ++d)
    text += (d == 0 ? "(" : ", ") + number(std::abs(at[d]) > rounding ? at[d] : 0);
  return text + ')';
}

}  // namespace

TextRows material_table(const Case& input) {
  TextRows rows{{"material", "on", "Young's modulus", "Poisson's ratio"}};
  for (const MaterialInput& material : input.materials) {
    rows.push_back({material.name,
                    material.on.groups.empty() ? "all" : quoted_list(material.on.groups),
                    material.orthotropy ? "orthotropic" : number(material.young),
                    material.orthotropy ? "" : number(material.poisson)});
  }
  return rows;
}

TextRows peak_table(const Case& input, const Outcome& outcome) {
  TextRows rows{{"body", "stress", "peak", "at", "step", "error"}};
  for (const BodyPeaks& body : outcome.peaks) {
    for (const auto& [name, peak] :
         {std::pair("von Mises", &body.von_mises), {"principal", &body.principal_stress}}) {
      const double scale = std::max(std::abs(peak->value), 0.1 * body.von_mises.value);
      const double error = scale > 0 ? peak->error / scale : 0;
      rows.push_back(
          {body.body, name, number(peak->value),
           place_text(peak->at, input.dimension(), 1e-9 * norm(peak->at)),
           peak->cycle == 1 ? peak->step : fmt::format("{} ({})", peak->step, peak->cycle),
           fmt::format("{:.0f} %{}", 100 * error, error > doubtful_error ? ": refine" : "")});
    }
  }
  return rows;
}

TextRows fatigue_table(const Case& input, const Outcome& outcome) {
  TextRows rows{{"fatigue", "value", "life in cycles", "at", "plane", "safety factor"}};
  for (const auto& [name, value, cycles, at, plane, safety_factor] : outcome.fatigue) {
    rows.push_back({name, number(value), std::isfinite(cycles) ? fmt::format("{:.3g}", cycles) : "",
                    place_text(at, input.dimension(), 1e-9 * norm(at)),
                    norm(plane) > 0 ? place_text(plane, 3, 2e-3) : "",
                    safety_factor ? fmt::format("{:.3g}", *safety_factor) : ""});
  }
  return rows;
}

std::string path_charts(const Case& input, const History& history,
                        const std::filesystem::path& folder) {
  std::string html;
  for (const PathInput& path : input.paths) {
    int shown = 0;
    for (auto leg = history.legs.rbegin(); leg != history.legs.rend() && shown < most_path_steps;
         ++leg) {
      const Pass& pass = input.passes[leg->pass];
      const std::string stem =
          table_stem(path.name, pass_label(input.steps[pass.step].name, pass.cycle));
      std::map<std::string, Vector> columns = read_columns(folder / "paths" / (stem + ".csv"));
      if (columns.empty()) continue;
      Chart chart{fmt::format("Stress along {} after {}", path.name, leg->label),
                  {"distance", columns["distance"]},
                  {},
                  true};
      int colour = 0;
      for (const char* key : {"sxx", "syy", "szz", "sxy", "syz", "sxz"}) {
        if (largest(columns[key]) > 0)
          chart.lines.push_back({key, columns[key], {}, Chart::Style::solid, colour});
        ++colour;
      }
      html += chart_html(chart);
      ++shown;
    }
  }
  return html;
}

}  // namespace stickslip::report

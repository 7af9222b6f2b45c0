#include "stickslip/output/report_page.h"

#include <fmt/format.h>

#include "stickslip/core/dense.h"

namespace stickslip {
namespace {

/// Each label is the end of a column's name.
Chart chart_of(std::string title, std::string across, const std::vector<std::string>& labels) {
  Chart chart{std::move(title), {std::move(across), {}}, {}};
  for (const std::string& label : labels) chart.lines.push_back({label, {}});
  return chart;
}

void extend(Chart& chart, double across, const std::string& table, const HistoryRow& row) {
  chart.across.values.push_back(across);
  for (Chart::Line& line : chart.lines) line.values.push_back(row[table + '.' + line.label]);
}

Chart without_zeros(Chart chart) {
  const auto is_zero = [](const Chart::Line& line) { return largest(line.values) == 0; };
  chart.lines.erase(std::remove_if(chart.lines.begin(), chart.lines.end(), is_zero),
                    chart.lines.end());
  return chart;
}

}  // namespace

// The abscissa is the row, since time stands still in a snap-back.
ReportPage::ReportPage(const Case& input)
    : title_(input.file.filename()),
      energies_(chart_of(
          "Energy", "row of the history",
          {"external", "elastic", "kinetic", "friction", "fracture", "fluid", "numerical"})) {
  for (const ContactInput& contact : input.contacts) {
    if (!contact.bond) continue;
    bonds_.push_back(
        {contact.name,
         chart_of("Crack in " + contact.name, "row of the history", {"crack_area", "damaged_area"}),
         chart_of("Toughness of " + contact.name, "crack_area",
                  {"apparent_toughness", "intrinsic_toughness"})});
  }
}

void ReportPage::increment(const HistoryRow& row, const Progress& /*progress*/,
                           Snapshot& /*state*/) {
  const int number = count(energies_.across.values) + 1;
  extend(energies_, number, "energy", row);
  for (auto& [name, growth, toughness] : bonds_) {
    extend(growth, number, name, row);
    if (row[name + ".crack_area"] > 0) extend(toughness, row[name + ".crack_area"], name, row);
  }
}

std::string ReportPage::html(const Outcome& outcome, const std::vector<Chart>& more) const {
  std::string body = fmt::format(
      "<p>{}</p>\n<p>Increments: {}. Newton iterations: {}. Cutbacks: {}.</p>\n",
      outcome.status == Status::converged ? "The run converged." : escape_html(outcome.message),
      outcome.increments, outcome.newton_iterations, outcome.cutbacks);
  for (const std::string& warning : outcome.warnings)
    body += fmt::format("<p><b>Warning:</b> {}</p>\n", escape_html(warning));
  body += chart_html(without_zeros(energies_));
  for (const auto& [name, growth, toughness] : bonds_) {
    body += chart_html(growth);
    if (!toughness.across.values.empty()) body += chart_html(toughness);
  }
  for (const Chart& chart : more) body += chart_html(chart);
  return fmt::format(
      "<!DOCTYPE html>\n<html lang='en'><meta charset='utf-8'><title>{0}</title>\n"
      "<style>body{{font-family:sans-serif;max-width:72em;margin:2em auto;padding:0 1em}}"
      "p{{white-space:pre-line}}figure{{display:inline-block;width:33em;max-width:100%;margin:1em}}"
      "span{{margin-right:.6em}}</style>\n<h1>{0}</h1>\n{1}</html>\n",
      escape_html(title_), body);
}

}  // namespace stickslip

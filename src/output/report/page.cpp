#include <fmt/format.h>

#include "sections.h"
#include "stickslip/contact/owners.h"
#include "stickslip/core/version.h"
#include "stickslip/nonlinear/setup.h"
#include "stickslip/output/inventory.h"
#include "stickslip/output/page.h"
#include "stickslip/output/report_page.h"

namespace stickslip {
namespace {

constexpr int open_contacts = 3;

/// The first row is the heading.
std::string table_html(const TextRows& rows) {
  if (rows.size() < 2) return "";
  std::string html = "<table>\n";
  for (int r = 0; r < count(rows); ++r) {
    html += "<tr>";
    for (const std::string& cell : rows[r])
      html += fmt::format("<{0}>{1}</{0}>", r == 0 ? "th" : "td", escape_html(cell));
    html += "</tr>\n";
  }
  return html + "</table>\n";
}

std::string verdict(const Case& input, const Overview& overview, const Outcome& outcome,
                    const Usage& usage) {
  std::string html = outcome.status == Status::converged
                         ? "<p class='good'>The run converged.</p>\n"
                         : "<p class='bad'>" + escape_html(outcome.message) + "</p>\n";
  for (const std::string& warning : outcome.warnings)
    html += "<p class='warning'><b>Warning:</b> " + escape_html(warning) + "</p>\n";
  return html + fmt::format(
                    "<p>{}D, {} nodes, {} cells, {} unknowns. stickslip {} took {:.1f} s and "
                    "{:.0f} MB on {} rank{}. Units are {}.</p>\n",
                    overview.dimension, overview.nodes, overview.cells, overview.unknowns,
                    version(), usage.wall_seconds, usage.peak_memory_mb, usage.ranks,
                    usage.ranks == 1 ? "" : "s",
                    input.units.empty() ? "those of the case" : escape_html(input.units));
}

std::string energy_accounts(const report::History& history) {
  const Chart chart = report::energy_chart(history);
  if (chart.lines.empty()) return "";
  TextRows rows{{"energy at the end", "put in", "stored or lost"}};
  double put_in = 0;
  double spent = 0;
  for (const Chart::Line& line : chart.lines) {
    const bool is_source = line.label == "external" || line.label == "initial";
    const std::string value = fmt::format("{:.6g}", line.values.back());
    rows.push_back({line.label, is_source ? value : "", is_source ? "" : value});
    (is_source ? put_in : spent) += line.values.back();
  }
  rows.push_back({"sum", fmt::format("{:.6g}", put_in), fmt::format("{:.6g}", spent)});
  return chart_html(chart) + table_html(rows);
}

std::string convergence(const Case& input, const report::History& history, const Outcome& outcome) {
  if (history.rows() == 0) return "";
  const Vector& iterations = history["iterations"];
  Chart chart{"Newton iterations, failed tries included",
              {"row of the history", {}},
              {{"", iterations, {}, Chart::Style::dots}}};
  for (int row = 0; row < history.rows(); ++row) chart.across.values.push_back(row + 1);

  TextRows rows{{"step", "computed cycles", "rows", "iterations", "most in a row"}};
  std::vector<int> cycles(input.steps.size());
  std::vector<Vector> by_step(input.steps.size());
  for (const report::History::Leg& leg : history.legs) {
    const int step = input.passes[leg.pass].step;
    ++cycles[step];
    by_step[step].insert(by_step[step].end(), &iterations[leg.first_row],
                         &iterations[leg.last_row] + 1);
  }
  for (int step = 0; step < count(input.steps); ++step) {
    const Vector& own = by_step[step];
    rows.push_back({input.steps[step].name, std::to_string(cycles[step]),
                    std::to_string(own.size()),
                    fmt::format("{:.0f}", dot(own, Vector(own.size(), 1))),
                    fmt::format("{:.0f}", largest(own))});
  }
  return fmt::format(
             "<p>Increments: {}. Cutbacks: {}. Newton iterations: {}. Linear solver: {}.</p>\n",
             outcome.increments, outcome.cutbacks, outcome.newton_iterations,
             escape_html(outcome.linear_solver)) +
         chart_html(chart) + table_html(rows);
}

std::string page_of(const Simulation& simulation, const std::vector<Interface>& interfaces,
                    const std::filesystem::path& folder, const Outcome& outcome, const Usage& usage,
                    const std::vector<Chart>& limit_surfaces, const Pictures& pictures) {
  const Case& input = simulation.input();
  const report::History history(input, folder);
  std::string html = page_head(input.file.string());
  html += verdict(input, simulation.overview(), outcome, usage);
  html += section_html("Model", pictures.model() + table_html(report::material_table(input)));
  html += section_html("Fatigue",
                       pictures.fatigue() + table_html(report::fatigue_table(input, outcome)));
  html +=
      section_html("Stress", pictures.stress() + table_html(report::peak_table(input, outcome)) +
                                 report::path_charts(input, history, folder));
  for (int c = 0; c < count(input.contacts); ++c) {
    html += section_html(
        "Contact " + input.contacts[c].name,
        (c < count(outcome.pore_sides)
             ? report::pore_side_note(input.contacts[c], outcome.pore_sides[c])
             : "") +
            report::fault_charts(input, c, history, outcome) +
            table_html(report::event_rows(input.contacts[c], outcome)) +
            report::traction_figures(setup_of(simulation), c, interfaces[c], history, folder) +
            report::contact_charts(input.contacts[c], history),
        count(input.contacts) <= open_contacts || c == 0);
  }
  html += section_html("Force and displacement", report::loop_charts(input, history));
  html += section_html("Energy", energy_accounts(history));
  html += section_html("Convergence", convergence(input, history, outcome));
  html += section_html("Supports, bolts and probes", report::reading_charts(input, history));
  std::string inventory;
  for (const TextRows& table : inventory_tables(simulation.overview()))
    inventory += table_html(table);
  html += section_html("Groups and loads", inventory);
  std::string limits;
  for (const Chart& chart : limit_surfaces) limits += chart_html(chart);
  return html + section_html("Limit surfaces", limits, count(limit_surfaces) <= open_contacts) +
         "</html>\n";
}

}  // namespace

std::string report_html(const Simulation& simulation, const std::filesystem::path& folder,
                        const Outcome& outcome, const Usage& usage,
                        const std::vector<Chart>& limit_surfaces, const Pictures* pictures) {
  const Setup& setup = setup_of(simulation);
  std::vector<Interface> interfaces;
  interfaces.reserve(setup.interfaces.size());
  for (const Interface& own : setup.interfaces)
    interfaces.push_back(with_all_points(setup.comm, own));
  std::string html;
  setup.comm.on_root([&] {
    html = page_of(simulation, interfaces, folder, outcome, usage, limit_surfaces,
                   pictures != nullptr ? *pictures : Pictures(simulation));
  });
  return html;
}

}  // namespace stickslip

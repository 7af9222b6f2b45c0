#pragma once

#include "saved.h"
#include "stickslip/contact/interface.h"
#include "stickslip/output/chart.h"
#include "stickslip/output/columns.h"

// The parts of report.html. Each returns HTML, and nothing if it has nothing to show.

namespace stickslip {
struct Setup;
}

namespace stickslip::report {

/// Tractions along a contact, and where it sticks and slips, at the ends of steps. The interface
/// has all its points.
std::string traction_figures(const Setup& setup, int contact, const Interface& interface,
                             const History& history, const std::filesystem::path& folder);
/// Its force and areas through the run, and the crack and toughness of its bond.
std::string contact_charts(const ContactInput& contact, const History& history);

/// Force against displacement, for each rigid and each support that moves.
std::string loop_charts(const Case& input, const History& history);
/// Reactions, bolts, probes and flows through the run.
std::string reading_charts(const Case& input, const History& history);
Chart energy_chart(const History& history);

// The first row of each is its heading.
TextRows material_table(const Case& input);
TextRows peak_table(const Case& input, const Outcome& outcome);
TextRows fatigue_table(const Case& input, const Outcome& outcome);
/// The stresses along each path, after the last steps.
std::string path_charts(const Case& input, const History& history,
                        const std::filesystem::path& folder);

}  // namespace stickslip::report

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
/// The slip contours, the slip rate and the magnitudes of a contact with rate-and-state friction.
std::string fault_charts(const Case& input, int contact, const History& history,
                         const Outcome& outcome);
TextRows event_rows(const ContactInput& contact, const Outcome& outcome);
/// Whose pore pressure acted, if those of its sides differed.
std::string pore_side_note(const ContactInput& contact, const PoreSideUse& use);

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

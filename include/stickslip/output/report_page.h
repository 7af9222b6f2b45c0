#pragma once

#include <filesystem>

#include "stickslip/output/chart.h"
#include "stickslip/output/pictures.h"
#include "stickslip/output/summary.h"
#include "stickslip/solve/simulation.h"

namespace stickslip {

/// The text of report.html, a page that needs no other file. It draws on the history and the
/// contact tables in `folder`, so it covers all of a run that was resumed. It is collective, and
/// only the root gets the text.
std::string report_html(const Simulation& simulation, const std::filesystem::path& folder,
                        const Outcome& outcome, const Usage& usage,
                        const std::vector<Chart>& limit_surfaces = {},
                        const Pictures* pictures = nullptr);

}  // namespace stickslip

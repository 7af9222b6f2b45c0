#pragma once

#include <string>

#include "stickslip/solve/results.h"

// CSV text. A number has the fewest digits that read back as the same double.

namespace stickslip {

/// Quoted as in RFC 4180, where that is needed.
std::string csv_text(const std::string& text);

std::string history_header(const HistoryRow& row);
std::string history_line(const HistoryRow& row);

/// `STEP`, or `STEP.CYCLE` after the first cycle.
std::string pass_label(const std::string& step, int cycle);
/// The name of a table's file in contact/, less its extension.
std::string table_stem(const std::string& contact, const std::string& label);

/// A header and a line for each point.
std::string contact_table(const ContactResult& contact);

std::string event_table(const std::vector<Event>& events);
std::string path_table(const PathResult& path);

}  // namespace stickslip

#include "stickslip/output/inventory.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace stickslip {
namespace {

/// Below this part of a force, a component is rounding.
constexpr double noise = 1e-12;

TextRows group_table(const Overview& overview) {
  TextRows rows{{"group", "elements", "size"}};
  for (const auto& [name, dimension, members, measure] : overview.group_sizes) {
    const char* element =
        dimension == overview.dimension ? "cell" : std::array{"node", "line", "face"}.at(dimension);
    const char* quantity = std::array{"", "length", "area", "volume"}.at(dimension);
    rows.push_back({name, fmt::format("{} {}{}", members, element, members == 1 ? "" : "s"),
                    dimension == 0 ? "" : fmt::format("{} {:.6g}", quantity, measure)});
  }
  return rows;
}

TextRows load_table(const Overview& overview) {
  TextRows rows{{"load", "after step", "fx", "fy", "fz"}};
  for (const auto& [name, step, force] : overview.loads) {
    rows.push_back({name, step});
    for (const double part : force.entries)
      rows.back().push_back(fmt::format("{:.6g}", std::abs(part) > noise * norm(force) ? part : 0));
  }
  return rows;
}

TextRows probe_table(const Overview& overview) {
  TextRows rows{{"probe", "reads body"}};
  for (const auto& [name, body] : overview.probes) rows.push_back({name, body});
  return rows;
}

}  // namespace

std::vector<TextRows> inventory_tables(const Overview& overview) {
  std::vector<TextRows> tables;
  for (const auto make : {group_table, load_table, probe_table}) {
    if (TextRows rows = make(overview); rows.size() > 1) tables.push_back(std::move(rows));
  }
  return tables;
}

}  // namespace stickslip

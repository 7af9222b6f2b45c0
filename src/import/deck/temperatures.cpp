#include <algorithm>

#include "conditions.h"
#include "formulas.h"

namespace stickslip {

/// Bodies get tables of their own, since their nodes may lie on each other at different
/// temperatures.
void import_temperatures(Importer& importer, const Conditions& conditions, Formulas& formulas) {
  if (conditions.temperatures.tracks().empty()) return;
  std::vector<int> expanding;
  for (int cell = 0; cell < count(importer.expands); ++cell) {
    if (importer.expands[cell]) expanding.push_back(cell);
  }
  std::map<std::vector<std::string>, std::vector<int>> cells_by_rise;
  for (const std::vector<int>& cells : importer.groups.connected_parts(expanding)) {
    const std::vector<int> nodes = importer.groups.nodes_of_cells(cells);
    std::map<int, Series> rises;
    for (const int node : nodes) {
      for (Course& course : rises[node] = conditions.temperature(importer, node)) {
        course.from -= conditions.initial_temperature(node);
        course.to -= conditions.initial_temperature(node);
      }
    }
    if (std::all_of(rises.begin(), rises.end(),
                    [](const auto& entry) { return is_zero(entry.second); }))
      continue;
    std::map<std::array<double, 3>, const Series*> by_place;
    NodalSeries field{{}, {}, "temperature"};
    for (const auto& [node, rise] : rises) {
      const auto [entry, is_new] =
          by_place.try_emplace(importer.groups.position(node).entries, &rise);
      if (is_new) {
        field.nodes.push_back(node);
        field.series.push_back(&rise);
      } else if (!(*entry->second == rise)) {
        importer.leave_out(*conditions.temperatures.tracks().begin()->second.card,
                           "two temperatures in one place of a body");
      }
    }
    std::vector<int>& all = cells_by_rise[formulas.of_load(field)];
    all.insert(all.end(), cells.begin(), cells.end());
  }
  for (auto& [rise, cells] : cells_by_rise) {
    Draft::Table& table = importer.draft.add("temperature", "");
    std::sort(cells.begin(), cells.end());
    if (cells != expanding)
      table.fixed.emplace_back(
          "on", toml_string(importer.groups.of_cells("", cells, "cells_of_" + table.name)));
    table.changing["value"] = toml_values(rise);
  }
}

}  // namespace stickslip

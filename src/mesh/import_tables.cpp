// Gathers the nodes and faces that have one history into supports and loads.
#include <fmt/format.h>

#include <algorithm>

#include "import_conditions.h"

namespace stickslip {
namespace {

using History = Timeline::History;
using Histories = std::map<int, History>;  ///< by direction

std::vector<std::string> values_of(const History& history, const char* if_none) {
  std::vector<std::string> values;
  for (const std::optional<Amount>& amount : history)
    values.push_back(amount ? amount->toml() : if_none);
  return values;
}

std::vector<std::string> vectors_of(const Histories& histories, int dimension, double copies) {
  std::vector<std::string> vectors(histories.begin()->second.size());
  for (int step = 0; step < count(vectors); ++step) {
    std::vector<std::string> entries(dimension, "0");
    for (const auto& [direction, history] : histories)
      entries[direction] = history[step].value_or(Amount{}).toml(copies);
    vectors[step] = toml_list(entries);
  }
  return vectors;
}

std::map<int, Histories> by_item(const Timeline& timeline) {
  std::map<int, Histories> items;
  for (const auto& [key, track] : timeline.tracks()) items[key.first][key.second] = track.history;
  return items;
}

void define_node_set(Importer& importer, const std::string& name, const std::vector<int>& nodes) {
  importer.sets += fmt::format("*NSET, NSET={}\n", name);
  for (const int node : nodes)
    importer.sets += fmt::format("{}\n", importer.mesh.nodes().word_for(node));
}

/// A set keeps its name in each direction in which no other line has changed a part of it.
void add_supports(Importer& importer, const Conditions& all) {
  const auto& tracks = all.motions.tracks();
  std::map<std::pair<std::string, int>, bool> is_whole;
  std::map<std::string, Histories> of_sets;
  std::map<std::pair<int, History>, std::vector<int>> other_nodes;
  for (const auto& [key, track] : tracks) {
    const auto agrees = [&tracks, direction = key.second, &history = track.history](int node) {
      return tracks.at({node, direction}).history == history;
    };
    if (std::count(track.history.begin(), track.history.end(), std::nullopt) ==
        count(track.history))
      continue;
    const auto [whole, is_new] = is_whole.try_emplace({track.set, key.second});
    if (is_new && !track.set.empty()) {
      const std::vector<int>& nodes = all.node_sets.at(track.set);
      whole->second = std::all_of(nodes.begin(), nodes.end(), agrees);
      if (whole->second) of_sets[track.set][key.second] = track.history;
    }
    if (!whole->second) other_nodes[{key.second, track.history}].push_back(key.first);
  }
  const auto add = [&](const std::string& set, const Histories& histories) {
    Draft::Table& table = importer.draft.add("support", set);
    table.fixed.emplace_back("on", toml_string(set.empty() ? "nodes_of_" + table.name : set));
    for (const auto& [direction, history] : histories)
      table.changing[std::string(1, "xyz"[direction])] = values_of(history, "\"free\"");
    return table.name;
  };
  for (const auto& [set, histories] : of_sets) add(set, histories);
  std::map<std::vector<int>, Histories> of_nodes;
  for (const auto& [key, nodes] : other_nodes) of_nodes[nodes][key.first] = key.second;
  for (const auto& [nodes, histories] : of_nodes)
    define_node_set(importer, "nodes_of_" + add("", histories), nodes);
}

/// Each node is a group, since a force on a set that spans faces would be spread by area.
void add_forces(Importer& importer, const Conditions& all) {
  std::map<Histories, std::vector<std::string>> groups;
  for (const auto& [node, histories] : by_item(all.forces)) {
    std::string name = all.forces.tracks().at({node, histories.begin()->first}).set;
    if (name.empty() || all.node_sets.at(name).size() > 1) {
      name = fmt::format("loaded_node_{}", importer.mesh.raw().node_numbers()[node]);
      define_node_set(importer, name, {node});
    }
    groups[histories].push_back(name);
  }
  for (const auto& [histories, names] : groups) {
    Draft::Table& table = importer.draft.add("load", "force");
    table.fixed.emplace_back("on", toml_groups(names));
    table.changing["force"] = vectors_of(histories, importer.dimension(), count(names));
  }
}

void add_pressures(Importer& importer, const Conditions& all) {
  std::map<History, std::string> faces;
  for (const auto& [key, track] : all.pressures.tracks()) {
    faces[track.history] +=
        fmt::format("{}, S{}\n", importer.mesh.elements().word_for(key.first), key.second);
  }
  for (const auto& [history, lines] : faces) {
    Draft::Table& table = importer.draft.add("load", "pressure");
    table.fixed.emplace_back("on", toml_string("faces_of_" + table.name));
    table.changing["pressure"] = values_of(history, "0");
    importer.sets += fmt::format("*SURFACE, NAME=faces_of_{}\n{}", table.name, lines);
  }
}

void add_spread_loads(Importer& importer, const Conditions& all, const Timeline& timeline) {
  for (const auto& [index, histories] : by_item(timeline)) {
    const Conditions::Spread& spread = all.spreads[index];
    Draft::Table& table = importer.draft.add("load", spread.key.substr(0, spread.key.find('.')));
    table.fixed = spread.fixed;
    std::vector<std::string>& values = table.changing[spread.key];
    values = spread.key == "gravity" ? vectors_of(histories, importer.dimension(), 1)
                                     : values_of(histories.at(0), "0");
    if (spread.key != "spin.speed") continue;
    for (std::string& square : values) {
      square.erase(std::remove(square.begin(), square.end(), '"'), square.end());
      square = fmt::format("\"sqrt({})\"", square);
    }
  }
}

}  // namespace

void import_conditions(Importer& importer) {
  Conditions all;
  read_conditions(importer, all);
  add_supports(importer, all);
  add_forces(importer, all);
  add_pressures(importer, all);
  add_spread_loads(importer, all, all.surface_loads);
  add_spread_loads(importer, all, all.body_loads);
}

}  // namespace stickslip

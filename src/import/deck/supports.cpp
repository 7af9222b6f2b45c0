// Gathers nodes into supports and nodal forces.
#include <fmt/format.h>

#include <algorithm>

#include "conditions.h"
#include "formulas.h"

namespace stickslip {
namespace {

using State = Course::State;

/// Nodes that have more different values than this get one table, with the values in a file.
constexpr std::size_t most_tables = 8;

std::vector<State> states_of(const Series& series) {
  std::vector<State> states;
  states.reserve(series.size());
  for (const Course& course : series) states.push_back(course.state);
  return states;
}

/// Nodes with equal values together, or all of them if that would make too many tables.
template <class Value>
std::vector<std::vector<int>> in_few_sets(const Importer& importer, const std::vector<int>& nodes,
                                          const Value& value_of) {
  std::map<std::decay_t<decltype(value_of(0))>, std::vector<int>> by_value;
  for (const int node : nodes) {
    by_value[value_of(node)].push_back(node);
    if (by_value.size() > most_tables) return apart_in_place(importer, nodes);
  }
  std::vector<std::vector<int>> sets;
  sets.reserve(by_value.size());
  for (auto& [value, members] : by_value) sets.push_back(std::move(members));
  return sets;
}

class NodalWriter {
 public:
  NodalWriter(Importer& importer, Conditions& all, Formulas& formulas)
      : importer_(importer), all_(all), nodal_(all.nodal), formulas_(formulas) {}

  /// Solid cells have no rotations, so to hold those does nothing.
  void drop_what_no_cell_has(std::map<Timeline::Key, NodalControls::Control>& controls) {
    for (auto entry = controls.begin(); entry != controls.end();) {
      const auto [node, dof] = entry->first;
      const bool is_in_cell = importer_.groups.is_in_cell(node);
      if (is_in_cell && dof < importer_.dimension()) {
        ++entry;
        continue;
      }
      if (!is_zero(entry->second.series))
        importer_.leave_out(*entry->second.card, is_in_cell
                                                     ? fmt::format("degree of freedom {}", dof + 1)
                                                     : "on nodes that move no cell");
      entry = controls.erase(entry);
    }
  }

  /// A set keeps its name in each direction in which no other line has changed a part of it.
  void add_supports() {
    const std::set<Timeline::Key> joined = held_across_plies();
    std::map<std::pair<std::string, int>, bool> is_whole;
    for (const Timeline::Key& key : joined)
      is_whole[{nodal_.motions.at(key).set, key.second}] = false;
    std::map<std::string, std::vector<int>> of_sets;  // the directions
    std::map<std::tuple<const LocalAxes*, int, std::vector<State>>, std::vector<int>> others;
    for (const auto& [key, motion] : nodal_.motions) {
      const auto [node, direction] = key;
      const auto [whole, is_new] = is_whole.try_emplace({motion.set, direction});
      if (is_new && acts_on_whole_set(key)) {
        whole->second = true;
        of_sets[motion.set].push_back(direction);
      }
      if (!whole->second)
        others[{nodal_.transform_of(node), direction, states_of(motion.series)}].push_back(node);
    }
    for (const auto& [set, directions] : of_sets)
      add_support(set, all_.node_sets.at(set), directions);
    std::map<std::vector<int>, std::vector<int>> of_nodes;
    for (const auto& [kind, nodes] : others) {
      const int direction = std::get<1>(kind);
      const bool is_joined = std::any_of(nodes.begin(), nodes.end(), [&](int node) {
        return joined.count({node, direction}) > 0;
      });
      const auto motion_of = [&](int node) { return nodal_.motion({node, direction}); };
      for (const std::vector<int>& set :
           is_joined ? by_instance(nodes) : in_few_sets(importer_, nodes, motion_of))
        of_nodes[set].push_back(direction);
    }
    for (const auto& [nodes, directions] : of_nodes) add_support("", nodes, directions);
    check_plies_are_held();
  }

  void add_forces() {
    std::map<int, std::array<Series, 3>> forces;
    std::map<int, std::string> wishes;
    std::vector<int> nodes;
    while (!nodal_.forces.empty()) {
      const auto& [key, first] = *nodal_.forces.begin();
      const int node = nodes.emplace_back(key.first);
      wishes[node] = !first.card->label.empty() ? first.card->label
                     : first.set.empty()        ? "force"
                                                : "force_on_" + first.set;
      forces[node] = nodal_.take_forces(node, 0);
    }
    for (const std::vector<int>& set :
         in_few_sets(importer_, nodes, [&](int node) { return forces[node]; })) {
      Draft::Table& table = importer_.draft.add("load", wishes[set.front()]);
      table.fixed.emplace_back(
          "on", toml_string(importer_.groups.of_nodes("", set, "nodes_of_" + table.name)));
      std::vector<std::vector<std::string>> components;
      for (int d = 0; d < importer_.dimension(); ++d) {
        NodalSeries field{set, {}, table.name + '_' + "xyz"[d]};
        for (const int node : set) field.series.push_back(&forces[node][d]);
        components.push_back(formulas_.of_load(field));
      }
      table.changing["nodal_force"] = toml_vectors(components);
    }
  }

 private:
  /// Calls `visit` with the keys of the ends of each edge through plies that are both prescribed.
  /// Where all four of a cell are, it is held by its two faces, and its plies are free between
  /// them.
  template <class Visit>
  void for_held_edges(const Visit& visit) const {
    for (int d = 0; d < 3; ++d) {
      const auto is_held = [&](const std::array<int, 2>& edge) {
        return nodal_.motions.count({edge[0], d}) > 0 && nodal_.motions.count({edge[1], d}) > 0;
      };
      std::map<std::array<int, 2>, bool> is_between_faces;
      for (const Layup::Edges& edges : importer_.layered_edges) {
        const bool has_all = std::all_of(edges.begin(), edges.end(), is_held);
        for (const auto& edge : edges) {
          if (is_held(edge)) is_between_faces[edge] = is_between_faces[edge] || has_all;
        }
      }
      for (const auto& [edge, is_free] : is_between_faces) {
        if (!is_free) visit(Timeline::Key{edge[0], d}, Timeline::Key{edge[1], d});
      }
    }
  }

  /// The nodes between the plies join only a support that has both ends of their edge. These are
  /// the ends that would be in two.
  std::set<Timeline::Key> held_across_plies() const {
    std::set<Timeline::Key> ends;
    for_held_edges([&](Timeline::Key bottom, Timeline::Key top) {
      const NodalControls::Control& a = nodal_.motions.at(bottom);
      const NodalControls::Control& b = nodal_.motions.at(top);
      if (a.set != b.set || !(a.series == b.series)) ends.insert({bottom, top});
    });
    return ends;
  }

  void check_plies_are_held() {
    for_held_edges([&](Timeline::Key bottom, Timeline::Key top) {
      const std::vector<int>& some = supports_of_[bottom];
      const std::vector<int>& others = supports_of_[top];
      if (std::find_first_of(some.begin(), some.end(), others.begin(), others.end()) == some.end())
        importer_.leave_out(
            *nodal_.motions.at(top).card,
            "on one face of a composite section, in other steps or axes than on the other");
    });
  }

  std::vector<std::vector<int>> by_instance(const std::vector<int>& nodes) const {
    std::map<long, std::vector<int>> parts;
    for (const int node : nodes)
      parts[importer_.mesh.raw().node_numbers()[node] / DeckSets::stride].push_back(node);
    std::vector<std::vector<int>> sets;
    for (const auto& [instance, members] : parts) {
      for (std::vector<int>& set : apart_in_place(importer_, members))
        sets.push_back(std::move(set));
    }
    return sets;
  }

  bool acts_on_whole_set(Timeline::Key key) const {
    const NodalControls::Control& motion = nodal_.motions.at(key);
    if (motion.set.empty()) return false;
    const std::vector<int>& nodes = all_.node_sets.at(motion.set);
    return !nodes.empty() && std::all_of(nodes.begin(), nodes.end(), [&](int node) {
      return nodal_.motion({node, key.second}) == motion.series &&
             nodal_.transform_of(node) == nodal_.transform_of(key.first);
    });
  }

  void add_support(const std::string& set, const std::vector<int>& nodes,
                   const std::vector<int>& directions) {
    const NodalControls::Control& first = nodal_.motions.at({nodes.front(), directions.front()});
    Draft::Table& table =
        importer_.draft.add("support", name_for(*first.card, set.empty() ? first.set : set));
    table.fixed.emplace_back(
        "on", toml_string(importer_.groups.of_nodes(set, nodes, "nodes_of_" + table.name)));
    const LocalAxes* transform = nodal_.transform_of(nodes.front());
    if (const std::string axes = transform == nullptr ? "" : transform->toml(importer_.dimension());
        !axes.empty())
      table.fixed.emplace_back("axes", axes);
    ++supports_;
    for (const int direction : directions) {
      for (const int node : nodes) {
        if (importer_.layered_nodes.count(node) > 0)
          supports_of_[{node, direction}].push_back(supports_);
      }
      const std::string key(1, "xyz"[direction]);
      NodalSeries field{nodes, {}, table.name + '_' + key};
      for (const int node : nodes) field.series.push_back(&nodal_.motion({node, direction}));
      std::vector<std::string>& values = table.changing[key] =
          toml_values(formulas_.of_motion(field));
      for (int step = 0; step < count(values) && values[step] == "\"free\""; ++step)
        values[step].clear();
    }
  }

  Importer& importer_;
  const Conditions& all_;
  NodalControls& nodal_;
  Formulas& formulas_;
  int supports_ = 0;
  std::map<Timeline::Key, std::vector<int>> supports_of_;  ///< for the nodes of composite sections
};

}  // namespace

void choose_ramps(Importer& importer, const Conditions& conditions) {
  for (int index = 0; index < count(importer.steps); ++index) {
    Importer::Step& step = importer.steps[index];
    if (step.ramps_loads || importer.dialect == Dialect::calculix) continue;
    bool moves = false;
    bool lets_go = false;
    for (const auto& [key, motion] : conditions.nodal.motions) {
      if (key.second >= importer.dimension() && importer.groups.is_in_cell(key.first) &&
          is_zero(motion.series))
        continue;
      const Course& now = motion.series[index];
      const State before = index == 0 ? State::given : motion.series[index - 1].state;
      lets_go = lets_go || (index > 0 && before != State::free && now.state == State::free);
      if (now.state == State::given && now.scaled.empty() && !now.is_steady)
        moves = moves || before != State::given || now.from != now.to;
    }
    if (!moves) continue;
    step.ramps_motions = importer.dialect == Dialect::abaqus;
    if (!step.dynamic && !importer.has_friction) continue;  // the path leaves no trace
    if (!step.ramps_motions) {
      importer.leave_out_as_ambiguous(*step.opening, "a displacement without an amplitude");
    } else if (lets_go) {
      importer.leave_out(*step.opening, "a sudden release beside a ramped displacement",
                         "give the displacement an amplitude");
    }
  }
}

void import_nodal_conditions(Importer& importer, Conditions& conditions, Formulas& formulas) {
  NodalWriter writer(importer, conditions, formulas);
  writer.drop_what_no_cell_has(conditions.nodal.motions);
  writer.drop_what_no_cell_has(conditions.nodal.forces);
  writer.add_supports();
  writer.add_forces();
}

}  // namespace stickslip

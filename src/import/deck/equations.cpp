// A case's equations have only nodes of cells. Any other node of a relation is eliminated, and its
// force goes to the nodes that define it. If it is prescribed, it becomes the equation's value
// instead.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "relations.h"

namespace stickslip {
namespace {

using Key = Timeline::Key;
using State = Course::State;

/// More equations with one value, or longer ones, go into a file.
constexpr std::size_t most_listed = 4;

class EquationWriter {
 public:
  EquationWriter(Importer& importer, NodalControls& nodal, const Rigids& rigids)
      : importer_(importer),
        nodal_(nodal),
        rigids_(rigids),
        relations_(read_relations(importer, nodal, rigids)) {
    for (int index = 0; index < count(relations_); ++index) {
      for (const auto& [key, factor] : relations_[index].terms) {
        if (is_loose(key)) uses_[key].insert(index);
      }
    }
  }

  void eliminate_loose_nodes() {
    // The free ones go first, so that none is left in a relation that stands in for a prescribed
    // one.
    for (const bool is_free : {true, false}) {
      for (const auto& [key, uses] : uses_) {
        if (!uses.empty() && is_always(nodal_.motion(key), State::free) == is_free) eliminate(key);
      }
    }
  }

  void write(Formulas& formulas) {
    std::map<Series, std::vector<Relation>> by_value;
    for (const Relation& relation : relations_) {
      Series value(importer_.steps.size());
      Relation meshed{relation.card, {}};
      for (const auto& [key, factor] : relation.terms) {
        if (is_loose(key)) {
          add(value, -factor, nodal_.motion(key));
        } else if (factor != 0) {
          meshed.terms[key] = factor;
          if (importer_.layered_nodes.count(key.first) > 0)
            importer_.leave_out(*relation.card,
                                "on single motions of the nodes of a composite section");
        }
      }
      if (is_zero(value)) value.assign(value.size(), {});
      if (!meshed.terms.empty()) {
        by_value[value].push_back(std::move(meshed));
      } else if (!is_zero(value)) {
        importer_.leave_out(*relation.card, "a relation between prescribed motions alone");
      }
    }
    for (const auto& [value, relations] : by_value) {
      const bool is_listed =
          relations.size() <= most_listed &&
          std::all_of(relations.begin(), relations.end(), [](const Relation& relation) {
            return relation.terms.size() <= most_listed;
          });
      for (std::size_t i = 0; i < (is_listed ? relations.size() : 1); ++i) {
        Draft::Table& table = importer_.draft.add("equation", relations[i].card->label);
        if (is_listed) {
          table.fixed.emplace_back("terms", toml_terms(relations[i]));
        } else {
          importer_.draft.attach(table, csv_of(relations));
        }
        if (!is_zero(value)) table.changing["value"] = toml_values(formulas.of_motion(value));
      }
    }
    for (const auto& [key, uses] : uses_) {
      if (rigids_.moves(key.first)) continue;
      if (is_always(nodal_.take_motion(key).series, State::given)) nodal_.take_force(key);
    }
  }

 private:
  bool is_loose(Key key) const { return !importer_.groups.is_in_cell(key.first); }

  /// Whether a support on the one other node of the relation can prescribe the motion. That has a
  /// reaction, which a value has not.
  bool can_stand_in(const Relation& relation, Key key) const {
    if (relation.terms.size() != 2) return false;
    const Key other = relation.terms.begin()->first == key ? relation.terms.rbegin()->first
                                                           : relation.terms.begin()->first;
    return !is_loose(other) && nodal_.transform_of(other.first) == nullptr &&
           nodal_.motions.count(other) == 0;
  }

  void eliminate(Key key) {
    const std::set<int> uses = uses_[key];
    const Series motion = nodal_.motion(key);
    const bool is_free = is_always(motion, State::free);
    const auto rank = [&](int index) {
      return std::pair(!can_stand_in(relations_[index], key),
                       -std::abs(relations_[index].terms.at(key)));
    };
    const int pivot = *std::min_element(uses.begin(), uses.end(),
                                        [&](int a, int b) { return rank(a) < rank(b); });
    if (rigids_.moves(key.first) || (!is_free && !can_stand_in(relations_[pivot], key))) {
      if (is_always(motion, State::given)) return;
      return importer_.leave_out(*relations_[pivot].card,
                                 rigids_.moves(key.first)
                                     ? "on a free motion of a reference node"
                                     : "on a node in no cell that only some steps prescribe");
    }
    std::map<Key, double> definition = std::exchange(relations_[pivot].terms, {});
    const double own = definition.extract(key).mapped();
    NodalControls::Control force = nodal_.take_force(key);
    force.set = "nodes_of_equations";
    for (auto& [other, factor] : definition) {
      factor /= -own;
      if (is_loose(other)) uses_[other].erase(pivot);
      if (force.card != nullptr) pass_on(force, other, factor);
      if (is_free) continue;
      NodalControls::Control& moved = nodal_.motions[other] = nodal_.take_motion(key);
      moved.series = times(1 / factor, motion);
    }
    for (const int index : uses) {
      if (index != pivot) substitute(index, key, definition);
    }
    uses_[key].clear();
  }

  void pass_on(const NodalControls::Control& force, Key key, double factor) {
    if (!is_loose(key)) return nodal_.add_force(key, factor, force);
    nodal_.add_local_force(key, factor, force);
  }

  void substitute(int index, Key key, const std::map<Key, double>& definition) {
    std::map<Key, double>& terms = relations_[index].terms;
    const double own = terms.extract(key).mapped();
    for (const auto& [other, factor] : definition) {
      const bool cancels = std::abs(terms[other] += own * factor) <= 1e-10 * std::abs(own * factor);
      if (cancels) terms.erase(other);
      if (!is_loose(other)) continue;
      if (cancels) {
        uses_[other].erase(index);
      } else {
        uses_[other].insert(index);
      }
    }
  }

  long number_of(int node) const { return importer_.mesh.raw().node_numbers()[node]; }

  std::string toml_terms(const Relation& relation) {
    std::vector<std::string> terms;
    for (const auto& [key, factor] : relation.terms) {
      const std::string group =
          importer_.groups.of_nodes("", {key.first}, fmt::format("node_{}", number_of(key.first)));
      terms.push_back(fmt::format("{{ on = {}, {} = {} }}", toml_string(group), "xyz"[key.second],
                                  toml_number(factor)));
    }
    return toml_list(terms);
  }

  std::string csv_of(const std::vector<Relation>& relations) const {
    std::string csv = "equation, node, direction, factor\n";
    for (int i = 0; i < count(relations); ++i) {
      for (const auto& [key, factor] : relations[i].terms)
        csv += fmt::format("{}, {}, {}, {}\n", i + 1, number_of(key.first), key.second + 1,
                           toml_number(factor));
    }
    return csv;
  }

  Importer& importer_;
  NodalControls& nodal_;
  const Rigids& rigids_;
  std::vector<Relation> relations_;
  std::map<Key, std::set<int>>
      uses_;  ///< for the motions of nodes in no cell: the relations that have them
};

}  // namespace

void import_equations(Importer& importer, Conditions& conditions, const Rigids& rigids,
                      Formulas& formulas) {
  EquationWriter writer(importer, conditions.nodal, rigids);
  writer.eliminate_loose_nodes();
  writer.write(formulas);
}

}  // namespace stickslip

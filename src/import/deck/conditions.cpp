// Reads *BOUNDARY, *CLOAD, *DLOAD, *DSLOAD and *TEMPERATURE.
#include "conditions.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace stickslip {
namespace {

using BodyLoad = Conditions::BodyLoad;

/// Directions that differ by less are the same, as in CalculiX.
bool is_parallel(const Vec3& a, const Vec3& b) {
  return dot(a, b) > 1 - 1e-10;
}

bool is_same_load(const BodyLoad& a, const BodyLoad& b) {
  const Vec3 shift = a.at - b.at;
  return a.spins == b.spins && a.target == b.target && is_parallel(a.direction, b.direction) &&
         (norm(shift) == 0 || is_parallel(normalized(shift), a.direction));
}

bool overlap(const BodyLoad& a, const BodyLoad& b) {
  const auto in_b = [&](int cell) {
    return std::binary_search(b.cells.begin(), b.cells.end(), cell);
  };
  return a.target.empty() || b.target.empty() || std::any_of(a.cells.begin(), a.cells.end(), in_b);
}

std::array<Timeline*, 7> timelines_of(Conditions& all) {
  return {&all.motions,     &all.forces,        &all.pressures[0], &all.pressures[1],
          &all.body_forces, &all.accelerations, &all.temperatures};
}

void read_initial_temperatures(Importer& importer, Conditions& all) {
  for (const auto& [instance, card] : importer.take_all("INITIALCONDITIONS")) {
    for (DataLines data(importer.deck, *card);
         card->choice("TYPE") == "TEMPERATURE" && data.next();) {
      for (const int node : importer.mesh.nodes().find(instance, data.name(0), data.line()))
        all.initial_temperatures[node] = data.real(1);
    }
  }
}

class ConditionReader {
 public:
  ConditionReader(Importer& importer, Conditions& conditions)
      : importer_(importer), mesh_(importer.mesh), all_(conditions) {}

  void read(const Card& card) {
    card_ = &card;
    if (card.keyword == "STEP") seen_.clear();
    if (!is_understood(card)) return;
    for (Timeline* timeline : timelines_of(all_)) timeline->open(card);
    if (importer_.take(card, "BOUNDARY")) {
      read_lines(&ConditionReader::read_motion);
    } else if (importer_.take(card, "CLOAD")) {
      read_lines(&ConditionReader::read_force);
    } else if (importer_.take(card, "DLOAD") || importer_.take(card, "DSLOAD")) {
      read_lines(&ConditionReader::read_distributed_load);
    } else if (importer_.take(card, "TEMPERATURE")) {
      read_lines(&ConditionReader::read_temperature);
    }
  }

  /// Of those that the step gives, against the others on the same cells.
  void check_body_loads() {
    const std::vector<BodyLoad>& loads = all_.body_loads;
    const Timeline& timeline = all_.accelerations;
    for (int fresh = 0; fresh < count(loads); ++fresh) {
      if (!timeline.is_given_now({fresh, 0})) continue;
      for (int other = 0; other < count(loads); ++other) {
        const BodyLoad& load = loads[fresh];
        if (other == fresh || loads[other].spins != load.spins || !overlap(loads[other], load))
          continue;
        const bool is_old = timeline.is_carried_over({other, 0});
        // CalculiX heeds one CENTRIF in a cell, which may be one that has ended.
        if (load.spins && (is_old || timeline.is_given_now({other, 0}) || !is_abaqus())) {
          importer_.leave_out(*load.card, "a second CENTRIF on the same cells",
                              "give them one set and axis");
        } else if (is_old && (is_abaqus() || importer_.likely_dialect == Dialect::unknown)) {
          // CalculiX keeps both, and Abaqus may not.
          importer_.leave_out(*load.card, "a GRAV over another of an earlier step",
                              "give OP=NEW and all the loads that are to act");
        }
      }
    }
  }

 private:
  bool is_abaqus() const { return importer_.dialect == Dialect::abaqus; }
  bool is_on_surfaces() const { return card_->keyword == "DSLOAD"; }
  Timeline& pressures() { return all_.pressures[is_abaqus() && is_on_surfaces() ? 1 : 0]; }

  void read_lines(void (ConditionReader::*read_line)(const DataLines&)) {
    // For CalculiX, *DSLOAD is another name of *DLOAD.
    const std::string kind = is_on_surfaces() && !is_abaqus() ? "DLOAD" : card_->keyword;
    const bool is_new = card_->choice("OP") == "NEW";
    const auto [first, is_first] = seen_.try_emplace(kind, is_new);
    if (is_new && (is_first || (!first->second &&
                                !importer_.follows_calculix(
                                    *card_, "OP=NEW after a card without it", Evidence::habit))))
      clear(kind, is_first);
    amplitude_ = all_.amplitudes.of(importer_, *card_);
    for (DataLines data(importer_.deck, *card_); data.next();) (this->*read_line)(data);
    used_.insert(card_->keyword);
  }

  void clear(const std::string& kind, bool is_first) {
    if (kind == "BOUNDARY") return all_.motions.clear(is_first);
    if (kind == "TEMPERATURE") return all_.temperatures.clear(is_first);
    std::vector<Timeline*> timelines{kind == "CLOAD" ? &all_.forces : &pressures()};
    if (kind == "DLOAD")
      timelines.insert(timelines.end(), {&all_.accelerations, &all_.body_forces});
    if (kind != "CLOAD" && used_.count(is_on_surfaces() ? "DLOAD" : "DSLOAD") > 0)
      importer_.follows_calculix(*card_, "OP=NEW with both *DLOAD and *DSLOAD", Evidence::habit);
    for (Timeline* timeline : timelines) is_abaqus() ? timeline->clear(false) : timeline->zero();
  }

  /// The value that ends a line, so that a decimal comma shows.
  static double last_value(const DataLines& data, int field) {
    if (data.size() > field + 1)
      data.fail("the line has too many values. Write numbers with a decimal point.");
    return data.real(field);
  }

  /// How often a load acts on each. CalculiX does not drop what a set lists twice.
  template <class Member>
  std::map<Member, int> multiples(const std::vector<Member>& members) {
    if (members.empty()) importer_.leave_out(*card_, "on an empty set");
    std::map<Member, int> times;
    for (const Member& member : members) ++times[member];
    if (times.size() < members.size() &&
        !importer_.follows_calculix(*card_, "on a set that lists a member twice")) {
      for (auto& entry : times) entry.second = 1;
    }
    return times;
  }

  /// Those that the line starts with, and the name of their set.
  std::pair<std::vector<int>, std::string> nodes_of(const DataLines& data, double value) {
    const std::string word = data.name(0);
    std::vector<int> nodes = mesh_.nodes().find(importer_.outside(), word, data.line());
    if (value != 0 && nodes.empty()) importer_.leave_out(*card_, "on an empty set");
    const DeckSets::Set* set = mesh_.nodes().find_set(importer_.outside(), word);
    if (set != nullptr && all_.node_sets.count(set->name) == 0) {
      const std::set<int> distinct(nodes.begin(), nodes.end());
      std::copy_if(distinct.begin(), distinct.end(), std::back_inserter(all_.node_sets[set->name]),
                   [&](int node) { return importer_.groups.is_in_cell(node); });
    }
    return {nodes, set == nullptr ? "" : set->name};
  }

  std::vector<int> directions_of(const DataLines& data) {
    static const std::map<std::string, std::vector<int>> types{{"ENCASTRE", {0, 1, 2, 3, 4, 5}},
                                                               {"PINNED", {0, 1, 2}},
                                                               {"XSYMM", {0, 4, 5}},
                                                               {"YSYMM", {1, 3, 5}},
                                                               {"ZSYMM", {2, 3, 4}},
                                                               {"XASYMM", {1, 2, 3}},
                                                               {"YASYMM", {0, 2, 4}},
                                                               {"ZASYMM", {0, 1, 5}}};
    if (const auto type = types.find(as_keyword(data[1])); type != types.end()) {
      if (data.size() > 2) importer_.leave_out(*card_, "values after " + type->first);
      return type->second;
    }
    const long first = data.integer(1);
    const long last = data[2].empty() ? first : data.integer(2);
    if (first < 1 || last < first || last > 6)
      importer_.leave_out(*card_, fmt::format("degrees of freedom {} to {}", first, last));
    std::vector<int> directions;
    for (long dof = std::max(first, 1L); dof <= std::min(last, 6L); ++dof)
      directions.push_back(static_cast<int>(dof) - 1);
    return directions;
  }

  void read_motion(const DataLines& data) {
    const double value = last_value(data, 3);
    Amount amount;
    amount.holds = card_->has("FIXED");
    if (amount.holds && amplitude_ != nullptr) importer_.leave_out(*card_, "FIXED with AMPLITUDE");
    amount.is_velocity = card_->choice("TYPE") == "VELOCITY";
    if (amount.is_velocity && value != 0 && amplitude_ != nullptr)
      importer_.leave_out(*card_, "TYPE=VELOCITY with AMPLITUDE", "give the displacement");
    if (!amount.holds)
      (amplitude_ == nullptr || amount.is_velocity ? amount.value : amount.scaled[amplitude_]) =
          value;
    const auto [nodes, set] = nodes_of(data, value);
    for (const int direction : directions_of(data)) {
      for (const int node : nodes) all_.motions.replace({node, direction}, amount, set);
    }
  }

  void read_temperature(const DataLines& data) {
    Amount amount;
    (amplitude_ == nullptr ? amount.value : amount.scaled[amplitude_]) = data.real(1);
    if (data.real(2) != 0)
      data.fail("the line has too many values. Write numbers with a decimal point.");
    for (const int node : nodes_of(data, 0).first) all_.temperatures.replace({node, 0}, amount, "");
  }

  void read_force(const DataLines& data) {
    const long dof = data.integer(1);
    const double value = last_value(data, 2);
    if (dof < 1 || dof > 6) {
      if (value != 0) importer_.leave_out(*card_, fmt::format("degree of freedom {}", dof));
      return;
    }
    const auto [nodes, set] = nodes_of(data, value);
    if (nodes.empty()) return;
    for (const auto& [node, times] : multiples(nodes))
      all_.forces.add({node, static_cast<int>(dof) - 1}, times * value, amplitude_, set);
  }

  std::vector<int> cells_of(const DataLines& data) {
    const std::vector<int>& members =
        mesh_.elements().find(importer_.outside(), data.name(0), data.line());
    std::vector<int> cells = mesh_.meshed(members);
    cells.erase(
        std::remove_if(cells.begin(), cells.end(), [&](int e) { return !mesh_.is_cell(e); }),
        cells.end());
    // Without a section they have no mass.
    if (cells.size() < members.size() && as_keyword(data[1]).front() == 'P')
      importer_.leave_out(*card_, "on elements that are no solid cells");
    return cells;
  }

  void read_distributed_load(const DataLines& data) {
    const std::string label = as_keyword(data[1]);
    if (label == "GRAV" || label == "CENTRIF") return read_body_load(data, label == "CENTRIF");
    if (const std::size_t direction = std::string_view(importer_.is_axisymmetric() ? "RZ" : "XYZ")
                                          .find(label.empty() ? ' ' : label.back());
        label.size() == 2 && label[0] == 'B' &&
        direction < static_cast<std::size_t>(importer_.dimension())) {
      for (const int cell : data[0].empty() ? mesh_.cells() : cells_of(data))
        all_.body_forces.add({cell, direction}, last_value(data, 2), amplitude_, "");
      return;
    }
    if (label.size() == 2 && label[0] == 'P' && label[1] >= '1' && label[1] <= '6') {
      std::vector<CellSide> sides;
      for (const int cell : cells_of(data)) {
        if (const std::optional<CellSide> side = mesh_.side_of(cell, data)) sides.push_back(*side);
      }
      return press(sides, last_value(data, 2), "");
    }
    const ImportGroups::Surface* surface =
        importer_.groups.surface(importer_.outside(), data.name(0));
    if (label != "P" || (surface == nullptr && !is_on_surfaces()))
      return importer_.leave_out(*card_, label);
    if (surface == nullptr)
      data.fail(fmt::format("the deck has no surface \"{}\". Define it.", data.name(0)));
    if (surface->has_stray_members()) importer_.leave_out(*card_, "on what is no face of a cell");
    all_.surface_sizes[surface->name] =
        count(std::set(surface->sides.begin(), surface->sides.end()));
    press(surface->sides, last_value(data, 2), surface->name);
  }

  void press(const std::vector<CellSide>& sides, double value, const std::string& surface) {
    for (const auto& [side, times] : multiples(sides)) {
      const Timeline::Key key{side.cell, side.side};
      if (importer_.likely_dialect == Dialect::unknown) {
        const bool by_surface = std::exchange(last_by_surface_[key], is_on_surfaces());
        if (pressures().is_carried_over(key) && by_surface != is_on_surfaces())
          importer_.leave_out_as_ambiguous(*card_, "*DLOAD and *DSLOAD on one face");
      }
      pressures().add(key, times * value, amplitude_, surface);
    }
  }

  void read_body_load(const DataLines& data, bool spins) {
    const int first = spins ? 6 : 3;
    const Vec3 direction{data.real(first), data.real(first + 1), last_value(data, first + 2)};
    if (!std::isnormal(norm(direction)) && (!spins || importer_.dimension() == 3))
      data.fail(fmt::format("{} has no direction. Give one.", spins ? "the axis" : "gravity"));
    BodyLoad load{card_, spins, as_keyword(data.name(0)), "", {}, {}, {}, {}};
    // Abaqus lets a 2D model leave out the only axis that it can have.
    load.direction = std::isnormal(norm(direction))
                         ? normalized(direction)
                         : Vec3::axis(importer_.kind == "axisymmetric" ? 1 : 2);
    if (spins) load.at = {data.real(3), data.real(4), data.real(5)};
    if (!load.target.empty()) {
      const std::vector<int> listed = cells_of(data);
      for (const int member :
           mesh_.elements().find(importer_.outside(), data.name(0), data.line())) {
        if (mesh_.card_of(member).choice("TYPE") == "MASS") load.masses.push_back(member);
      }
      if (listed.empty() && load.masses.empty())
        return importer_.leave_out(*card_, "on a set without cells");
      const std::set<int> cells(listed.begin(), listed.end());
      load.cells.assign(cells.begin(), cells.end());
      const DeckSets::Set* set = mesh_.elements().find_set(importer_.outside(), data.name(0));
      if (set != nullptr) load.set = set->name;
    }
    add_body_load(load, data.real(2));
  }

  void add_body_load(const BodyLoad& load, double value) {
    std::vector<int>& candidates = body_loads_on_[load.target];
    auto same = std::find_if(candidates.begin(), candidates.end(),
                             [&](int index) { return is_same_load(all_.body_loads[index], load); });
    if (same == candidates.end()) {
      same = candidates.insert(same, count(all_.body_loads));
      all_.body_loads.push_back(load);
    }
    const Timeline::Key key{*same, 0};
    const Card* earlier = std::exchange(all_.body_loads[*same].card, card_);
    // CalculiX lets the later amplitude scale both.
    if (all_.accelerations.is_given_now(key) &&
        earlier->choice("AMPLITUDE") != card_->choice("AMPLITUDE") &&
        importer_.follows_calculix(*card_, "one body load with two amplitudes"))
      value += all_.accelerations.withdraw(key);
    all_.accelerations.add(key, value, amplitude_, "");
  }

  Importer& importer_;
  DeckMesh& mesh_;
  Conditions& all_;

  std::map<std::string, bool> seen_;  ///< for each kind of card in this step: the first had OP=NEW
  std::set<std::string> used_;        ///< keywords, in any step so far
  std::map<Timeline::Key, bool> last_by_surface_;
  std::map<std::string, std::vector<int>> body_loads_on_;
  const Card* card_ = nullptr;  ///< at hand
  const Amplitude* amplitude_ = nullptr;
};

}  // namespace

Conditions read_conditions(Importer& importer) {
  Conditions all(importer);
  ConditionReader reader(importer, all);
  for (const Card* card : importer.model) reader.read(*card);
  for (const Importer::Step& step : importer.steps) {
    for (const Card* card : step.cards) reader.read(*card);
    reader.check_body_loads();
    if (&step == &importer.steps.back()) break;
    for (Timeline* timeline : timelines_of(all)) timeline->next_step(step);
  }
  read_initial_temperatures(importer, all);
  for (const auto& [timeline, controls] :
       {std::pair(&all.motions, &all.nodal.motions), std::pair(&all.forces, &all.nodal.forces)}) {
    for (const auto& [key, track] : timeline->tracks()) {
      Series series = series_of(importer, track);
      if (!is_always(series, Course::State::free))
        (*controls)[key] = {std::move(series), track.set, track.card};
    }
  }
  return all;
}

double Conditions::initial_temperature(int node) const {
  const auto found = initial_temperatures.find(node);
  return found == initial_temperatures.end() ? 0 : found->second;
}

Series Conditions::temperature(Importer& importer, int node) const {
  const auto found = temperatures.tracks().find({node, 0});
  const double initial = initial_temperature(node);
  return found == temperatures.tracks().end()
             ? Series(importer.steps.size(), {Course::State::free, initial, initial, {}})
             : series_of(importer, found->second, initial);
}

}  // namespace stickslip

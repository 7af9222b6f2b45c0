// Reads *BOUNDARY, *CLOAD, *DLOAD, *DSLOAD and *AMPLITUDE.
#include "import_conditions.h"

#include <fmt/format.h>

#include <algorithm>

#include "text.h"

namespace stickslip {
namespace {

class ConditionReader {
 public:
  ConditionReader(Importer& importer, Conditions& conditions)
      : importer_(importer), all_(conditions), in_cell_(importer.mesh.raw().node_numbers().size()) {
    const Elements& elements = importer.mesh.raw().elements();
    for (int element = 0; element < elements.size(); ++element) {
      if (info(elements.shapes[element]).dimension < importer.dimension()) continue;
      for (const int node : elements.nodes(element)) in_cell_[node] = true;
    }
  }

  void read_amplitude(const Card& card) {
    const bool is_table = !card.has("DEFINITION") || card.choice("DEFINITION") == "TABULAR";
    if (!is_table || card.has("USER") ||
        !importer_.take(card, "AMPLITUDE", {"NAME", "TIME", "DEFINITION"}))
      return;
    Amplitude amplitude{card.choice("TIME") == "TOTALTIME", {}};
    for (DataLines data(importer_.deck, card); data.next();) {
      for (int field = 0; field < data.size(); field += 2) {
        if (!amplitude.points.empty() && data.real(field) <= amplitude.points.back().first)
          data.fail("the times of an amplitude must rise. Correct them.");
        amplitude.points.emplace_back(data.real(field), data.real(field + 1));
      }
    }
    if (!amplitude.points.empty())
      all_.amplitudes[upper_case(importer_.deck.required(card, "NAME"))] = amplitude;
  }

  void read(const Card& card) {
    if (card.has("TYPE") && card.choice("TYPE") != "DISPLACEMENT") return;
    if (card.has("USER") || card.has("SUBMODEL")) return;
    const std::set<std::string> options{"OP", "AMPLITUDE", "TYPE", "FIXED"};
    if (importer_.take(card, "BOUNDARY", options)) {
      read_lines(card, {&all_.motions}, &ConditionReader::read_motion);
    } else if (importer_.take(card, "CLOAD", options)) {
      read_lines(card, {&all_.forces}, &ConditionReader::read_force);
    } else if (importer_.take(card, "DLOAD", options)) {
      read_lines(card, {&all_.pressures, &all_.body_loads}, &ConditionReader::read_element_load);
    } else if (importer_.take(card, "DSLOAD", options)) {
      read_lines(card, {&all_.surface_loads}, &ConditionReader::read_surface_load);
    }
  }

 private:
  void read_lines(const Card& card, const std::vector<Timeline*>& timelines,
                  void (ConditionReader::*read_line)(const DataLines&)) {
    card_ = &card;
    if (card.choice("OP") == "NEW") {
      for (Timeline* timeline : timelines) timeline->clear();
    }
    const auto found = all_.amplitudes.find(upper_case(card.option("AMPLITUDE")));
    amplitude_ = found == all_.amplitudes.end() ? nullptr : &found->second;
    if (card.has("AMPLITUDE") && amplitude_ == nullptr)
      importer_.leave_out(card, "AMPLITUDE", "the value is ramped");
    for (DataLines data(importer_.deck, card); data.next();) (this->*read_line)(data);
  }

  /// The value that ends a line, so that a decimal comma shows.
  Amount last_value(const DataLines& data, int field) const {
    if (data.size() > field + 1)
      data.fail("the line has too many values. Write numbers with a decimal point.");
    return {data.real(field), amplitude_, card_->has("FIXED")};
  }

  /// Gives the amount to the nodes that the line starts with.
  void give_nodes(const DataLines& data, Timeline& timeline, long direction, const Amount& amount) {
    const std::string word = data.name(0);
    DeckSets& sets = importer_.mesh.nodes();
    std::vector<int> nodes = sets.find(importer_.outside(), word, data.line());
    std::sort(nodes.begin(), nodes.end());
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    const auto loose =
        std::remove_if(nodes.begin(), nodes.end(), [&](int n) { return !in_cell_[n]; });
    if (loose != nodes.end()) importer_.leave_out(*card_, "on nodes that are in no cell");
    nodes.erase(loose, nodes.end());
    const DeckSets::Set* set = sets.find_set(importer_.outside(), word);
    const std::string group = set == nullptr ? "" : set->name;
    for (const int node : nodes)
      timeline.give({node, direction}, amount, group, &timeline == &all_.forces);
    if (set != nullptr) all_.node_sets[group] = nodes;
  }

  void read_motion(const DataLines& data) {
    static const std::map<std::string, std::vector<long>> types{
        {"ENCASTRE", {0, 1, 2}}, {"PINNED", {0, 1, 2}}, {"XSYMM", {0}},     {"YSYMM", {1}},
        {"ZSYMM", {2}},          {"XASYMM", {1, 2}},    {"YASYMM", {0, 2}}, {"ZASYMM", {0, 1}}};
    std::vector<long> directions;
    if (const auto type = types.find(as_keyword(data[1])); type != types.end()) {
      directions = type->second;
    } else {
      const long first = data.integer(1);
      const long last = data[2].empty() ? first : data.integer(2);
      if (first < 1 || last > 6) importer_.leave_out(*card_, "on other than displacements");
      for (long dof = std::max(first, 1L); dof <= std::min(last, 3L); ++dof)
        directions.push_back(dof - 1);
    }
    for (const long direction : directions) {
      if (direction < importer_.dimension())
        give_nodes(data, all_.motions, direction, last_value(data, 3));
    }
  }

  void read_force(const DataLines& data) {
    const long dof = data.integer(1);
    if (dof < 1 || dof > importer_.dimension())
      return importer_.leave_out(*card_, "other than forces");
    give_nodes(data, all_.forces, dof - 1, last_value(data, 2));
  }

  void read_element_load(const DataLines& data) {
    const std::string label = as_keyword(data[1]);
    const std::string word = data.name(0);
    DeckSets& sets = importer_.mesh.elements();
    if (label.size() == 2 && label[0] == 'P' && label[1] >= '1' && label[1] <= '6') {
      const std::vector<int>& found = sets.find(importer_.outside(), word, data.line());
      for (const int element : std::set(found.begin(), found.end())) {
        const std::optional<Shape> shape = importer_.mesh.shape_of(element);
        const int face = label[1] - '0';
        if (shape && side_of_number(Convention::abaqus, *shape, face) < 0)
          data.fail(fmt::format("a {} has no face \"{}\". Correct it.", info(*shape).name, label));
        all_.pressures.give({element, face}, last_value(data, 2), "", true);
      }
      return;
    }
    if (label != "GRAV" && label != "CENTRIF") return importer_.leave_out(*card_, label);
    if (!word.empty() && sets.find_set(importer_.outside(), word) == nullptr)
      return importer_.leave_out(*card_, label, "it needs an element set");
    Conditions::Spread spread{label == "GRAV" ? "gravity" : "spin.speed", {}};
    if (!word.empty()) spread.fixed.emplace_back("on", toml_string(importer_.group(word)));
    if (label == "CENTRIF") {
      spread.fixed.emplace_back("spin.at", vector_at(data, 3));
      if (importer_.dimension() == 3) spread.fixed.emplace_back("spin.axis", vector_at(data, 6));
      return all_.body_loads.give({index_of(spread), 0}, {data.real(2), amplitude_}, "", true);
    }
    const Vec3 down{data.real(3), data.real(4), data.real(5)};
    if (!std::isnormal(norm(down))) data.fail("gravity has no direction. Give one.");
    for (int i = 0; i < importer_.dimension(); ++i) {
      all_.body_loads.give({index_of(spread), i}, {data.real(2) * normalized(down)[i], amplitude_},
                           "", true);
    }
  }

  void read_surface_load(const DataLines& data) {
    if (as_keyword(data[1]) != "P") return importer_.leave_out(*card_, as_keyword(data[1]));
    const int index = index_of({"pressure", {{"on", toml_string(importer_.group(data.name(0)))}}});
    all_.surface_loads.give({index, 0}, last_value(data, 2), "", true);
  }

  std::string vector_at(const DataLines& data, int field) const {
    std::vector<std::string> entries(importer_.dimension());
    for (std::string& entry : entries) entry = toml_number(data.real(field++));
    return toml_list(entries);
  }

  int index_of(const Conditions::Spread& spread) {
    std::string key = spread.key;
    for (const auto& entry : spread.fixed) key += upper_case(entry.second);
    const auto [entry, is_new] = spread_indices_.try_emplace(key, count(all_.spreads));
    if (is_new) all_.spreads.push_back(spread);
    return entry->second;
  }

  Importer& importer_;
  Conditions& all_;
  std::vector<bool> in_cell_;
  std::map<std::string, int> spread_indices_;
  const Card* card_ = nullptr;  ///< at hand
  const Amplitude* amplitude_ = nullptr;
};

}  // namespace

void read_conditions(Importer& importer, Conditions& all) {
  ConditionReader reader(importer, all);
  for (const Card& card : importer.deck.cards()) reader.read_amplitude(card);
  for (const Card* card : importer.model) reader.read(*card);
  double last_duration = 0;
  for (const Importer::Step& step : importer.steps) {
    for (Timeline* timeline :
         {&all.motions, &all.forces, &all.pressures, &all.body_loads, &all.surface_loads})
      timeline->begin_step(last_duration);
    for (const Card* card : step.cards) reader.read(*card);
    last_duration = step.duration;
  }
}

}  // namespace stickslip

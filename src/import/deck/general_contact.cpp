// Abaqus's *CONTACT. Surfaces that it names become pairs, which `between = "all"` leaves out.
#include <fmt/format.h>

#include <algorithm>

#include "contacts.h"

namespace stickslip {
namespace {

using Pair = ContactWriter::Pair;

/// In the form of keywords, and in order. Both are empty for all surfaces.
using Names = std::pair<std::string, std::string>;

class GeneralContact {
 public:
  explicit GeneralContact(ContactWriter& writer) : writer_(writer), importer_(writer.importer) {}

  void read() {
    for (const auto& [instance, card] : importer_.take_all("CONTACTINITIALIZATIONDATA"))
      initializations_[card->choice("NAME")] = card;
    for (const auto& [instance, card] : importer_.take_all("CONTACTINCLUSIONS")) {
      if (card->has("ALLEXTERIOR")) rules_[{}] = {card, "", "", true};
    }
    read("CONTACTINCLUSIONS", [](Rule& rule, const DataLines&) { rule.is_included = true; });
    read("CONTACTEXCLUSIONS", [](Rule& rule, const DataLines&) { rule.is_excluded = true; });
    read("CONTACTPROPERTYASSIGNMENT",
         [](Rule& rule, const DataLines& data) { rule.interaction = data.name(2); });
    read("CONTACTINITIALIZATIONASSIGNMENT", [&](Rule& rule, const DataLines& data) {
      const auto found = initializations_.find(as_keyword(data.name(2)));
      if (found == initializations_.end() && !data[2].empty())
        data.fail(fmt::format("the deck has no initialization \"{}\". Define it.", data.name(2)));
      rule.initialization = found == initializations_.end() ? nullptr : found->second;
    });
  }

  void write(const std::vector<Pair>& others) {
    std::set<std::set<std::string>> taken;
    for (const Pair& other : others) taken.insert({other.slave.group, other.master.group});
    const Rule all = rules_[{}];
    for (auto [names, rule] : rules_) {
      if (names == Names()) continue;
      if (!all.is_included && !(rule.is_included && !rule.is_excluded)) {
        if (!rule.is_included)
          importer_.leave_out(*rule.card,
                              "surfaces that *CONTACT INCLUSIONS does not list as such");
        continue;
      }
      if (!rule.interaction) rule.interaction = all.interaction;
      if (!rule.initialization) rule.initialization = all.initialization;
      const Importer::Placed placed{importer_.outside(), rule.card};
      Pair pair{rule.card, writer_.side_of(placed, rule.first),
                writer_.side_of(placed, rule.second)};
      if (taken.count({pair.slave.group, pair.master.group}) == 0 &&
          writer_.open(pair, pair.slave.surface->name))
        add_pair(pair, rule);
    }
    if (all.is_included) add_rest(all);
  }

 private:
  struct Rule {
    const Card* card = nullptr;
    std::string first;
    std::string second;
    bool is_included = false;
    bool is_excluded = false;
    std::optional<std::string> interaction{};  ///< empty for hard contact without friction
    std::optional<const Card*> initialization{};
  };

  template <class Change>
  void read(const std::string& keyword, const Change& change) {
    for (const auto& [instance, card] : importer_.take_all(keyword)) {
      for (DataLines data(importer_.deck, *card); data.next();) {
        const std::string first = data.name(0);
        const std::string second = data[1].empty() ? first : data.name(1);
        if (first.empty() && !second.empty()) {
          importer_.leave_out(*card, "a surface against all others", "name both");
          continue;
        }
        Rule& rule = rules_[std::minmax(as_keyword(first), as_keyword(second))];
        if (rule.card == nullptr) rule = {card, first, second};
        change(rule, data);
      }
    }
  }

  /// Unless it is told otherwise, Abaqus takes an overlap out without strain.
  void add_initialization(const Rule& rule, Draft::Table& table) {
    const Card* card = rule.initialization.value_or(nullptr);
    if (card != nullptr && card->has("SEARCHABOVE"))
      table.fixed.emplace_back("adjust", toml_number(importer_.deck.number(*card, "SEARCHABOVE")));
    if (card == nullptr || !card->has("INTERFERENCEFIT"))
      table.fixed.emplace_back("interference", "false");
  }

  void add_pair(Pair& pair, const Rule& rule) {
    if (rule.is_excluded) {
      pair.table->fixed.emplace_back("active", "false");
      return;
    }
    if (const std::string name = rule.interaction.value_or(""); !name.empty())
      writer_.add_laws(pair, name);
    if (!pair.is_joined) add_initialization(rule, *pair.table);
  }

  void add_rest(const Rule& rule) {
    writer_.rigids.expose_all();
    Draft::Table& table = importer_.draft.add("contact", "general");
    table.fixed.emplace_back("between", "\"all\"");
    add_initialization(rule, table);
    const std::string name = rule.interaction.value_or("");
    if (name.empty()) return;
    const ContactScales scales =
        writer_.scales_of(importer_.groups.outer_faces(importer_.mesh.cells()), {});
    if (writer_.interactions.apply(name, rule.card->line, scales, table) !=
        Interactions::Joint::none)
      importer_.leave_out(*rule.card, "cohesive contact of all surfaces",
                          "assign it to the two that are glued");
  }

  ContactWriter& writer_;
  Importer& importer_;
  std::map<Names, Rule> rules_;
  std::map<std::string, const Card*> initializations_;
};

}  // namespace

void import_general_contact(ContactWriter& writer, const std::vector<Pair>& pairs) {
  writer.importer.take_all("CONTACTINITIALIZATIONDATA");  // which does nothing by itself
  if (writer.importer.take_all("CONTACT").empty()) return;
  GeneralContact general(writer);
  general.read();
  general.write(pairs);
}

}  // namespace stickslip

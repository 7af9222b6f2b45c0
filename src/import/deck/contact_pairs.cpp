// *CONTACT PAIR and *TIE, and the cards that name such a pair.
#include <fmt/format.h>

#include <algorithm>

#include "contacts.h"

namespace stickslip {
namespace {

using Pair = ContactWriter::Pair;

class PairImport {
 public:
  PairImport(ContactWriter& writer, const Conditions& conditions)
      : writer_(writer), importer_(writer.importer), conditions_(conditions) {}

  std::vector<Pair> run() && {
    for (const char* keyword : {"TIE", "CONTACTPAIR"}) {
      for (const Importer::Placed& placed : importer_.take_all(keyword)) read_pairs(placed);
    }
    for (const auto& [instance, card] : importer_.take_all("CLEARANCE")) read_clearance(*card);
    std::vector<CellSide> masters;
    for (const Pair& pair : pairs_) {
      if (pair.card->keyword == "TIE")
        masters.insert(masters.end(), pair.master.surface->sides.begin(),
                       pair.master.surface->sides.end());
    }
    const double width_of_all_masters = mean_width(importer_.mesh.raw(), masters);
    for (Pair& pair : pairs_) {
      if (pair.card->keyword == "TIE" || pair.card->has("TIED")) {
        add_tie(pair, width_of_all_masters);
      } else {
        add_contact(pair);
      }
    }
    for (int step = 0; step < count(importer_.steps); ++step) {
      for (const Card* card : importer_.steps[step].cards) {
        if (importer_.take(*card, "MODELCHANGE") && is_understood(*card))
          read_switches(*card, step);
      }
      for (const Card* card : importer_.steps[step].cards) {
        if (importer_.take(*card, "CONTACTINTERFERENCE") && is_understood(*card))
          read_interference(*card, step);
      }
    }
    return std::move(pairs_);
  }

 private:
  void read_pairs(const Importer::Placed& placed) {
    const Card& card = *placed.card;
    for (DataLines data(importer_.deck, card); !card.has("CYCLICSYMMETRY") && data.next();) {
      // Abaqus may name a smoothing of the surfaces in the fourth.
      if (!data[2].empty() || data.size() > 4)
        importer_.leave_out(card, "data after the two surfaces");
      Pair pair{&card, writer_.side_of(placed, data.name(0)),
                writer_.side_of(placed, data.name(data[1].empty() ? 0 : 1))};
      const std::string& slave = pair.slave.surface->name;
      writer_.open(pair, card.has("NAME")     ? card.option("NAME")
                         : card.label.empty() ? slave
                                              : card.label);
      places_[{pair.slave.group, pair.master.group}] = count(pairs_);
      pairs_.push_back(pair);
    }
  }

  /// Null if it is not imported.
  Pair* pair_of(const Card& card, const std::string& slave, const std::string& master) {
    const Importer::Placed placed{importer_.outside(), &card};
    const auto found =
        places_.find({writer_.side_of(placed, slave).group, writer_.side_of(placed, master).group});
    if (found == places_.end())
      importer_.deck.fail(
          card.line,
          fmt::format(
              "no *CONTACT PAIR has the slave \"{}\" and the master \"{}\". Correct the names.",
              slave, master));
    return pairs_[found->second].table == nullptr ? nullptr : &pairs_[found->second];
  }

  void read_clearance(const Card& card) {
    const auto name = [&](const char* old, const char* recent) {
      return importer_.deck.required(card, card.has(recent) ? recent : old);
    };
    if (const Pair* pair = pair_of(card, name("SLAVE", "SECONDARY"), name("MASTER", "MAIN")))
      clearances_[pair] = importer_.deck.number(card, "VALUE");
  }

  void add_tie(Pair& pair, double width_of_all_masters) {
    if (pair.table == nullptr) return;
    pair.is_joined = true;
    pair.table->fixed.emplace_back("tied", "true");
    if (!pair.is_meshed()) return;
    if (const auto reach =
            import_tie(importer_, conditions_, pair.surfaces(), width_of_all_masters)) {
      pair.table->fixed.emplace_back("reach", toml_number(*reach));
      pair.table->fixed.emplace_back("points_on", toml_string(pair.slave.group));
    }
  }

  void add_contact(Pair& pair) {
    if (pair.table == nullptr) return;
    const Card& card = *pair.card;
    const std::optional<double> distance = real_in(card.option("ADJUST"));
    writer_.add_laws(pair, importer_.deck.required(card, "INTERACTION"), distance.value_or(0));
    if (clearances_.count(&pair) > 0) {
      if (pair.is_joined) importer_.leave_out(card, "a *CLEARANCE of a joint");
      pair.table->changing["gap"].assign(importer_.steps.size(), toml_number(clearances_[&pair]));
    } else if (distance && !pair.is_joined) {
      if (*distance > 0) pair.table->fixed.emplace_back("adjust", toml_number(*distance));
      pair.table->fixed.emplace_back("interference", "false");
    } else if (!distance && card.has("ADJUST")) {
      if (!pair.is_meshed())
        return importer_.leave_out(card, "ADJUST of a node set to a rigid surface",
                                   "give a distance");
      adjust_nodes(
          importer_, pair.surfaces(),
          importer_.mesh.nodes().find(importer_.outside(), card.option("ADJUST"), card.line));
      // So that what has moved counts as touching, however the faces beside it rise.
      pair.table->fixed.emplace_back(
          "adjust", fmt::format("{:.0e}", 1e-6 * mean_width(importer_.mesh.raw(),
                                                            pair.slave.surface->sides)));
    }
  }

  void read_switches(const Card& card, int step) {
    if (!card.has("TYPE")) return importer_.leave_out(card, "of elements");
    for (DataLines data(importer_.deck, card); data.next();) {
      const Pair* pair = pair_of(card, data.name(0), data.name(data[1].empty() ? 0 : 1));
      if (pair == nullptr) continue;
      if (pair->is_joined) importer_.leave_out(card, "of a tied or cohesive pair");
      std::vector<std::string>& active = pair->table->changing["active"];
      active.resize(importer_.steps.size(), "true");
      std::fill(active.begin() + step, active.end(), card.has("REMOVE") ? "false" : "true");
    }
  }

  /// The card allows an overlap for a time. A case brings any overlap in over its first step, so
  /// only what is allowed at the end of a step counts.
  void read_interference(const Card& card, int step) {
    const Amplitude* amplitude = amplitudes_.of(importer_, card);
    for (DataLines data(importer_.deck, card); amplitude != nullptr && data.next();) {
      const Pair* pair = pair_of(card, data.name(0), data.name(1));
      const double allowed = data.real(2) * amplitude->at_end_of(importer_.steps[step]);
      if (pair == nullptr || (allowed == 0 && pair->table->changing.count("gap") == 0)) continue;
      const bool has_clearance = clearances_.count(pair) > 0;
      if (pair->is_joined || pair->card->has("ADJUST") || data.size() > 3 ||
          !(has_clearance ||
            (pair->is_meshed() && is_flush(importer_.mesh.raw(), pair->surfaces(), 0))))
        importer_.leave_out(card, "an allowance that outlasts its step",
                            "that needs surfaces which are meshed flush");
      std::vector<std::string>& gaps = pair->table->changing["gap"];
      gaps.resize(importer_.steps.size(), "0");
      std::fill(gaps.begin() + step, gaps.end(),
                toml_number(allowed + (has_clearance ? clearances_[pair] : 0)));
    }
  }

  ContactWriter& writer_;
  Importer& importer_;
  const Conditions& conditions_;
  Amplitudes amplitudes_{importer_};
  std::vector<Pair> pairs_;
  std::map<std::pair<std::string, std::string>, int> places_;  ///< by the groups of their sides
  std::map<const Pair*, double> clearances_;
};

}  // namespace

void import_contacts(Importer& importer, const Conditions& conditions, Rigids& rigids) {
  ContactWriter writer(importer, rigids);
  import_general_contact(writer, PairImport(writer, conditions).run());
  writer.interactions.excuse_unused();
}

}  // namespace stickslip

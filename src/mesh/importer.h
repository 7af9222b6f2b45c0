#pragma once

#include "import_draft.h"
#include "inp_mesh.h"
#include "stickslip/mesh/import_deck.h"

namespace stickslip {

/// What the parts of import_deck share. A card that none of them takes is listed as left out.
class Importer {
 public:
  using Cards = std::vector<const Card*>;
  struct Step {
    Cards cards;  ///< from its *STEP on
    double duration = 1;
  };

  explicit Importer(const Deck& whole) : deck(whole), mesh(whole) {}

  /// Whether the card has this keyword. If so it counts as carried over, with these options.
  bool take(const Card& card, const std::string& keyword,
            const std::set<std::string>& options = {});
  /// Lists the card, or with `what` a part of it.
  void leave_out(const Card& card, const std::string& what = "", const std::string& note = "");
  /// Once all parts have run. Each kind is listed once, at its first line.
  std::vector<std::string> left_out();

  /// The group that a card outside the instances means by the name of a set or a surface.
  std::string group(const std::string& word) { return mesh.nodes().group_of(outside(), word); }
  int outside() const { return count(mesh.instances()) - 1; }
  int dimension() const { return mesh.raw().dimension(); }

  const Deck& deck;
  DeckMesh mesh;
  Cards model;              ///< the cards outside parts, instances and steps
  std::vector<Step> steps;  ///< at least one
  Draft draft;
  std::string sets;  ///< cards that define the groups which the deck lacks

 private:
  struct Omission {
    int line;
    int times;
  };

  std::set<const Card*> handled_;
  std::map<std::pair<std::string, std::string>, Omission> omissions_;  ///< by subject and note
};

/// import_deck, for a deck that is in memory.
ImportedDeck import_cards(const Deck& deck, const std::filesystem::path& case_file);

/// Returns the keys of [model].
std::string import_model(Importer& importer);
void import_materials(Importer& importer);
void import_contacts(Importer& importer);
/// Supports and loads.
void import_conditions(Importer& importer);

}  // namespace stickslip

#pragma once

#include "interactions.h"
#include "rigids.h"
#include "ties.h"

namespace stickslip {

/// Writes the [[contact]] tables of a deck.
class ContactWriter {
 public:
  struct Side {
    const ImportGroups::Surface* surface = nullptr;  ///< without faces, if it is rigid
    std::string group;                               ///< empty if it is not imported
  };
  struct Pair {
    const Card* card;
    Side slave;
    Side master;
    Draft::Table* table = nullptr;
    bool is_joined = false;

    SurfacePair surfaces() const { return {card, slave.surface, master.surface}; }
    bool is_meshed() const {
      return !slave.surface->sides.empty() && !master.surface->sides.empty();
    }
  };

  ContactWriter(Importer& whole, Rigids& bodies);

  /// What a card of this instance means by a word.
  Side side_of(const Importer::Placed& placed, const std::string& word);
  /// Adds its table. False if it is not imported.
  bool open(Pair& pair, const std::string& wish);
  /// `tolerance` is the gap up to which a joint counts as flush.
  void add_laws(Pair& pair, const std::string& interaction, double tolerance = 0);
  ContactScales scales_of(const std::vector<CellSide>& slave,
                          const std::vector<CellSide>& master) const;

  Importer& importer;
  Rigids& rigids;
  Interactions interactions;

 private:
  const ImportGroups::Surface& with_faces_at_stray_nodes(const ImportGroups::Surface& surface);

  Vec3 extent_;  ///< of the model
  ImportGroups::Surface no_faces_;
  std::map<const ImportGroups::Surface*, ImportGroups::Surface> widened_;
  std::map<const ImportGroups::Surface*, std::string> groups_;
};

/// `pairs` are those of *CONTACT PAIR and *TIE, which it leaves out.
void import_general_contact(ContactWriter& writer, const std::vector<ContactWriter::Pair>& pairs);

}  // namespace stickslip

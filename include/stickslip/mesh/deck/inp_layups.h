#pragma once

#include "stickslip/mesh/deck/inp_mesh.h"
#include "stickslip/mesh/refinement/plies.h"

namespace stickslip {

/// A *SOLID SECTION, COMPOSITE.
struct Layup {
  struct Layer {
    int line;
    std::string material;
    std::string orientation;  ///< empty for that of the section
    double angle;             ///< in degrees
  };
  Stack stack;
  std::vector<Layer> layers;  ///< one for each of its plies
  std::vector<int> cells;     ///< of DeckMesh::raw
};

inline bool is_layup(const Card& card) {
  return card.keyword == "SOLIDSECTION" && card.has("COMPOSITE");
}

Layup read_layup(const Deck& deck, DeckMesh& mesh, int instance, const Card& card);

}  // namespace stickslip

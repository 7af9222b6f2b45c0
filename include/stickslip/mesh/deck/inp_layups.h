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
  using Edges = std::vector<std::array<int, 2>>;
  std::vector<Edges> edges;  ///< by cell: the nodes of those that go through the plies
};

/// Also one that only seems meant as such, which read_layup refuses.
bool is_layup(const Card& card);

Layup read_layup(const Deck& deck, DeckMesh& mesh, int instance, const Card& card);

}  // namespace stickslip

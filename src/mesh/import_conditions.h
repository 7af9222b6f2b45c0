#pragma once

#include "import_timeline.h"
#include "importer.h"

namespace stickslip {

/// The boundary conditions and the loads of a deck, node by node and face by face.
struct Conditions {
  /// A load on a whole group.
  struct Spread {
    std::string key;  ///< pressure, gravity or spin.speed
    std::vector<std::pair<std::string, std::string>> fixed;
  };

  std::map<std::string, Amplitude> amplitudes;  ///< by name in upper case
  Timeline motions;                             ///< by node and direction
  Timeline forces;                              ///< likewise
  Timeline pressures;                           ///< by element and face number
  Timeline body_loads;                          ///< by index of `spreads` and direction
  Timeline surface_loads;                       ///< likewise
  std::vector<Spread> spreads;
  std::map<std::string, std::vector<int>> node_sets;  ///< those that are used, by their group
};

void read_conditions(Importer& importer, Conditions& conditions);

}  // namespace stickslip

#pragma once

#include <array>

#include "amplitudes.h"
#include "nodal_controls.h"

namespace stickslip {

/// The boundary conditions and the loads of a deck, node by node and face by face.
struct Conditions {
  /// A GRAV or a CENTRIF.
  struct BodyLoad {
    const Card* card;  ///< that gave it last
    bool spins;
    std::string target;       ///< as the deck names it, in the form of a keyword; empty for all
    std::string set;          ///< empty unless the target is one
    std::vector<int> cells;   ///< ascending
    std::vector<int> masses;  ///< the MASS elements among its members
    Vec3 direction;           ///< of gravity, or of the axis
    Vec3 at;                  ///< on the axis
  };

  explicit Conditions(Importer& importer) : amplitudes(importer), nodal(importer) {}

  /// From the initial one on.
  Series temperature(Importer& importer, int node) const;
  double initial_temperature(int node) const;

  Amplitudes amplitudes;
  Timeline motions;                            ///< by node and degree of freedom
  Timeline forces;                             ///< likewise
  NodalControls nodal;                         ///< the same, for the tables that take them up
  Timeline temperatures;                       ///< by node
  std::map<int, double> initial_temperatures;  ///< likewise
  /// By cell and side. Abaqus keeps those of *DSLOAD apart, in the second.
  std::array<Timeline, 2> pressures;
  Timeline body_forces;    ///< per volume, by cell and direction
  Timeline accelerations;  ///< by index of `body_loads`
  std::vector<BodyLoad> body_loads;
  std::map<std::string, std::vector<int>> node_sets;  ///< those that are used, by their name
  std::map<std::string, int> surface_sizes;           ///< likewise
};

Conditions read_conditions(Importer& importer);

}  // namespace stickslip

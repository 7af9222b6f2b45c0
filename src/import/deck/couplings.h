#pragma once

#include "local_axes.h"

namespace stickslip {

/// Nodes and surfaces that follow a reference node.
struct DeckRigid {
  const Card* card = nullptr;
  std::string wish;
  int reference = -1;      ///< none for a body that only its contacts move
  int rotation_node = -1;  ///< CalculiX's: its translations are the body's rotations
  Vec3 at;
  bool is_flexible = false;  ///< only their mean motion follows
  bool turns = true;         ///< its reference node has rotations
  int turn_axis =
      -1;  ///< if not negative, the reference node's first motion is the turn about this axis
  std::set<int> nodes;                             ///< those of cells
  const ImportGroups::Surface* surface = nullptr;  ///< if that has just these nodes
  std::set<int> carried;                           ///< nodes of no cell
  std::vector<int> facets;
  std::vector<Importer::Placed> shapes;  ///< analytical surfaces
  double mass = 0;
  Vec3 inertia;
  std::array<double, 6> springs{};
};

/// Nodes that follow a reference node in some directions only.
struct PartialCoupling {
  const Card* card;
  int reference;
  std::vector<int> nodes;
  std::set<int> directions;
  LocalAxes axes;
};

struct Couplings {
  std::vector<DeckRigid> bodies;
  std::vector<PartialCoupling> partial;
};

/// Of *RIGID BODY, *COUPLING, *KINEMATIC COUPLING, and the *MPC types BEAM and MEANROT. Several may
/// have one reference node.
Couplings read_couplings(Importer& importer);

/// One constraint of an *MPC.
struct MultiPointConstraint {
  const Card* card;
  std::string type;
  std::vector<std::vector<int>> nodes;  ///< by field
};

std::vector<MultiPointConstraint> read_multi_point_constraints(Importer& importer);

/// Those of a number or a set, in the order in which constraints pair them.
std::vector<int> ordered_nodes(Importer& importer, int instance, const DataLines& data, int field);

/// The *SURFACE of a shape that a card of this instance names.
std::optional<Importer::Placed> analytical_surface(Importer& importer, int instance,
                                                   const std::string& word);

}  // namespace stickslip

#pragma once

#include "stickslip/model/model.h"

namespace stickslip {

/// The side of a contact over which a penetrating fluid spreads, and how the other side follows it.
/// Lists by node are by Model::shared_nodes. All is the same on all ranks.
class Flood {
 public:
  /// `preferred` is the side to take if the two are alike.
  Flood(const Model& model, const Case& input, int contact, int preferred);

  const Region& side() const { return model_.contacts[contact_][side_]; }
  const Region& other_side() const { return model_.contacts[contact_][1 - side_]; }

  /// By node: whether it is open, and the fluid gets to it.
  struct Reach {
    std::vector<bool> is_open;
    std::vector<bool> is_reached;  ///< so are the first closed nodes
  };
  /// `bears` tells the nodes that have a contact force.
  Reach reach(const std::vector<bool>& bears) const;
  /// By node: it is open and dry, and on the side of the outlet.
  std::vector<bool> outside(const Reach& reach) const;
  /// By face of the side: it has a node that is reached without passing one that is `vented`, which
  /// may be empty.
  std::vector<bool> wet_faces(const Reach& reach, const std::vector<bool>& vented) const;
  /// Whether the fluid gets out. A surface without edges has for its outside what was open and dry
  /// `before`.
  bool leaks(const Reach& before, bool has_leaked, const Reach& now) const;

  /// For each quadrature point of the other side, the nearest face of this one.
  std::vector<int> facing_faces(const std::vector<Vec3>& displacements) const;

 private:
  /// By node: it is among the `front`, or beside an open one that is.
  std::vector<bool> spread(std::vector<int> front, const std::vector<bool>& is_open,
                           const std::vector<bool>& is_barred) const;
  void find_outlets(const Case& input);
  /// Those of the side in a region, or else the nearest to its nodes.
  std::vector<int> nodes_at(const Region& region) const;

  const Model& model_;
  int contact_;
  int side_;
  std::vector<std::vector<int>> faces_at_;  ///< by node
  std::vector<int> inlets_;
  std::vector<int> outlets_;
};

}  // namespace stickslip

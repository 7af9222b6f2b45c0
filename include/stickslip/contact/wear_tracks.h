#pragma once

#include "stickslip/fem/solid.h"

namespace stickslip {

/// Numbers the nodes of the sides that wear. A track is a depth at each, and is the same on all
/// ranks. It holds the wear that does not stay with one contact point, as under a sliding one.
class WearTracks {
 public:
  explicit WearTracks(const Solid& solid);

  int size() const { return count(areas_); }
  /// -1 if the node is not on that side, or the side does not wear.
  int place(int contact, int side, int node) const;
  /// Zero at a mid-side node.
  const Vector& areas() const { return areas_; }

  /// The track that has these volumes of all ranks. It is linear along each edge, as the corners of
  /// second-order faces have no area of their own. Collective.
  Vector depths_of(Vector volumes) const;
  /// The deepest track within this one whose walls are no steeper than `slope`.
  Vector eased(Vector depths, double slope) const;
  /// The sum over the contacts, by shared node.
  Vector by_node(const Vector& depths) const;
  double volume(int contact, const Vector& depths) const;
  double deepest(int contact, const Vector& depths) const;

 private:
  /// Gives the corners what the mid-side nodes have.
  void take_to_corners(Vector& values) const;

  Comm comm_;
  const Model& model_;
  std::vector<int> starts_{0};  ///< by contact and side
  std::map<int, std::vector<int>> parents_;
  Vector areas_;
};

}  // namespace stickslip

#pragma once

#include <vector>

#include "stickslip/contact/interface.h"

namespace stickslip {

/// Each side of a contact is cut into compact parts with equally many nodes: for each rank one that
/// is near the other side, and one that is not. A point belongs to the rank with its `place`, so it
/// stays there however it is paired.
class PointOwners {
 public:
  PointOwners(const Solid& solid, int contact);

  bool is_mine(int node) const;
  /// Of a list of all the contact's points.
  Ownership ownership(const std::vector<ContactPoint>& all) const;

 private:
  Comm comm_;
  std::vector<int> nodes_;  ///< this rank's, ascending
};

/// Of an interface with all its points.
Interface own_part(const Solid& solid, int contact, Interface whole);

/// With the points of all ranks. They have only their nodes, shares, centres, frames, areas, gaps
/// and sizes. Collective.
Interface with_all_points(const Comm& comm, Interface interface);

}  // namespace stickslip

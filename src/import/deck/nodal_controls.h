#pragma once

#include <array>

#include "local_axes.h"
#include "series.h"

namespace stickslip {

/// The prescribed motions and the forces at the nodes of a deck, by node and degree of freedom from
/// 0 to 5. They are along a node's own axes.
class NodalControls {
 public:
  using Key = Timeline::Key;
  struct Control {
    Series series;
    std::string set{};  ///< as which it was last given; empty if by number
    const Card* card = nullptr;
  };

  /// Reads the *TRANSFORM cards.
  explicit NodalControls(Importer& importer);

  /// Null for a node that has the global axes.
  const LocalAxes* transform_of(int node) const;
  Mat3 axes_of(int node) const;

  /// Free throughout if there is none.
  const Series& motion(Key key) const;
  bool has_motions(int node) const;
  bool is_fixed(Key key) const {
    return is_always(motion(key), Course::State::given) && is_zero(motion(key));
  }

  /// These remove what they return.
  Control take_motion(Key key) { return take(motions, key); }
  Control take_force(Key key) { return take(forces, key); }
  /// Three of them from `first` on, along the global axes.
  std::array<Series, 3> take_forces(int node, int first);
  /// Along a global axis.
  void add_force(Key key, double factor, const Control& force);
  /// Along an axis of the node.
  void add_local_force(Key key, double factor, const Control& force);

  std::map<Key, Control> motions;
  std::map<Key, Control> forces;

 private:
  Control take(std::map<Key, Control>& all, Key key) const;

  const ImportGroups& groups_;
  Series none_;
  std::vector<LocalAxes> transforms_;
  std::map<int, int> transform_places_;  ///< by node
};

}  // namespace stickslip

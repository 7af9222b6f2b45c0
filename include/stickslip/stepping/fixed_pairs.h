#pragma once

#include <map>
#include <string>
#include <vector>

#include "stickslip/stepping/energy_balance.h"

namespace stickslip {

/// Checks the contacts that keep the pairing of the mesh in finite kinematics, as corotated pairs,
/// against the true geometry.
///
/// A wet contact has to keep it, as fluid crosses and presses between the faces that lie opposite
/// each other in the mesh. A dry one does so in a run that has become finite because its bodies
/// bend, for as long as its sides barely slide. That needs no search and no derivatives of
/// overlaps. Calls are collective.
class FixedPairs {
 public:
  explicit FixedPairs(const Setup& setup) : setup_(setup) {}

  /// Why a wet contact makes a state untrustworthy. Empty if none does.
  std::string obstacle(const System& system, const State& from, const State& to,
                       const EnergyBalance& balance);

  /// By contact, for a state of small kinematics: whether it may keep its pairing.
  std::vector<bool> keepers(const State& state, const EnergyBalance& balance) const;
  /// The dry contacts that have kept their pairing, and now have to slide.
  std::vector<int> outgrown(const System& system, const State& from, const State& to,
                            const EnergyBalance& balance);

 private:
  /// The diagonal of the box round a contact's points.
  double extent_of(int contact) const;
  std::string slip_obstacle(int contact, const State& state, const EnergyBalance& balance) const;
  bool barely_slides(int contact, const State& state, const EnergyBalance& balance) const;

  /// This rank's points of the true pairing that overlap by more than is meant.
  struct Overlap {
    int number;
    const ContactPoint* point;
    double depth;
  };
  std::vector<Overlap> overlaps(int contact, const System& system, const State& from,
                                const State& to);
  std::string overlap_obstacle(int contact, const System& system, const State& from,
                               const State& to);
  bool misses_touch(int contact, const System& system, const State& from, const State& to);

  const Setup& setup_;
  std::map<int, Sliding> true_pairings_;  ///< by contact
};

/// For a wet contact whose sides come to touch at `place`, where it has no points for that.
std::string missed_touch(const Setup& setup, int contact, const Vec3& place);

}  // namespace stickslip

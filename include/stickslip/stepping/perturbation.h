#pragma once

#include "stickslip/solid/second_order.h"
#include "stickslip/stepping/energy_balance.h"

namespace stickslip {

/// By constraint point: the projection on the jumps that it resists. `balance` has the statuses.
std::vector<Mat3> held_directions(const System& system, const State& state,
                                  const EnergyBalance& balance);

/// A state of small kinematics as the first term of a series in its displacement u. The second term
/// measures its error, and takes it over into finite kinematics. Calls are collective.
class Perturbation {
 public:
  /// `balance` has the state's statuses.
  Perturbation(System& system, const Schedule& schedule, const State& state,
               const EnergyBalance& balance);

  const LocalValues& displacement() const { return local_; }
  /// Until `solve`, only what is held has moved to second order. Their energy is an upper bound.
  const SecondOrderTerms& terms() const { return terms_; }
  const Vector& correction() const { return correction_; }

  /// Finds the displacement of second order, with each contact point held as it is now. It costs
  /// one linear solve. False if that is singular.
  bool solve();

 private:
  /// The displacement of second order of a place that moves with a rigid.
  Vec3 swing(int rigid, const Vec3& place) const;
  SecondOrderTerms terms_with(const Vector& correction) const;
  Vector follower_forces() const;
  std::vector<Vec3> offsets() const;
  void add_sliding_gaps(int contact, std::vector<Vec3>& jumps) const;

  System& system_;
  const Setup& setup_;
  const Schedule& schedule_;
  const State& state_;
  const EnergyBalance& balance_;
  LocalValues local_;
  Vector correction_;
  SecondOrderTerms terms_;
};

}  // namespace stickslip

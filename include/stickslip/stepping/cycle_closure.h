#pragma once

#include "stickslip/stepping/committed_state.h"
#include "stickslip/stepping/cycle_sums.h"

namespace stickslip {

/// Tells whether a load cycle has come back to where it began, apart from what a jump extrapolates.
/// Calls are collective.
class CycleClosure {
 public:
  /// At the end of a cycle that has added `rate`, with `left` more to come. `worn` is the greatest
  /// depth that was added since the end of the cycle before. Gives the reason if it has not closed.
  std::string review(const Setup& setup, const CommittedState& committed, const CycleSums& rate,
                     double left, double worn);
  /// At the start of a cycle.
  void begin(const Setup& setup, const CommittedState& committed);

  void serialize(const Archive& archive, const Setup& setup);

 private:
  std::vector<Vec3> jumps_;
  std::vector<Vec3> places_;  ///< the displacements of the shared nodes, in finite kinematics
  Vector state_sizes_;
  double plastic_work_ = 0;
  double friction_work_ = 0;
  double drift_ = 0;  ///< of the last cycle
};

/// How many of the cycles from the pass `first` on have the loads of the one before, up to `most`.
int periodic_cycles(const Case& input, const Schedule& schedule, int first, int steps, int most);

}  // namespace stickslip

#pragma once

#include "stickslip/stepping/step_control.h"

namespace stickslip {

/// Makes the load an unknown of Newton's method, so that an increment breaks a set amount of bond.
/// That traces a snap-back, in which the load has to go down for the crack to go on.
///
/// Two solves with one tangent give a line of iterates. On it the laws themselves tell where
/// the dissipation meets its target. A place on that line counts from
/// 0 at the increment's own load to 1 at `earlier`.
class DissipationControl : public StepSolver {
 public:
  /// `start` is the place of the committed state, and `furthest` the furthest back to go.
  DissipationControl(Increment& increment, StepSolver& solver, const LoadState& earlier,
                     double start, double furthest, double target);

  void set_loads(const State& committed, const LoadState& loads) override {
    solver_.set_loads(committed, loads);
  }
  bool solve(const Linearisation& linearisation, Iterate& iterate) override;
  /// Under the load of the last iterate's place.
  Progression relinearise(Iterate& iterate, const std::vector<Vec3>& tractions,
                          bool has_settled) override;
  bool has_flowed() const override { return solver_.has_flowed(); }

  /// From the first iterate on. Its tangent must be that of softening, not of unloading.
  void allow_turning_back() { may_turn_ = true; }

  /// After a failure: where one point kept starting and ceasing to soften, the path goes on by its
  /// damage while others unload, and their sum cannot control it. So let that point alone count.
  /// False if there is none.
  bool follow_restless_point(double start);

  double target() const { return target_; }
  /// Of the last iterate. It is 0 if the increment's own load does not exceed the target.
  double place() const { return place_; }

 private:
  bool solve_for(const LoadState& loads, const Linearisation& linearisation, Iterate& iterate);
  Iterate iterate_at(double place) const;
  double surplus_at(double place) const;
  /// Where the line comes nearest to the committed state, and the stretch of it over which some
  /// point's traction changes by its strength.
  struct Approach {
    double place;
    double width;
  };
  Approach nearest_approach() const;
  Vector candidates() const;
  /// Where the surplus changes its sign, and 0 if there is none at that place.
  Vector roots_between(Vector places) const;
  void note_changes(const Iterate& iterate);

  Increment& increment_;
  StepSolver& solver_;
  const LoadState& earlier_;
  LoadState at_place_;
  double start_;
  double place_;
  double furthest_;
  double target_;
  bool may_turn_ = false;
  bool is_on_target_ = true;
  std::array<Iterate, 2> ends_;
  std::vector<int> changes_;   ///< by constraint point; odd while its damage grows
  std::optional<int> leader_;  ///< the point that alone counts; -1 if it is another rank's
};

// Both are collective.

BondStock bond_stock(const System& system, const State& state, const EnergyBalance& balance);

/// The last increment's error in the bonds' energy over what is allowed.
double bond_error(const System& system, const State& state, const EnergyBalance& balance);

}  // namespace stickslip

#pragma once

#include "stickslip/linear/path.h"

namespace stickslip {

struct LoadState;
struct State;

/// How much of an iterate's correction has been taken into its configuration.
enum class Progression { none, partial, whole, failed };

/// Gives Newton's method its steps. The calls are collective.
class StepSolver {
 public:
  virtual ~StepSolver() = default;
  /// They must outlive the calls that follow.
  virtual void set_loads(const State& committed, const LoadState& loads) = 0;
  /// Replaces the iterate. False if the system is singular.
  virtual bool solve(const Linearisation& linearisation, Iterate& iterate) = 0;
  /// For an iterate with a configuration: moves that on, linearises there with these tractions in
  /// the stiffness, and gives the iterate its true jumps. It may wait for the statuses to settle.
  virtual Progression relinearise(Iterate& iterate, const std::vector<Vec3>& tractions,
                                  bool has_settled) = 0;
  /// Whether some iterate since the loads were set has run away by plastic flow.
  virtual bool has_flowed() const = 0;
};

}  // namespace stickslip

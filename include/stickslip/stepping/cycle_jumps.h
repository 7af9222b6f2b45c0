#pragma once

#include "stickslip/stepping/cycle_closure.h"
#include "stickslip/stepping/worn_shape.h"

namespace stickslip {

/// Jumps over the cycles of a repeat that need not be computed. A jump is one increment at constant
/// loads, in which each point wears by the two-step backward differentiation formula. Its wear per
/// cycle is taken as linear in its pressure, which makes that a compliance. The next cycle shows
/// what the line has missed, and the next jump makes up for that. Calls are collective.
class CycleJumps {
 public:
  CycleJumps(const StepContext& context, const WornShape& shape)
      : context_(context), shape_(shape), skipped_(context.setup.input.steps.size()) {}

  struct Landing {
    int pass;
    int iterations = 0;
    std::vector<std::string> warnings{};
  };
  /// After the pass of `progress` has ended: the one with which the run goes on.
  Landing after(const StepProgress& progress, bool may_jump);
  /// Just before a pass is opened.
  void open(int pass);
  /// The contact points have changed.
  void forget() { start_pass_ = -1; }

  /// By step, the cycles that were jumped over.
  const std::vector<int>& skipped() const { return skipped_; }
  void serialize(const Archive& archive);

 private:
  /// Takes in the cycle that has just ended.
  void measure(const CycleSums& now);
  /// The most cycles in which the error stays small if the rate changes by `change` in each.
  double accurate_cycles(double change) const;
  /// The most in which the nodes can stay where they are.
  double cycles_in_shape() const;
  int choose_cycles(const Repeat& repeat, int pass) const;
  /// The pressures that go with a jump's loads if the points behave as they do in the cycle.
  /// Nothing if none has slipped, or there is no solution.
  std::optional<Vector> pressures_in_cycle(const StepProgress& progress, LoadState loads,
                                           int cycles, const CycleSums& slopes,
                                           const CycleSums& intercept, int& iterations) const;
  /// False if it has to be shorter.
  bool try_jump(const StepProgress& progress, const Repeat& repeat, int cycles, int& iterations);

  StepContext context_;
  const WornShape& shape_;
  std::vector<int> skipped_;
  CycleClosure closure_;
  int start_pass_ = -1;  ///< of the present cycle
  int measured_ = 0;     ///< cycles, since the start of the repeat or a change of the points
  int refused_ = 0;      ///< cycles in a row that have not closed
  double size_ = 1;      ///< of the next jump

  CycleSums start_;  ///< of the present cycle
  CycleSums rate_;   ///< what the last one has added
  CycleSums mean_;   ///< the same for those of the last jump
  double lag_ = 0;   ///< the cycles from their middle to the last one
  CycleSums debt_;   ///< what the jumps have missed

  // Of a jump just before the present cycle.
  int cycles_ = 0;
  double weight_ = 0;   ///< of the present cycle's rate in it
  CycleSums expected_;  ///< that rate
};

}  // namespace stickslip

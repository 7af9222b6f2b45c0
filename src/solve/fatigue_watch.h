#pragma once

#include "fatigue_sites.h"
#include "recorder.h"

namespace stickslip {

/// Records the stresses through the cycles of one `[[fatigue]]`, and judges them. Without wear that
/// is only the last cycle. With wear it is also each one in which the contacts have changed, and
/// the damage is summed over all. Calls are collective.
class FatigueWatch {
 public:
  FatigueWatch(Setup& setup, int table, const CommittedState& committed, Recorder& recorder);

  bool is_recording() const { return start_ >= 0; }
  /// Before a pass begins.
  void open(int pass);
  /// After each increment, which began at the fraction `from` of its step.
  void record(const StepProgress& progress, double from, bool is_ramp);

  /// Once it has judged a cycle, it adds its summary, and its fields to a map of all own nodes.
  void add_results(Outcome& outcome, BulkFields& map) const;
  void serialize(const Archive& archive);

 private:
  /// By site.
  struct Verdict {
    double value;
    double rate;     ///< the damage of one cycle
    double damage;   ///< up to the cycle
    double failure;  ///< the cycle at which that reached 1, or else zero
    Vec3 plane;
  };

  Vector contact_marks() const;
  void judge_cycle();
  void check_closure(double range, double opening);
  void check_curve();
  double life_of(const Verdict& verdict) const;

  Setup& setup_;
  const FatigueInput& input_;
  const CommittedState& committed_;
  Recorder& recorder_;
  FatigueSites sites_;
  bool sums_damage_;

  int start_ = -1;              ///< the pass at which the cycle began that is being recorded
  std::vector<Vector> states_;  ///< of that
  int cycle_ = 0;               ///< the last that was judged
  Vector marks_;                ///< of the contacts, at its start
  std::vector<Verdict> verdicts_;
};

}  // namespace stickslip

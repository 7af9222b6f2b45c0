#pragma once

#include <array>
#include <functional>

#include "stickslip/loading/breakpoints.h"
#include "stickslip/stepping/step_progress.h"

namespace stickslip {

/// What the sizes of a step's increments depend on, beyond its input.
struct StepTraits {
  bool is_idle = false;      ///< nothing changes in it
  bool uses_time = false;    ///< some control is a function of time
  bool has_memory = false;   ///< a state may depend on more than its own loads
  bool has_path = false;     ///< it surely does, as with friction or large rotations
  bool is_draining = false;  ///< pore pressures are unknowns
  Breakpoints breakpoints;
  /// In place of those, for the first revision: see Schedule::bend. May be empty.
  std::function<double(double from, double to)> bend;
};

/// What is left of the bonds to break, as energies.
struct BondStock {
  double point = 0;  ///< the mean of the bonded points, when whole
  double zone = 0;   ///< of the points that are softening
  bool has_intact = false;
  double peak_energy = 0;  ///< that the model has stored
};

/// Of an increment that has converged. Each error is over what is allowed.
struct ErrorEstimate {
  double discretisation = 0;  ///< in time, or along the load path
  double geometry = 0;        ///< above 1 the increment is too long at any setting
  double bonds = 0;           ///< in their energy
  double dissipated = 0;      ///< by the bonds
  bool is_straight = false;   ///< if all goes on in proportion, no status changes in this step
  // Of a time step: see DynamicState.
  bool may_be_slow = false;  ///< a much longer one might be
  bool is_slow = false;
};

/// Makes every decision on the size of an increment: its end, as a fraction of the step, and how
/// much bond it may break. Sizes change by powers of two, so that rounding differences between runs
/// do not move the increments.
class StepControl {
 public:
  /// Starts a step. Returns the fraction by which its changes are to be complete.
  double begin(const StepProgress& progress, StepTraits traits);

  /// The next fraction that must be met exactly.
  static double next_stop(const StepProgress& progress);
  /// Starts a try, and gives its end: not beyond that stop, nor across a pulse.
  double propose(const StepProgress& progress);
  /// Lets the present try end early, or behind its start, where it has dissipated the energy that
  /// this returns. Zero if the load is to be applied as it is.
  double limit_dissipation(const BondStock& stock);
  /// For a try whose procedure has ended it early.
  void shorten(double end) { to_ = end; }
  /// For a try that goes to its end after all.
  void lift_dissipation_limit() { target_ = 0; }

  /// The present try's, without the rounding that would make equal increments differ.
  double length() const;
  /// It lies between a solution and a mechanism, and will not be the last to do so.
  bool is_bisecting() const;
  /// Some load of this step has met a mechanism.
  bool has_barrier() const { return barrier_ <= 1; }
  /// Whether a mechanism has been found at most 1 % beyond this end of a try.
  bool is_just_before_mechanism(double end) const {
    return has_barrier() && barrier_ <= 1.01 * end;
  }
  /// The tries since the last increment that did not converge.
  int failures() const { return failures_; }
  /// A longer try of a static step has converged with an error that will do, should this one fail.
  bool has_fair_fallback() const;
  const Breakpoints& breakpoints() const { return traits_.breakpoints; }

  /// Judges the present try, which has converged at `reached`. If it is refused, the next is less.
  bool accept(double reached, const ErrorEstimate& error);

  // These make the next try less than the present one. They return false if that cannot help.
  bool cut_for_failure();
  /// For a failure under a limit of the dissipation.
  bool cut_dissipation();
  /// Bisects towards the load at which the mechanism starts.
  bool cut_for_mechanism();
  /// The sides of a contact move too far in it to tell where they touch.
  bool cut_for_pairing();

  /// After `begin`.
  void serialize(const Archive& step, const Archive& bonds);

 private:
  double end_by_size(double stop) const;
  double end_by_loads(const StepProgress& progress, double stop);
  bool brackets_limit(double end) const;
  bool cut_for_error(double error);
  bool cut_for_bonds(const ErrorEstimate& error);
  void grow(double error);
  void grow_dissipation(double error);

  StepTraits traits_;
  bool is_automatic_ = true;
  double usual_ = 1;    ///< increments are no longer than this,
  double longest_ = 1;  ///< or than this while they have next to no error
  double finest_ = 0;   ///< the least part of what is done that errors may ask for
  double size_ = 1;
  /// The part of the step in which its loads change as much as a ramp does in all of it. The
  /// shortest increments, and the bracket of a limit, are in proportion to that.
  double scale_ = 1;
  double barrier_ = 2;  ///< a mechanism was found here, if it is at most 1
  /// The ends of the last try that converged but had too great an error. If all shorter ones fail,
  /// that is the one to take.
  std::array<double, 2> fallback_{-1, -1};
  double fallback_error_ = 0;
  bool falls_back_ = false;
  int failures_ = 0;
  bool leaps_ = false;  ///< the next try goes to the end of a static step, or is a usual time step

  // The present try.
  double from_ = 0;
  double to_ = 0;
  bool is_leap_ = false;  ///< in time
  double bend_ = 0;
  double target_ = 0;

  // The limit of the dissipation carries over from step to step.
  double target_factor_ = 1;
  int target_failures_ = 0;
  int tiny_targets_ = 0;  ///< in a row
};

}  // namespace stickslip

#include "stickslip/stepping/step_control.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "stickslip/core/archive.h"

namespace stickslip {
namespace {

using Kind = StepInput::Kind;

/// Rounding leaves a fraction of a step no finer meaning.
constexpr double resolution = 1e-13;

/// The fewest automatic increments of a step whose path matters. A control that is a function of
/// time crosses its range in no fewer.
constexpr double increments_per_range = 16;

/// A time step has the load of its middle, so it falls short of a peak by half its own change.
constexpr double time_steps_per_range = 32;

/// The fewest automatic time steps of a dynamic step.
constexpr int usual_time_steps = 200;

/// Time steps below this part of the usual one may be following the chatter of a slow contact,
/// whose error is least for long ones. So now and then one of those is tried.
constexpr double least_leap = 1.0 / 16;

/// The first automatic time step of a consolidation, as a fraction of its step.
constexpr double first_time_step = 1.0 / 4096;

/// A snap does not shrink with the increment, so a static one stays above this part of what is
/// done. An impact needs any size.
constexpr double finest_static_part = 3e-4;

/// Where every increment has a snap, as when facets chatter over cells, that part grows by a factor
/// with each, up to a bound. It falls back more slowly.
constexpr double chatter_growth = 1.3;
constexpr double chatter_decay = 0.93;
constexpr double chatter_part = 1e-2;

/// Automatic increments stay this factor within what the geometry allows.
constexpr double geometric_margin = 2.5;

/// Below this, the response in an increment is as good as linear.
constexpr double no_error = 1e-3;

/// An error at which a size that was cut doubles.
constexpr double moderate_error = 0.1;

/// An error up to this is better than a struggle with shorter tries. It is less than that for which
/// a new pairing cuts.
constexpr double fair_error = 7;

/// After so many failures, or so many tiny increments in a row, the path through a snap-back is
/// given up for a jump.
constexpr int most_target_failures = 5;
constexpr int most_tiny_targets = 100;

}  // namespace

double StepControl::begin(const StepProgress& progress, StepTraits traits) {
  const StepInput& step = progress.step;
  traits_ = std::move(traits);
  is_automatic_ = step.increments == 0;
  finest_ = step.kind == Kind::dynamic ? 0 : finest_static_part;
  scale_ = 1;
  barrier_ = 2;
  fallback_ = {-1, -1};
  falls_back_ = leaps_ = false;
  failures_ = 0;
  if (progress.is_undrained()) return size_ = usual_ = longest_ = 1;

  const bool is_static = step.kind == Kind::statics;
  // Friction remembers the path, so its increments start short, and stay so unless nothing happens.
  const bool starts_short =
      !traits_.is_idle && (traits_.has_path || traits_.uses_time || !is_static);
  usual_ = !is_automatic_               ? 1.0 / step.increments
           : step.kind == Kind::dynamic ? 1.0 / usual_time_steps
           : starts_short               ? 1 / increments_per_range
                                        : 1;
  const bool has_fixed_sizes = !is_automatic_ || !is_static || traits_.uses_time;
  longest_ = has_fixed_sizes ? usual_ : std::max(usual_, 0.25);
  size_ = is_automatic_ && traits_.is_draining ? first_time_step : usual_;
  if (step.ramp) return 1;
  // What is to change at once has done so before any pulse.
  return std::min(!has_fixed_sizes ? 1 : is_static ? usual_ : 0, traits_.breakpoints.after(0));
}

double StepControl::next_stop(const StepProgress& progress) {
  if (progress.is_undrained()) return 1;
  if (progress.step.increments > 0) return (progress.stops + 1.0) / progress.step.increments;
  return progress.is_changing_at_once() ? progress.ramp_end : 1;
}

double StepControl::propose(const StepProgress& progress) {
  from_ = progress.done;
  target_ = 0;
  bend_ = 0;
  is_leap_ = leaps_ && progress.step.kind == Kind::dynamic;
  if (std::exchange(leaps_, false) && !is_leap_) return to_ = next_stop(progress);
  do {
    to_ = end_by_loads(progress, next_stop(progress));
    const bool is_sampled = traits_.bend && is_automatic_ && to_ - from_ > 1e-4;
    bend_ = is_sampled ? traits_.bend(from_, to_) / Breakpoints::tolerance : 0;
  } while (bend_ > 1 && cut_for_error(bend_));
  return to_;
}

double StepControl::end_by_size(double stop) const {
  double end = from_ + (is_leap_ ? usual_ : std::min(size_, longest_));
  if (barrier_ <= 1)
    end = std::min(end, brackets_limit(barrier_) ? barrier_ : (from_ + barrier_) / 2);
  return end > stop - 1e-3 * size_ ? std::min(stop, barrier_) : end;
}

double StepControl::end_by_loads(const StepProgress& progress, double stop) {
  const StepInput& step = progress.step;
  const Breakpoints& breakpoints = traits_.breakpoints;
  const bool is_dynamic = step.kind == Kind::dynamic;
  const bool is_detailed =
      is_automatic_ || (step.kind != Kind::statics &&
                        breakpoints.hides_detail(1.0 * progress.stops / step.increments, stop));
  double end = end_by_size(stop);
  if (is_detailed) {
    end = breakpoints.reach(from_, end);
  } else if (!is_dynamic) {
    end = breakpoints.coarse_reach(from_, end);
  }
  scale_ = breakpoints.time_scale((from_ + end) / 2);
  if (scale_ == 1 || !is_detailed || !traits_.has_memory || (!is_automatic_ && !is_dynamic))
    return end;
  const double longest = scale_ / (is_dynamic ? time_steps_per_range : increments_per_range);
  const double parts = std::ceil((end - from_) / longest - 1e-3);
  return parts > 1 ? from_ + (end - from_) / parts : end;
}

// A crack moves by less than its process zone, and takes a small part of the stored energy. The
// last of a bond is approached in ever smaller steps, as the load has a kink where it ends. A limit
// is bracketed by the load.
double StepControl::limit_dissipation(const BondStock& stock) {
  const auto& [point, zone, has_intact, peak_energy] = stock;
  if (is_bisecting() || (zone == 0 && !has_intact) || tiny_targets_ > most_tiny_targets) return 0;
  const double local = 0.3 * std::max(zone, (has_intact ? 0.5 : 1e-3) * point);
  return target_ = target_factor_ * std::min(local, std::max(0.01 * peak_energy, 0.1 * point));
}

double StepControl::length() const {
  const double rounding = 2 * std::numeric_limits<double>::epsilon() * to_;
  return std::abs(to_ - from_ - size_) <= rounding ? size_ : to_ - from_;
}

bool StepControl::brackets_limit(double end) const {
  return end - from_ <= std::max({1e-3 * std::min(end, scale_), 1e-6 * scale_, resolution});
}

bool StepControl::is_bisecting() const {
  return barrier_ <= 1 && !brackets_limit(to_);
}

bool StepControl::has_fair_fallback() const {
  return is_automatic_ && finest_ > 0 && !falls_back_ && from_ == fallback_[0] &&
         fallback_error_ < fair_error;
}

bool StepControl::accept(double reached, const ErrorEstimate& error) {
  if (is_leap_ && !error.is_slow) return false;
  if (error.bonds > 1 && cut_for_bonds(error)) return false;
  if (reached == to_) {
    // A snap-back may lead behind the start of the step, where no error has a measure.
    const double worst = to_ <= 0 || from_ < 0 ? 0
                         : is_automatic_       ? std::max(error.discretisation,
                                                          std::pow(geometric_margin * error.geometry, 2))
                                               : std::max(moderate_error, error.geometry);
    if (worst > 1 && cut_for_error(worst)) return false;
    if (finest_ > 0)
      finest_ = std::clamp(finest_ * (worst > 1 ? chatter_growth : chatter_decay),
                           finest_static_part, chatter_part);
    grow(std::max(worst, bend_));
    leaps_ = (error.is_straight && worst < no_error && !traits_.uses_time && !has_barrier()) ||
             (error.may_be_slow && is_automatic_ && size_ < least_leap * usual_);
  }
  grow_dissipation(error.bonds);
  failures_ = 0;
  return true;
}

void StepControl::grow(double error) {
  if (to_ >= barrier_) barrier_ = 2;
  falls_back_ = false;
  const double growth = error < no_error ? 8 : error < 0.03 ? 4 : error < 0.2 ? 2 : 1;
  const double most = error < no_error ? std::clamp(2 * (to_ - from_), usual_, longest_) : usual_;
  size_ = std::min(most, std::max(size_, growth * (to_ - from_)));
}

void StepControl::grow_dissipation(double error) {
  const bool has_jumped =
      target_failures_ > most_target_failures || tiny_targets_ > most_tiny_targets;
  const double growth = error < 0.02 ? 4 : error < 0.25 ? 2 : 1;
  target_factor_ = has_jumped ? 1 : std::min(1.0, growth * target_factor_);
  target_failures_ = 0;
  tiny_targets_ = target_factor_ < 1e-2 ? tiny_targets_ + 1 : 0;
}

bool StepControl::cut_for_error(double error) {
  if (std::exchange(is_leap_, false)) return true;
  // A tiny change of load drowns in the tolerance.
  if (to_ - from_ < std::max({(finest_ > 0 ? 1e-7 : 1e-9) * scale_, finest_ * std::min(to_, scale_),
                              16 * resolution}))
    return false;
  if (falls_back_ && from_ == fallback_[0]) return false;
  fallback_ = {from_, to_};
  fallback_error_ = error;
  size_ = (to_ - from_) / std::exp2(std::clamp(std::ceil(std::log2(error) / 1.5), 1.0, 4.0));
  return true;
}

bool StepControl::cut_for_bonds(const ErrorEstimate& error) {
  if (target_ == 0) return cut_for_error(error.bonds);
  if (target_factor_ < 1e-6 || target_failures_ > most_target_failures) return false;
  target_factor_ *= std::min(1.0, error.dissipated / target_) / 4;
  return true;
}

bool StepControl::cut_for_failure() {
  if (is_leap_) return true;
  ++failures_;
  size_ = (to_ - from_) / 4;
  if (!has_fair_fallback() && size_ > std::max(1e-4 * std::min(usual_, scale_), resolution))
    return true;
  if (falls_back_ || from_ != fallback_[0]) return false;
  size_ = fallback_[1] - from_;
  return falls_back_ = true;
}

bool StepControl::cut_dissipation() {
  if (++target_failures_ > most_target_failures) return false;
  target_factor_ /= 4;
  return true;
}

bool StepControl::cut_for_mechanism() {
  if (brackets_limit(to_)) return false;
  // If nothing has held yet, nothing may hold at all.
  if (from_ == 0) size_ = barrier_ <= 1 ? to_ / 16 : to_ / 2;
  barrier_ = to_;
  return true;
}

bool StepControl::cut_for_pairing() {
  constexpr double error_that_quarters = 8;
  return cut_for_error(error_that_quarters);
}

// A checkpoint lies between two increments, so it needs nothing of a try.
void StepControl::serialize(const Archive& step, const Archive& bonds) {
  step.serialize("usual longest size scale finest barrier leaps", usual_, longest_, size_, scale_,
                 finest_, barrier_, leaps_);
  bonds.serialize("scale failures crawling", target_factor_, target_failures_, tiny_targets_);
}

}  // namespace stickslip

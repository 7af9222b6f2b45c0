#pragma once

#include "stickslip/fluid/cubic_law.h"
#include "stickslip/nonlinear/system.h"
#include "stickslip/stepping/pressure_trend.h"

namespace stickslip {

/// The widths through which fluid flows along contacts in a try. They should be those that it ends
/// with, so it is repeated until they are, with Anderson's acceleration. Calls are collective.
class Apertures {
 public:
  explicit Apertures(const Setup& setup) : setup_(setup), law_(*setup.fluid) {}

  const CubicLaw& law() const { return law_; }
  const Vector& widths() const { return widths_; }

  void begin(const StepInput& step, const State& state);
  /// Guesses them, unless the try repeats the last.
  void start(const State& from, double duration);
  /// False if the next try should have others. If they do not settle, it asks to `cut` the
  /// increment.
  bool confirms(const State& to, const std::function<bool()>& cut);
  /// Once, if an increment was accepted all the same.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }
  /// Those of the present time step. They are backward Euler's if a gap is about to close, from
  /// which the other formula would draw more fluid than there is.
  PressureTrend::Weights weights() const;
  /// Of the time step that was confirmed, over what is allowed.
  double error() const;
  void commit();
  void forget() { trend_->forget(); }

  void serialize(const Archive& archive) { trend_->serialize(archive); }

 private:
  Vector widths_of(const State& state) const;
  double miss_of(const State& to) const;
  Vector accelerated() const;

  const Setup& setup_;
  CubicLaw law_;
  std::optional<PressureTrend> trend_;
  bool is_steady_ = true;
  double duration_ = 0;
  Vector before_;
  Vector widths_;
  Vector found_;
  /// The widths and what was found with them, in the tries at this increment.
  std::vector<std::array<Vector, 2>> tries_;
  bool has_failed_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace stickslip

#pragma once

#include "stickslip/core/comm.h"
#include "stickslip/core/dense.h"

namespace stickslip {

class Archive;
class Layout;

/// Follows the pressures through a consolidation step, to weigh and to judge its time steps. Calls
/// that take pressures are collective.
class PressureTrend {
 public:
  /// The second-order formula is stable while a time step is at most 1 + √2 times the last.
  static constexpr double greatest_growth = 2.4;

  /// `weights` are the volumes of the pressures that count; `start` those at the step's start.
  PressureTrend(const Comm& comm, Vector weights, Vector start, double step_duration);

  /// The fluid that moves in a time step is `of_rate` times the rate at its end, plus `of_last`
  /// times that which moved in the one before. It is the second-order backward formula while the
  /// pressures change smoothly. Elsewhere that would overshoot, and it is backward Euler.
  struct Weights {
    double of_rate;
    double of_last;
  };
  Weights weights(double duration) const;

  /// No pressure counts.
  bool is_empty() const { return is_empty_; }

  Vector predict(Vector pressures, double duration) const;
  /// The same even if they have not changed smoothly.
  Vector extrapolate(Vector pressures, double duration) const;

  /// The error of a time step over what is allowed. Pressures below `floor` do not matter.
  double error(const Vector& from, const Vector& to, double duration, double floor) const;

  void record(const Vector& from, const Vector& to, double duration);
  /// After a sudden change of the loads, the past says nothing of what comes.
  void forget() { last_duration_ = 0; }

  void serialize(const Archive& archive, const Layout& layout);
  /// For values that all ranks have.
  void serialize(const Archive& archive);

 private:
  double size(const Vector& values) const;
  double distance(Vector a, const Vector& b) const;
  /// How far the change departs from the last one's rate.
  double turn(const Vector& from, Vector to, double duration) const;

  Comm comm_;
  Vector weights_;
  Vector start_;
  double step_duration_;
  double time_ = 0;
  double peak_ = 0;  ///< of the distance from the start
  Vector last_change_;
  double last_duration_ = 0;
  bool smooth_ = false;
  bool is_empty_ = false;
};

}  // namespace stickslip

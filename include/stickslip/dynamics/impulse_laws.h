#pragma once

#include "stickslip/dynamics/dynamic_state.h"
#include "stickslip/nonlinear/newton.h"

namespace stickslip {

/// The laws of the points that are closed at the end of a time step, for the impulse that then
/// projects the velocities. They hold between a point's whole traction, which is the time step's
/// plus the impulse over its duration, and its velocity: it may not approach, nor be pulled, and
/// its shear obeys its friction. Impulses are given as such tractions, and velocities as the jumps
/// that they would make in the time step, times a point's cover.
class ImpulseLaws {
 public:
  /// `covers` is by constraint point, and zero where no law is to apply. The first two must outlive
  /// this.
  ImpulseLaws(const Increment& increment, const Attempt& attempt, Vector covers);

  /// Replaces the equations of its points by those that start Newton's method: all stay closed,
  /// and stick or slip as they did.
  void start(std::vector<Equation>& equations);
  /// Evaluates the laws, and linearises them there. Returns the greatest violation over its
  /// tolerance. Collective.
  double update(const std::vector<Vec3>& impulses, const std::vector<Vec3>& velocities,
                std::vector<Equation>& equations);
  /// From now on the friction of each iterate is bounded by the pressure of the one before. That is
  /// slower, but does not cycle where high friction lets a point jam.
  void lag_pressure() { lags_ = true; }

  /// As of the last update, by constraint point. `before` are the velocities without the impulses.
  std::vector<std::optional<DynamicState::Impact>> impacts(const std::vector<Vec3>& before) const;

 private:
  struct Point {
    int index;
    double cover;
    bool slides_on;  ///< in the direction of the time step, which keeps the rule of second order
    Vec3 impulse{};
    Vec3 velocity{};
    Response response{};
  };

  Vec3 slip_of(int point_index) const;
  Response respond(const Point& point, double tolerance) const;
  Equation linearised(const Point& point) const;

  const Increment& increment_;
  const Attempt& attempt_;
  std::vector<Point> points_;
  bool lags_ = false;
};

}  // namespace stickslip

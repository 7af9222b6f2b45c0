#pragma once

#include "stickslip/laws/rate_state.h"
#include "stickslip/linear/slip_stiffness.h"

namespace stickslip {

/// A closed point with rate-and-state friction, at the start of an increment.
struct FaultPoint {
  RateState law;
  Vec3 traction;
  double state = 0;
  Vec3 loading;  ///< the rate at which its traction would change if no point slipped
  Mat3 mobile;   ///< projects on the directions in which it can slip
  double least_pressure = 0;
};

/// The quasi-dynamic equations of such points, as dy/dt = f(y). With the slip velocities v:
///
///     d traction / dt = loading + K v,    v = -V(shear, pressure, θ) shear / |shear|
///
/// For each point y has the traction, the `log_state` and the slip. The root does all this as it
/// leads the team.
class FaultEquations {
 public:
  static constexpr int log_state = 3;
  static constexpr int slip = 4;
  static constexpr int width = 6;

  FaultEquations(const std::vector<FaultPoint>& points, const Dense& stiffness, int dimension,
                 std::function<void(const Vector& slips, Vector& tractions)> product)
      : points_(points),
        stiffness_(stiffness),
        dimension_(dimension),
        product_(std::move(product)) {}

  const std::vector<FaultPoint>& points() const { return points_; }
  Vector start() const;
  void operator()(const Vector& y, Vector& rates, double time) const;

  /// About the greatest rate at which a disturbance decays.
  double fastest_decay(const Vector& y) const;
  /// Gives a function that solves (I - factor ∂f/∂y) x = r.
  std::function<Vector(const Vector&)> linearised(const Vector& y, double factor) const;

 private:
  struct Motion {
    RateState::SlipRate rate;
    Vec3 direction;  ///< of the slip
    double shear = 0;
  };
  Motion motion_of(int point, const Vector& y) const;

  const std::vector<FaultPoint>& points_;
  const Dense& stiffness_;
  int dimension_;
  std::function<void(const Vector&, Vector&)> product_;
};

/// What the points have done by the end of an increment.
struct FaultCourse {
  double duration = 0;
  int steps = 0;
  std::vector<GivenSlip> slips;
  std::vector<Vec3> tractions;
};

/// Integrates for at most the `longest` time. From the `shortest` on it ends where the history
/// needs a row, or a point loses its pressure.
FaultCourse integrate(const FaultEquations& equations, double shortest, double longest);

/// Without damping, a slip rate of this many reference rates has run away.
constexpr double runaway_rate = 1e12;

}  // namespace stickslip

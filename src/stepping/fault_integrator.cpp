// The time steps of the quasi-dynamic equations. They are those of Dormand and Prince's explicit
// pair. Where stiff bodies would hold that to next to no change, Shampine's Rosenbrock pair takes
// over.

#include <algorithm>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>

#include "stickslip/core/maximum.h"
#include "stickslip/stepping/fault_equations.h"

namespace stickslip {
namespace {

/// Of a step, in ln V and in ln θ.
constexpr double tolerance = 3e-5;
/// Less than this would hide an instability of steady sliding, in radians of its swing.
constexpr double explicit_swing = 0.7;
constexpr double implicit_swing = 0.15;

/// A row of the history is due when the greatest slip rate has changed by this factor, when it has
/// passed a peak of that height, or when a point has slipped by so many critical slips.
constexpr double rate_factor = 1.6;
constexpr double peak_factor = 1.02;
constexpr double critical_slips = 10;
/// A checkpoint waits for no more steps than this over the square of the points, within bounds.
constexpr double most_work = 2e8;

/// Explicit steps are given up after so many, times the relative cost of an implicit one, that have
/// changed nothing by more than this.
constexpr double patience = 20;
constexpr double small_change = 0.1;

constexpr int width = FaultEquations::width;
constexpr int log_state = FaultEquations::log_state;

Vec3 traction_in(const Vector& y, int point) {
  return {y[width * point], y[width * point + 1], y[width * point + 2]};
}

Vec3 slip_in(const Vector& y, int point) {
  return {0, y[width * point + FaultEquations::slip], y[width * point + FaultEquations::slip + 1]};
}

class Integrator {
 public:
  explicit Integrator(const FaultEquations& equations)
      : equations_(equations),
        points_(equations.points()),
        y_(equations.start()),
        rates_(y_.size()),
        next_(y_.size()),
        next_rates_(y_.size()),
        errors_(y_.size()),
        mark_(y_),
        slips_(points_.size()),
        implicit_cost_(1 + count(points_) / 150.0) {
    equations(y_, rates_, 0);
    size_ = std::min({0.02 / size_of(rates_), 1 / equations.fastest_decay(y_), 1e300});
  }

  FaultCourse run(double shortest, double longest) && {
    const double first_rate = fastest(rates_);
    const double most_steps = std::clamp(most_work / std::pow(count(points_), 2), 30.0, 2000.0);
    double peak = first_rate;
    while (time_ < longest && step(longest) && !has_run_away()) {
      const double rate = fastest(rates_);
      const bool has_peaked = rate < peak && peak > peak_factor * first_rate;
      peak = std::max(peak, rate);
      const bool has_changed = rate > rate_factor * first_rate || first_rate > rate_factor * rate;
      if (time_ >= shortest &&
          (((has_peaked || has_changed) && has_slipped(1e-4)) || has_slipped(critical_slips) ||
           steps_ >= most_steps || has_lost_pressure()))
        break;
    }
    FaultCourse course{time_, steps_, std::move(slips_), {}};
    for (int point = 0; point < count(points_); ++point) {
      GivenSlip& given = course.slips[point];
      given.slip = slip_in(y_, point);
      given.state = points_[point].law.state(y_[width * point + log_state]);
      given.rate = norm(slip_in(rates_, point));
      given.load_work += time_ / 2 * dot(points_[point].loading, given.slip);
      course.tractions.push_back(traction_in(y_, point));
    }
    return course;
  }

 private:
  /// What a change of y does to the logarithms of the slip rates and the states.
  double size_of(const Vector& change) const {
    double most = 0;
    for (int point = 0; point < count(points_); ++point) {
      const RateState& law = points_[point].law;
      const double scale = law.a * std::max(y_[width * point], points_[point].least_pressure) +
                           law.damping * norm(slip_in(rates_, point));
      most = greater(most, norm(traction_in(change, point)) / scale);
      most = greater(most, std::abs(change[width * point + log_state]));
    }
    return most;
  }

  double fastest(const Vector& rates) const {
    double most = 0;
    for (int point = 0; point < count(points_); ++point)
      most = std::max(most, norm(slip_in(rates, point)));
    return most;
  }

  template <class Condition>
  bool any_point(const Condition& holds) const {
    for (int point = 0; point < count(points_); ++point) {
      if (holds(point, points_[point].law)) return true;
    }
    return false;
  }
  bool has_slipped(double times) const {
    return any_point([&](int point, const RateState& law) {
      return norm(slip_in(y_, point)) > times * law.critical_slip;
    });
  }
  bool has_lost_pressure() const {
    return any_point([&](int point, const RateState& /*law*/) {
      return y_[width * point] < points_[point].least_pressure;
    });
  }
  bool has_run_away() const {
    return any_point([&](int point, const RateState& law) {
      return law.damping == 0 && norm(slip_in(rates_, point)) > runaway_rate * law.reference_rate;
    });
  }

  void try_implicit(double size) {
    const auto solve = equations_.linearised(y_, size / (2 + std::sqrt(2.0)));
    const Vector first = solve(rates_);
    Vector middle_rates(y_.size());
    next_ = y_;
    add(next_, size / 2, first);
    equations_(next_, middle_rates, 0);
    Vector second = middle_rates;
    add(second, -1, first);
    second = solve(second);
    add(second, 1, first);
    next_ = y_;
    add(next_, size, second);
    equations_(next_, next_rates_, 0);
    for (int i = 0; i < count(y_); ++i) {
      errors_[i] = next_rates_[i] - (6 + std::sqrt(2.0)) * (second[i] - middle_rates[i]) -
                   2 * (first[i] - rates_[i]);
    }
    const Vector third = solve(errors_);
    for (int i = 0; i < count(y_); ++i)
      errors_[i] = size / 6 * (first[i] - 2 * second[i] + third[i]);
  }

  /// False if no step is short enough.
  bool step(double longest) {
    for (int point = 0; point < count(points_); ++point) {
      size_ = std::min(size_, (is_stiff_ ? implicit_swing : explicit_swing) *
                                  points_[point].law.swing_slip() / norm(slip_in(rates_, point)));
    }
    for (int tries = 0; tries < 200; ++tries) {
      const bool is_last = time_ + 1.05 * size_ >= longest;
      const double size = is_last ? longest - time_ : size_;
      if (is_stiff_) {
        try_implicit(size);
      } else {
        explicit_.do_step(std::cref(equations_), y_, rates_, 0.0, next_, next_rates_, size,
                          errors_);
      }
      ++steps_;
      const double error = size_of(errors_) / tolerance;
      const double factor = 0.85 * std::pow(error, is_stiff_ ? -1 / 3.0 : -1 / 5.0);
      size_ = size * (factor > 0.2 ? std::min(factor, tries > 0 ? 1.0 : 5.0) : 0.2);
      if (!(error <= 1)) continue;
      advance(size);
      if (is_last) time_ = longest;
      choose_method(size);
      return true;
    }
    return false;
  }

  void advance(double size) {
    for (int point = 0; point < count(points_); ++point) {
      GivenSlip& given = slips_[point];
      const Vec3 slip = slip_in(next_, point) - slip_in(y_, point);
      const double rate = norm(slip_in(next_rates_, point));
      const double radiated =
          points_[point].law.damping * (norm(slip_in(rates_, point)) + rate) / 2 * norm(slip);
      given.radiated += radiated;
      given.heat -= dot(traction_in(y_, point) + traction_in(next_, point), slip) / 2 + radiated;
      given.load_work -= (time_ + size / 2) * dot(points_[point].loading, slip);
      given.peak_rate = std::max(given.peak_rate, rate);
    }
    time_ += size;
    y_.swap(next_);
    rates_.swap(next_rates_);
  }

  void choose_method(double size) {
    if (++since_mark_ < (is_stiff_ ? 1 : patience * implicit_cost_)) return;
    const double stiffness = size * equations_.fastest_decay(y_);
    add(mark_, -1, y_);
    is_stiff_ = is_stiff_ ? stiffness > 0.3 : stiffness > 1 && size_of(mark_) < small_change;
    mark_ = y_;
    since_mark_ = 0;
  }

  const FaultEquations& equations_;
  const std::vector<FaultPoint>& points_;
  boost::numeric::odeint::runge_kutta_dopri5<Vector> explicit_;
  Vector y_;
  Vector rates_;
  Vector next_;
  Vector next_rates_;
  Vector errors_;
  Vector mark_;  ///< y when the method was last chosen
  std::vector<GivenSlip> slips_;
  double implicit_cost_;
  double time_ = 0;
  double size_ = 0;
  int steps_ = 0;
  int since_mark_ = 0;
  bool is_stiff_ = false;
};

}  // namespace

FaultCourse integrate(const FaultEquations& equations, double shortest, double longest) {
  return Integrator(equations).run(shortest, longest);
}

}  // namespace stickslip

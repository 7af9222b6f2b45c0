#include "fault_stepper.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "stickslip/core/maximum.h"
#include "stickslip/nonlinear/mode_search.h"
#include "stickslip/stepping/faults.h"

namespace stickslip {
namespace {

/// The parts of a step that its first increment and any other may take.
constexpr double first_part = 1e-5;
constexpr double longest_part = 0.01;

/// The slip of a point is integrated beforehand from this part of the faults' mean pressure on, and
/// until that part. Below it the equations are too stiff.
constexpr double leading_pressure = 0.04;
constexpr double least_pressure = 0.01;

/// The error of the slip in an increment: a part of the greatest slip, and one of the critical
/// slip.
struct Tolerance {
  double of_slip;
  double of_critical_slip;
};
constexpr Tolerance integrated{1e-3, 1e-5};
constexpr Tolerance implicit{1e-2, 3e-4};
/// Longer implicit increments would damp an instability of steady sliding, in radians of its swing.
constexpr double implicit_swing = 0.25;

/// A point that is this many times as stiff as its cells has its slip from others, as where a
/// tie holds the same nodes.
constexpr double held_stiffness = 1e4;

/// After so many failures of Newton's method, the step control takes over.
constexpr int most_failures = 6;
/// A stiffness with more entries is multiplied by all cores.
constexpr double least_shared_entries = 2e5;

Mat3 mobile_directions(const ConstraintPoint& point, int dimension) {
  Mat3 tangential;
  for (int i = 1; i < dimension; ++i) tangential[i][i] = 1;
  return tangential * (Mat3::identity() - point.fixed) * tangential;
}

}  // namespace

double FaultStepper::shortest_duration() const {
  return 64 * std::numeric_limits<double>::epsilon() *
             committed_.state().loads->controls.clock.time +
         1e-30 * progress_.step.duration;
}

Trial FaultStepper::try_increment(double end, const Solve& solve) {
  const double whole = progress_.step.duration;
  if (reach_ == 0) reach_ = first_part * whole;
  if (system_ != committed_.systems()) {
    system_ = committed_.systems();
    led_.clear();
    held_.clear();
    last_ = {};
    stiffness_.reset();
    compliance_.reset();
    costs_.reset();
  }
  // A try that is repeated, as for its apertures, settles only if it does not grow again.
  if (returned_[0] == progress_.done) end = std::min(end, returned_[1]);
  int iterations = 0;
  int failures = 0;
  for (int tries = 0;; ++tries) {
    const double proposed = (end - progress_.done) * whole;
    const double allowed = std::clamp(reach_, shortest_duration(),
                                      std::max(shortest_duration(), longest_part * whole));
    double duration = proposed <= 1.001 * allowed ? proposed : std::min(allowed, proposed / 2);
    FaultCourse course;
    std::vector<std::optional<GivenSlip>> slips;
    if (prepare()) {
      course = integrate_for(duration);
      duration = std::max(course.duration, std::min(duration, shortest_duration()));
      slips.resize(setup_.contact_points());
      for (int k = 0; k < count(led_); ++k) slips[led_[k]] = course.slips[k];
    }
    const bool is_led = course.steps > 0;
    Trial trial =
        solve(duration == proposed ? end : progress_.done + duration / whole, std::move(slips));
    trial.attempt.iterations = iterations += trial.attempt.iterations;
    if (trial.attempt.verdict != Verdict::converged) {
      if (!is_led && (trial.attempt.verdict == Verdict::mechanism || ++failures > most_failures))
        return trial;
      last_.has_changed = true;
      reach_ = is_led ? duration : duration / 4;
      continue;
    }
    const double error = error_of(trial, course);
    learn(trial);
    if (error <= 1 || duration <= 2 * shortest_duration()) {
      const double growth = std::min(0.8 / std::sqrt(error), 8.0);
      reach_ = growth > 1 ? std::max(reach_, growth * duration) : growth * duration;
      if (!is_led || last_.has_changed) reach_ = std::min(reach_, 8 * duration);
      trial.obstacle = runaway(trial);
      returned_ = {progress_.done, trial.end};
      return trial;
    }
    is_doubted_ = is_doubted_ || is_led;
    // The loading of this try is known now, which may be all that was wrong.
    reach_ =
        is_led && tries == 0 ? duration : duration * std::clamp(0.7 / std::sqrt(error), 0.01, 0.5);
    if (std::isnan(reach_)) reach_ = duration / 4;
  }
}

std::vector<ContactStatus> FaultStepper::statuses_of(
    const LoadState& loads, const std::function<ContactStatus(int)>& status_of) const {
  std::vector<ContactStatus> statuses(committed_.system().points().size());
  for (int point = 0; point < count(statuses); ++point) {
    statuses[point] = status_of(point);
    if (statuses[point] == ContactStatus::slip &&
        loads.laws_at(point).find(&InterfaceLaw::slide) != nullptr)
      statuses[point] = ContactStatus::stick;
  }
  return statuses;
}

void FaultStepper::learn(const Trial& trial) {
  const State& from = committed_.state();
  const Attempt& attempt = trial.attempt;
  const Increment increment = committed_.increment_to(*trial.loads);
  last_ = {(trial.end - progress_.done) * progress_.step.duration,
           {},
           {},
           trial.loads,
           increment.linearise(attempt.iterate, attempt.evaluation),
           resisted_directions(increment, attempt.evaluation),
           statuses_of(*trial.loads,
                       [&](int point) { return attempt.evaluation.responses[point].status; })};
  for (int point = 0; point < setup_.contact_points(); ++point) {
    last_.traction_changes.push_back(attempt.iterate.tractions[point] -
                                     from.iterate.tractions[point]);
    const ConstraintPoint& about = committed_.system().points()[point];
    last_.slips.push_back(attempt.iterate.jumps[point] - from.iterate.jumps[point] +
                          about.flex * last_.traction_changes.back() / about.stiffness);
  }
  last_.has_changed = setup_.comm.any(last_.statuses != statuses_of(*trial.loads, [&](int point) {
                                        return committed_.balance().points[point].status;
                                      }));
}

std::vector<int> FaultStepper::points_to_lead() const {
  const State& state = committed_.state();
  std::vector<int> points;
  for (int point = 0; point < setup_.contact_points(); ++point) {
    const ConstraintPoint& about = committed_.system().points()[point];
    const bool was_led = std::binary_search(led_.begin(), led_.end(), point);
    if (last_.statuses[point] != ContactStatus::open && held_.count(point) == 0 &&
        rate_state_at(*last_.loads, state, point) &&
        state.iterate.tractions[point][0] >
            (was_led ? 1.5 * least_pressure : leading_pressure) * pressure_ &&
        norm(mobile_directions(about, setup_.model.dimension)) > 0.5)
      points.push_back(point);
  }
  return points;
}

bool FaultStepper::prepare() {
  const Comm& comm = setup_.comm;
  const State& state = committed_.state();
  for (int contact = 0; contact < count(setup_.interfaces); ++contact) {
    if (has_rate_state(setup_.input, setup_.input.contacts[contact]))
      pressure_ = std::max(pressure_,
                           summarise_fault(setup_, contact, state, committed_.balance()).pressure);
  }
  if (last_.has_changed || !has_room_ || pressure_ == 0) return false;
  const std::vector<int> points = points_to_lead();
  if (comm.all(points.empty())) return false;
  const NewtonSystem& problem = committed_.system().problem();
  const bool has_moved = version_ != problem.version;
  const bool is_stale =
      std::exchange(is_doubted_, false) && (has_moved || statuses_ != last_.statuses);
  if (stiffness_ && !comm.any(is_stale || points != led_)) return !stiffness_->is_singular();

  const Timed timed(setup_.timings, "fault_stiffness");
  led_ = points;
  statuses_ = last_.statuses;
  version_ = problem.version;
  Linearisation linearisation{last_.equations, {}};
  std::vector<Mat3> resisted = last_.resisted;
  for (const int point : led_) {
    const Equation held = holding(committed_.system().points()[point], Mat3::identity());
    for (int i = 1; i < 3; ++i) {
      linearisation.equations[point].by_traction[i] = held.by_traction[i];
      linearisation.equations[point].by_jump[i] = held.by_jump[i];
    }
    resisted[point] = Mat3::identity();
  }
  linearisation.springs = holding_springs(problem, unresisted_modes(problem, resisted));
  stiffness_.reset();
  if (!costs_) costs_ = std::make_unique<Costs>(problem, setup_.timings);
  if (!compliance_ || has_moved)
    compliance_ = std::make_unique<Compliance>(problem, setup_.timings, *costs_);
  try {
    stiffness_.emplace(problem, *compliance_, linearisation, state.iterate.jumps, led_);
  } catch (const PathFailure& failure) {
    setup_.linear_log.warn(
        fmt::format("{}; going on with implicit increments, which are slow.", failure.what()));
    has_room_ = false;
  }
  if (!has_room_ || stiffness_->is_singular()) return false;
  if (find_held_points()) return prepare();
  // Most faults need it only once.
  if (!std::exchange(has_formed_, true)) compliance_.reset();
  return true;
}

bool FaultStepper::find_held_points() {
  const int dimension = setup_.model.dimension;
  const Dense& matrix = stiffness_->matrix();
  std::vector<Vec3> diagonals(matrix.rows() / dimension);
  for (int k = 0; k < count(diagonals); ++k) {
    for (int i = 1; i < dimension; ++i)
      diagonals[k][i] = matrix(dimension * k + i, (dimension - 1) * k + i - 1);
  }
  diagonals = setup_.comm.scatter(diagonals, count(led_));
  bool has_found = false;
  for (int k = 0; k < count(led_); ++k) {
    const ConstraintPoint& about = committed_.system().points()[led_[k]];
    const Mat3 mobile = mobile_directions(about, dimension);
    // Along a support it is that stiff by right.
    const double stiffness = std::max(mobile[1][1] > 0.99 ? diagonals[k][1] : 0,
                                      mobile[2][2] > 0.99 ? diagonals[k][2] : 0);
    if (stiffness > held_stiffness * about.stiffness) has_found = held_.insert(led_[k]).second;
  }
  return setup_.comm.any(has_found);
}

FaultCourse FaultStepper::integrate_for(double duration) {
  const Timed timed(setup_.timings, "fault_steps");
  const Comm& comm = setup_.comm;
  const State& state = committed_.state();
  const int dimension = setup_.model.dimension;
  std::vector<FaultPoint> points;
  Vector slips;
  for (const int point : led_) {
    const RateStatePoint fault = rate_state_at(*last_.loads, state, point).value();
    points.push_back({fault.law, state.iterate.tractions[point], fault.state,
                      last_.traction_changes[point],
                      mobile_directions(committed_.system().points()[point], dimension),
                      least_pressure * pressure_});
    for (int i = 1; i < dimension; ++i) slips.push_back(last_.slips[point][i]);
  }
  points = comm.gather(points);
  slips = comm.gather(slips);
  const double entries = dimension * (dimension - 1) * std::pow(comm.sum(count(led_)), 2);
  FaultCourse course;
  team_.lead(entries > least_shared_entries, [&] {
    const auto product = [&](const Vector& factors, Vector& tractions) {
      const Timed products(setup_.timings, "fault_products");
      team_.share([&](int thread) {
        const int first = count(tractions) * thread / team_.size();
        stiffness_->multiply(factors, first, count(tractions) * (thread + 1) / team_.size() - first,
                             tractions);
      });
    };
    Vector by_slips(dimension * points.size());
    product(slips, by_slips);
    for (int k = 0; k < count(by_slips); ++k) {
      double& loading = points[k / dimension].loading[k % dimension];
      loading = (loading - by_slips[k]) / last_.duration;
    }
    course = integrate({points, stiffness_->matrix(), dimension, product}, shortest_duration(),
                       duration);
  });
  comm.max_each(course.duration, course.steps);
  setup_.linear_log.time_steps += course.steps;
  course.slips = comm.scatter(course.slips, count(led_));
  course.tractions = comm.scatter(course.tractions, count(led_));
  return course;
}

// The slip is wrong by about half the time, times the doubt about its rate. That of an implicit
// point is the change of its rate, which counts by its pressure.
double FaultStepper::error_of(const Trial& trial, const FaultCourse& course) const {
  const State& from = committed_.state();
  const Attempt& attempt = trial.attempt;
  const double duration = (trial.end - progress_.done) * progress_.step.duration;
  const State to{trial.loads, {}, nullptr, attempt.evaluation.interface};
  double slip = 0;
  double pressure = pressure_;
  for (int point = 0; point < setup_.contact_points(); ++point) {
    if (!attempt.evaluation.responses[point].heat) continue;
    slip = std::max(slip, shear_of(attempt.iterate.jumps[point] - from.iterate.jumps[point]));
    if (pressure_ == 0) pressure = std::max(pressure, attempt.iterate.tractions[point][0]);
  }
  setup_.comm.max_each(slip, pressure);
  double error = 0;
  for (int point = 0, k = 0; point < setup_.contact_points(); ++point) {
    const std::optional<RateStatePoint> before = rate_state_at(*trial.loads, from, point);
    if (!before) continue;
    const RateState& law = before->law;
    const RateStatePoint after = rate_state_at(*trial.loads, to, point).value();
    const Vec3& traction = attempt.iterate.tractions[point];
    const auto over = [&](double doubt, const Tolerance& allowed) {
      return std::abs(doubt) * duration / 2 /
             (allowed.of_slip * slip + allowed.of_critical_slip * law.critical_slip);
    };
    if (k < count(course.slips) && led_[k] == point) {
      const Mat3 mobile =
          mobile_directions(committed_.system().points()[point], setup_.model.dimension);
      const auto velocity = [&](const Vec3& at) {
        const Vec3 shear = mobile * at;
        const double rate =
            law.slip_rate(norm(shear), std::max(at[0], least_pressure * pressure_ / 2),
                          law.log_state(after.state))
                .value;
        return rate > 0 ? rate * normalized(shear) : Vec3{};
      };
      error = greater(error,
                      over(norm(velocity(traction) - velocity(course.tractions[k++])), integrated));
    } else if (traction[0] > 0) {
      const double weight = std::min(1.0, traction[0] / pressure);
      const bool was_closed = committed_.balance().points[point].status != ContactStatus::open;
      error = greater(error, weight * over(after.rate - (was_closed ? before->rate : 0), implicit));
      error = greater(
          error, std::pow(weight * after.rate * duration / (implicit_swing * law.swing_slip()), 2));
    }
  }
  return setup_.comm.max(std::isnan(error) ? HUGE_VAL : error);
}

std::string FaultStepper::runaway(const Trial& trial) const {
  const State to{trial.loads, {}, nullptr, trial.attempt.evaluation.interface};
  int contact = -1;
  for (int point = 0; point < setup_.contact_points(); ++point) {
    const std::optional<RateStatePoint> fault = rate_state_at(*trial.loads, to, point);
    if (fault && fault->law.damping == 0 && fault->rate > runaway_rate * fault->law.reference_rate)
      contact = setup_.contact_of(point);
  }
  setup_.comm.max_each(contact);
  if (contact < 0) return "";
  return fmt::format(
      "the slip of contact \"{}\" runs away, and nothing limits its rate. Give it a "
      "\"radiation_damping\", or its materials a \"density\".",
      setup_.input.contacts[contact].name);
}

}  // namespace stickslip

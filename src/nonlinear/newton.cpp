#include "stickslip/nonlinear/newton.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "stickslip/nonlinear/mode_search.h"

namespace stickslip {
namespace {

/// Newton's method that is slow below this residual has its geometry, and lacks only the statuses.
constexpr double creeping_residual = 1e-2;

/// Below this excess, the statuses that still change are those of points at their limits.
constexpr double flickering_excess = 1e6;

int changed_statuses(const Comm& comm, const Evaluation& before, const Evaluation& after) {
  int changes = 0;
  for (int point = 0; point < count(after.responses); ++point)
    changes += before.responses[point].status != after.responses[point].status ? 1 : 0;
  comm.sum_each(changes);
  return changes;
}

/// Follows the merit of the iterates that are in balance.
class Watchdog {
 public:
  /// The merit that a step must not exceed. The first is free, as its start is not in balance.
  double ceiling() const { return last_; }

  /// A new geometry undoes much of what a search for the statuses has gained. If it is much nearer
  /// than the earlier ones, the search that follows is judged by itself.
  void record(double merit, int changes, bool has_moved) {
    if (has_moved && merit < 0.1 * best_moved_) *this = {};
    if (has_moved) best_moved_ = std::min(best_moved_, merit);
    last_ = merit;
    idle_ = merit < 0.8 * best_ ? 0 : idle_ + 1;
    if (idle_ == 0) best_ = merit;
    merits_.push_back(merit);
    changes_.push_back(changes);
  }
  bool is_creeping() const { return count(merits_) >= 12 && last_ > 0.03 * merits_.end()[-7]; }
  /// Whether fewer and fewer points change their status.
  bool is_dying_down() const {
    const auto three_before = [&](int back) {
      return std::accumulate(changes_.end() - back - 3, changes_.end() - back, 0);
    };
    return count(changes_) >= 9 && 2 * three_before(0) < three_before(6);
  }
  bool is_stuck() const { return idle_ >= 6; }

 private:
  Vector merits_;
  std::vector<int> changes_;
  int idle_ = 0;
  double last_ = HUGE_VAL;
  double best_ = HUGE_VAL;
  double best_moved_ = HUGE_VAL;
};

/// In thin parts one support lifts a whole neighbourhood. So of the open points that overlap, this
/// lets only the deepest close.
void close_deepest_only(const Comm& comm, const Iterate& iterate, Evaluation& evaluation) {
  std::vector<int> closing;
  double deepest = 0;
  for (int point = 0; point < count(iterate.jumps); ++point) {
    if (iterate.tractions[point][0] != 0 || iterate.jumps[point][0] >= 0 ||
        evaluation.responses[point].status == ContactStatus::open)
      continue;
    closing.push_back(point);
    deepest = std::min(deepest, iterate.jumps[point][0]);
  }
  deepest = comm.min(deepest);
  for (const int point : closing) {
    if (iterate.jumps[point][0] > deepest / 2) evaluation.responses[point] = {};
  }
}

/// The merit of a thin part follows its gaps, which mean little. So cautious steps are judged by
/// the number of points that change their status.
class ChangeWatch {
 public:
  void record(int changes) {
    idle_ = changes < 0.7 * least_ ? 0 : idle_ + 1;
    if (idle_ == 0) least_ = changes;
  }
  bool is_stuck() const { return idle_ >= 24; }

 private:
  int idle_ = 0;
  double least_ = HUGE_VAL;
};

bool is_balanced(const Increment& increment, const Attempt& attempt, double fraction) {
  Vector surplus = increment.problem().mode_forces(attempt.iterate.tractions);
  add(surplus, 1, increment.mode_loads(attempt.iterate));
  const Vector negligible =
      increment.negligible_forces(attempt.iterate, attempt.evaluation, fraction);
  for (int mode = 0; mode < count(surplus); ++mode) {
    if (!(std::abs(surplus[mode]) <= negligible[mode])) return false;
  }
  return true;
}

bool stands_on_hinge(const Increment& increment, const Attempt& attempt, const ModeSearch& search) {
  const NewtonSystem& problem = increment.problem();
  return increment.system.setup().input.finite && !increment.loads.time_step &&
         problem.modes <= 3 * (problem.dimension - 1) &&
         unconstrained_modes(increment, attempt.evaluation, hinge_lever).size() >
             search.unconstrained.size();
}

void halve_step(const Iterate& from, Iterate& to) {
  for (int point = 0; point < count(to.jumps); ++point) {
    to.tractions[point] = (from.tractions[point] + to.tractions[point]) / 2;
    to.jumps[point] = (from.jumps[point] + to.jumps[point]) / 2;
  }
  for (const auto part :
       {&Iterate::amplitudes, &Iterate::flow, &Iterate::further_loads, &Iterate::correction}) {
    for (double& value : to.*part) value /= 2;
    add(to.*part, 0.5, from.*part);
  }
  to.misfit = std::pow(std::sqrt(from.misfit) + std::sqrt(to.misfit), 2) / 4;
  to.magnitude = (from.magnitude + to.magnitude) / 2;
}

/// The bulk is linear, so a point between two iterates in balance is too, and costs no solve.
void search_line(Increment& increment, const Iterate& from, double ceiling, Attempt& attempt) {
  for (int halving = 0; halving < 6 && attempt.evaluation.merit > ceiling; ++halving) {
    halve_step(from, attempt.iterate);
    attempt.evaluation = increment.evaluate(attempt.iterate);
    attempt.solved = false;
  }
}

/// False if a nonlinear model cannot follow the iterate.
bool relinearise(Increment& increment, StepSolver& solver, bool has_settled, Attempt& attempt) {
  if (!attempt.iterate.configuration) return true;
  std::vector<Vec3> tractions = attempt.iterate.tractions;
  for (int point = 0; point < count(attempt.evaluation.responses); ++point)
    tractions[point] = attempt.evaluation.responses[point].traction;
  const Progression progression = solver.relinearise(attempt.iterate, tractions, has_settled);
  attempt.has_run_away = progression == Progression::failed;
  if (attempt.has_run_away) return attempt.solved = false;
  if (progression == Progression::partial) attempt.solved = false;
  if (progression != Progression::none)
    attempt.evaluation = increment.evaluate_moved(attempt.iterate, tractions);
  return true;
}

}  // namespace

Attempt newton(Increment& increment, StepSolver& solver, Iterate start, int most_iterations,
               Stepping stepping) {
  Attempt attempt;
  attempt.iterate = std::move(start);
  if (!relinearise(increment, solver, true, attempt)) return attempt;
  if (!attempt.iterate.configuration) attempt.evaluation = increment.evaluate(attempt.iterate);
  const bool is_cautious = stepping == Stepping::cautious;
  Watchdog watchdog;
  ChangeWatch changes;
  int mechanisms = 0;
  int last_release = 0;
  bool laws_held = false;
  double leeway = 1;
  while (attempt.iterations < most_iterations) {
    if (is_cautious) close_deepest_only(increment.comm(), attempt.iterate, attempt.evaluation);
    ModeSearch search = search_rigid_modes(increment, attempt.iterate, attempt.evaluation,
                                           stepping == Stepping::hinged ? hinge_lever : 0);
    attempt.has_met_hinge = attempt.has_met_hinge || stands_on_hinge(increment, attempt, search);
    if (!search.mechanism.empty() &&
        (increment.damping.factor > 0 || laws_held || ++mechanisms == 3)) {
      attempt.verdict = Verdict::mechanism;
      attempt.mechanism = std::move(search.mechanism);
      break;
    }
    const Linearisation linearisation{increment.linearise(attempt.iterate, attempt.evaluation),
                                      holding_springs(increment.problem(), search.unconstrained)};
    const Iterate from = attempt.iterate;
    ++attempt.iterations;
    attempt.solved = solver.solve(linearisation, attempt.iterate);
    if (!attempt.solved) break;
    const Evaluation before =
        std::exchange(attempt.evaluation, increment.evaluate(attempt.iterate));
    increment.count_status_changes(before, attempt.evaluation);
    bool is_close = attempt.evaluation.excess <= greatest_leeway;
    // The merit leaves out inertia, so in a short time step a sound correction can raise it.
    const bool is_smooth =
        increment.loads.time_step && increment.same_statuses(before, attempt.evaluation);
    if (!is_close && !is_smooth && !is_cautious)
      search_line(increment, from, watchdog.ceiling(), attempt);
    const bool has_settled =
        attempt.evaluation.excess < flickering_excess ||
        (attempt.iterate.configuration && increment.same_statuses(before, attempt.evaluation));
    if (!relinearise(increment, solver, has_settled, attempt)) break;
    is_close = is_close && attempt.evaluation.excess <= greatest_leeway;

    // A spring may keep only what is left when another iteration does not take it away.
    const double fraction = laws_held ? undriven_fraction : increment.scales.tolerance;
    laws_held = attempt.solved && attempt.iterate.in_balance && attempt.evaluation.excess <= leeway;
    if (laws_held && (search.unconstrained.empty() || is_balanced(increment, attempt, fraction))) {
      if (increment.damping.factor == 0 && increment.release(attempt.evaluation)) {
        attempt.evaluation = increment.evaluate(attempt.iterate);
        if (!(attempt.evaluation.excess <= leeway)) {
          most_iterations += attempt.iterations - std::exchange(last_release, attempt.iterations);
          watchdog = {};
          laws_held = false;
          continue;
        }
      }
      attempt.verdict = Verdict::converged;
      break;
    }
    if (is_close) {
      leeway = std::min(greatest_leeway, 10 * leeway);
    } else if (is_cautious) {
      changes.record(changed_statuses(increment.comm(), before, attempt.evaluation));
      if (changes.is_stuck()) break;
    } else {
      watchdog.record(attempt.evaluation.merit,
                      changed_statuses(increment.comm(), before, attempt.evaluation),
                      attempt.iterate.configuration != from.configuration);
      // The interior-point method would assemble a nonlinear model some fifty times.
      const bool goes_on = attempt.iterate.configuration && watchdog.is_dying_down();
      attempt.has_crept =
          watchdog.is_creeping() && !goes_on && attempt.evaluation.residual < creeping_residual;
      if (watchdog.is_stuck() || attempt.has_crept) break;
    }
  }
  attempt.status_changes = increment.status_changes;
  attempt.released = increment.released;
  return attempt;
}

}  // namespace stickslip

#include "path_following.h"

#include <algorithm>

#include "stickslip/laws/bond.h"
#include "stickslip/stepping/dissipation_control.h"
#include "stickslip/stepping/predictor.h"

namespace stickslip {
namespace {

/// This much of the last increment puts the points that softened in it on their softening branch.
constexpr double softening_nudge = 1e-3;

/// An increment that ends early with less than this part of its dissipation was stopped by mistake.
constexpr double least_part_of_target = 0.1;

double dissipation_of(const System& system, const Attempt& attempt) {
  double sum = 0;
  for (int point = 0; point < count(system.points()); ++point)
    sum += system.points()[point].area * attempt.evaluation.responses[point].fracture;
  return system.setup().comm.sum(sum);
}

}  // namespace

Trial PathFollowing::try_increment(double end) {
  const bool can_turn_back = progress_.done < progress_.ramp_end;
  const double target = can_turn_back
                            ? control_.limit_dissipation(bond_stock(
                                  committed_.system(), committed_.state(), committed_.balance()))
                            : 0;
  if (target == 0) return StaticProcedure::try_increment(end);

  Trial traced = trace(end, target);
  const Verdict verdict = traced.attempt.verdict;
  traced.is_withdrawn = verdict == Verdict::failed &&
                        setup_.comm.any(has_damage(traced.attempt.evaluation.interface)) &&
                        control_.cut_dissipation();
  if (verdict == Verdict::converged || traced.is_withdrawn) return traced;

  control_.lift_dissipation_limit();
  Trial jump = StaticProcedure::try_increment(end);
  jump.attempt.iterations += traced.attempt.iterations;
  return jump;
}

Trial PathFollowing::trace(double end, double target) {
  System& system = committed_.system();
  const State& state = committed_.state();
  const double base = std::max(end - progress_.done, 1e-3);
  const double start = (end - progress_.done) / base;
  const std::shared_ptr<const LoadState> earlier = loads_to(end - base);
  Trial trial{end, loads_to(end), {}};
  Increment increment = committed_.increment_to(*trial.loads);
  DissipationControl control(increment, system, *earlier, start,
                             start + std::max(0.25 * progress_.peak, 0.05) / base, target);
  Iterate guess = guess_iterate(setup_, {}, state, committed_.balance(), *state.loads);
  if (progress_.is_cracking && committed_.earlier().loads && !loads_.schedule().uses_time()) {
    control.allow_turning_back();
    const Iterate& now = state.iterate;
    const Iterate& before = committed_.earlier().iterate;
    for (int point = 0; point < count(guess.jumps); ++point) {
      guess.tractions[point] += softening_nudge * (now.tractions[point] - before.tractions[point]);
      guess.jumps[point] += softening_nudge * (now.jumps[point] - before.jumps[point]);
    }
    if (now.configuration)
      add(guess.correction, softening_nudge,
          travel_between(setup_.solid, *before.configuration, *now.configuration));
  }
  trial.attempt = newton(increment, control, guess, 40);
  if (trial.attempt.verdict == Verdict::failed && control.follow_restless_point(start)) {
    const int spent = trial.attempt.iterations;
    trial.attempt = newton(increment, control, std::move(guess), 20);
    trial.attempt.iterations += spent;
  }
  system.set_loads(state, *trial.loads);
  if (trial.attempt.verdict != Verdict::converged || control.place() == 0) return trial;

  // One more solve gives the bulk at the load that was found, which need not be linear in time.
  trial.end = end - control.place() * base;
  trial.loads = loads_to(trial.end);
  solve_again(trial);
  const bool is_false_stop =
      setup_.input.finite && trial.attempt.verdict == Verdict::converged &&
      dissipation_of(system, trial.attempt) < least_part_of_target * control.target();
  return is_false_stop ? past_false_stop(std::move(trial), end, target) : trial;
}

void PathFollowing::solve_again(Trial& trial) {
  System& system = committed_.system();
  const int iterations = trial.attempt.iterations;
  Increment increment = committed_.increment_to(*trial.loads);
  system.set_loads(committed_.state(), *trial.loads);
  trial.attempt = newton(increment, system, std::move(trial.attempt.iterate), 6);
  trial.attempt.iterations += iterations;
}

// The search for the load goes along a chord. That strains a body which only turns, and so finds
// damage where the true path has none.
Trial PathFollowing::past_false_stop(Trial traced, double end, double target) {
  const System& system = committed_.system();
  Trial whole = StaticProcedure::try_increment(end);
  whole.attempt.iterations = traced.attempt.iterations += whole.attempt.iterations;
  if (whole.attempt.verdict == Verdict::converged &&
      dissipation_of(system, whole.attempt) <= target)
    return whole;
  if (traced.end > progress_.done) {
    solve_again(traced);
  } else {
    traced.attempt.verdict = Verdict::failed;
  }
  return traced;
}

}  // namespace stickslip

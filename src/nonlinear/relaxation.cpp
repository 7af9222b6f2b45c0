#include <algorithm>

#include "stickslip/nonlinear/interior_point.h"
#include "stickslip/nonlinear/mode_search.h"
#include "stickslip/nonlinear/newton.h"

namespace stickslip {
namespace {

/// The force that the dashpots take from the rigid-body modes, in units of a negligible one.
double surplus_of(const Increment& increment, const Attempt& attempt, double& size) {
  const NewtonSystem& problem = increment.problem();
  std::vector<Vec3> drags(problem.points());
  for (int point = 0; point < problem.points(); ++point) {
    if (!increment.is_damped(point)) continue;
    drags[point] = increment.damping.factor * problem.stiffnesses[point] *
                   (attempt.iterate.jumps[point] - *increment.damping.anchors[point]);
  }
  const Vector forces = problem.mode_forces(drags);
  const Vector negligible =
      increment.negligible_forces(attempt.iterate, attempt.evaluation, undriven_fraction);
  double most = 0;
  for (int mode = 0; mode < problem.modes; ++mode)
    most = std::max(most, std::abs(forces[mode]) / std::max(negligible[mode], 1e-300));
  size = std::sqrt(dot(forces, forces));
  return most;
}

/// Linearises at an earlier iterate again.
void return_to(Iterate iterate, StepSolver& solver) {
  std::fill(iterate.correction.begin(), iterate.correction.end(), 0);
  const std::vector<Vec3> tractions = iterate.tractions;
  solver.relinearise(iterate, tractions, true);
}

/// Each round starts where the last one ended, with its dashpots anchored there. It is a time step
/// of a viscous interface, so it also finds the state that a snap at high friction leads to.
Attempt relax(Increment& plain, StepSolver& solver, Attempt failure, int rounds = 60) {
  Increment damped = plain;
  damped.damping = {0.1, std::vector<std::optional<Vec3>>(plain.problem().points()), {}};
  double& factor = damped.damping.factor;
  Attempt last;
  last.iterate = plain.committed.iterate;
  int iterations = failure.iterations;
  const auto finish = [&](Attempt& attempt, Verdict verdict) {
    attempt.verdict = verdict;
    attempt.iterations = iterations;
    return std::move(attempt);
  };

  double last_surplus = 0;
  Vector last_way;  // of the last round in which the load drove the modes
  for (int round = 0; round < rounds && factor < 1e4; ++round) {
    for (int point = 0; point < count(damped.damping.anchors); ++point) {
      if (damped.is_damped(point)) damped.damping.anchors[point] = last.iterate.jumps[point];
    }
    damped.damping.tractions = last.iterate.tractions;
    Attempt next = newton(damped, solver, last.iterate, 12);
    iterations += next.iterations;
    if (next.verdict == Verdict::mechanism) {
      // A body that has toppled may be in free fall by now. The way there is what tells the cause.
      if (!next.iterate.configuration || last_way.empty()) return finish(next, Verdict::mechanism);
      last.mechanism = std::move(last_way);
      return_to(last.iterate, solver);
      return finish(last, Verdict::mechanism);
    }
    if (next.verdict == Verdict::failed) {
      factor *= 6;
      continue;
    }

    double surplus = 0;
    const bool is_driven = surplus_of(damped, next, surplus) > 1 && surplus > 0.7 * last_surplus;
    if (is_driven && round > 0) {
      last_way = next.iterate.amplitudes;
      add(last_way, -1, last.iterate.amplitudes);
      if (plain.travel(next.iterate) > plain.longest_travel(next.iterate)) {
        next.mechanism = std::move(last_way);
        return finish(next, Verdict::mechanism);
      }
    }
    if (!is_driven && (factor < 1e-4 || plain.same_statuses(next.evaluation, last.evaluation))) {
      Attempt undamped = newton(plain, solver, next.iterate, 6);
      iterations += undamped.iterations;
      if (undamped.verdict == Verdict::converged) return finish(undamped, Verdict::converged);
    }
    factor = std::max(1e-14, factor / (next.iterations <= 2 ? 20 : next.iterations <= 5 ? 6 : 2));
    last_surplus = surplus;
    last = std::move(next);
  }
  return finish(failure, Verdict::failed);
}

// Far away, the linearised geometry of faceted surfaces has equilibria that mean nothing.
bool is_solution(const Increment& increment, const Attempt& attempt) {
  return attempt.verdict == Verdict::converged &&
         (attempt.iterate.configuration ||
          increment.travel(attempt.iterate) <= increment.longest_travel(attempt.iterate));
}

/// Whether points of a linear model have opened and closed in turn.
bool has_chattered(const Comm& comm, const Attempt& attempt) {
  const std::vector<int>& changes = attempt.status_changes;
  return attempt.verdict == Verdict::failed && !attempt.iterate.configuration &&
         comm.any(
             std::any_of(changes.begin(), changes.end(), [](int times) { return times >= 3; }));
}

}  // namespace

Attempt solve_increment(Increment& increment, StepSolver& solver, const Iterate& guess,
                        Effort effort) {
  solver.set_loads(increment.committed, increment.loads);
  Attempt attempt = newton(increment, solver, guess, 40);
  // The try that decides on a collapse goes on until it has run away, or for as long again thrice.
  for (int more = 0;
       more < 3 && effort.is_near_limit && !effort.is_bisecting &&
       attempt.verdict == Verdict::failed && solver.has_flowed() && !attempt.has_run_away;
       ++more) {
    const int earlier = attempt.iterations;
    attempt = newton(increment, solver, attempt.iterate, 40);
    attempt.iterations += earlier;
  }
  attempt.is_collapse = attempt.verdict == Verdict::failed && solver.has_flowed();
  if (attempt.is_collapse) {
    attempt.verdict = Verdict::mechanism;
    return attempt;
  }
  if (attempt.verdict == Verdict::failed && attempt.has_met_hinge) {
    increment.status_changes.clear();
    Attempt hinged = newton(increment, solver, guess, 20, Stepping::hinged);
    attempt.iterations = hinged.iterations += attempt.iterations;
    if (hinged.verdict != Verdict::failed) attempt = std::move(hinged);
  }
  const int modes = increment.loads.time_step ? 0 : increment.problem().modes;
  if (modes == 0 && has_chattered(increment.comm(), attempt)) {
    increment.status_changes.clear();
    Attempt cautious = newton(increment, solver, attempt.iterate, 100, Stepping::cautious);
    attempt.iterations = cautious.iterations += attempt.iterations;
    if (is_solution(increment, cautious)) return cautious;
  }
  // Less load makes it no easier for loose bodies to find their places.
  const bool is_settling = increment.scales.peak_traction == 0 && modes > 0 && !effort.has_places;
  // Nor for a pile in which one has rolled off a vertex of its mesh.
  const bool is_shifting = guess.configuration && modes > 3 * (increment.problem().dimension - 1);
  const bool gives_up = attempt.verdict == Verdict::failed && effort.gives_up;
  const bool is_brief = gives_up && !is_settling && !attempt.has_crept;
  if (is_brief && !is_shifting) return attempt;
  if (is_solution(increment, attempt)) return attempt;
  if (attempt.verdict != Verdict::converged && effort.is_bisecting) {
    attempt.verdict = Verdict::mechanism;
    return attempt;
  }

  // Bodies that have held so far are more likely to be at their limit than to have lost their way.
  const bool relaxes_first = increment.scales.peak_traction > 0 &&
                             (attempt.verdict == Verdict::mechanism || effort.is_near_limit);
  // In finite kinematics a mechanism may snap, and never comes to a steady motion. If a greater
  // load has met one too, it stands unless an equilibrium is found.
  const bool stands = effort.is_near_limit && attempt.verdict == Verdict::mechanism &&
                      attempt.iterate.configuration;
  if (relaxes_first && !is_brief) {
    attempt = stands ? relax(increment, solver, std::move(attempt), 15)
                     : relax(increment, solver, std::move(attempt));
    if (attempt.verdict != Verdict::failed) return attempt;
  }
  Attempt inside = interior_point(increment, solver, guess, is_brief);
  attempt.iterations = inside.iterations += attempt.iterations;
  inside.has_settled = is_settling || is_shifting;
  if (is_solution(increment, inside)) return inside;
  if (stands && relaxes_first) attempt.verdict = Verdict::mechanism;
  return relaxes_first || gives_up ? attempt : relax(increment, solver, std::move(attempt));
}

}  // namespace stickslip

#include "endings.h"

#include <fmt/format.h>

#include "stickslip/solve/diagnosis.h"
#include "stickslip/solve/report.h"

namespace stickslip {
namespace {

std::string moment_of(const Case& input, const StepProgress& progress, double fraction) {
  const int cycle = input.passes[progress.pass].cycle;
  return fmt::format("{:.4g} % into step \"{}\"{}", 100 * fraction, progress.step.name,
                     cycle > 1 ? fmt::format(", cycle {}", cycle) : "");
}

}  // namespace

void stop_at_limit(Analysis& analysis, StepProgress& progress, const Attempt& attempt) {
  const Case& input = analysis.setup.input;
  const Schedule& schedule = analysis.loads.schedule();
  const System& system = analysis.committed.system();
  const Mechanism mechanism =
      attempt.is_collapse ? describe_collapse(analysis.setup, system, analysis.committed.state())
                          : describe_mechanism(analysis.setup, system, attempt);
  const char* bearers = attempt.is_collapse ? "bodies" : "contacts";
  const double peak = progress.peak;
  const double fraction = peak < progress.ramp_end ? progress.blend(peak) : peak;
  const ControlValues last = analysis.loads.values_at(progress, peak);
  const NamedValues held = schedule.changing(last);
  const double turn = analysis.control.breakpoints().turn_after(peak);
  const NamedValues asked = schedule.changing(schedule.at(turn, progress.blend(turn)));
  Outcome& outcome = analysis.recorder.outcome();
  outcome.status = Status::no_equilibrium;
  outcome.limit = {progress.step.name, input.passes[progress.pass].cycle, fraction, held,
                   mechanism.bodies};
  outcome.message =
      fmt::format("No equilibrium in {} past {:.4g} % of its load: {}.",
                  step_title(input, progress.pass), 100 * fraction, mechanism.description);
  for (int i = 0; i < count(held) && !mechanism.is_unsupported; ++i) {
    if (held[i].second == asked[i].second) continue;
    outcome.message += fmt::format("\nThe {} can carry {} = {:.4g}; the step asks for {:.4g}.",
                                   bearers, held[i].first, held[i].second + 0.0, asked[i].second);
  }
  if (!mechanism.is_unsupported && !progress.is_undrained() &&
      (schedule.uses_time() || progress.step.kind == StepInput::Kind::consolidation)) {
    outcome.message += fmt::format("\nThe {} hold until step_time = {:.4g}, of {:.4g}.", bearers,
                                   last.clock.step_time, progress.step.duration);
  }
  if (attempt.is_collapse && progress.pass == 0 && peak == 0 && !input.initials.empty())
    outcome.message += "\nCheck that the initial stress lies within the yield surface.";
  if (mechanism.is_unsupported)
    outcome.message += "\nNo contact joins what moves to anything that is held: add a [[support]].";
  analysis.recorder.report(progress, true);
}

// Relaxation blurs the cause, so a few plain iterations show it.
void stop_at_failure(Analysis& analysis, Procedure& procedure, const Trial& trial) {
  Setup& setup = analysis.setup;
  const CommittedState& committed = analysis.committed;
  System& system = committed.system();
  StepProgress& progress = procedure.progress();
  analysis.recorder.report(progress, true);
  Increment increment = committed.increment_to(*trial.loads);
  system.set_loads(committed.state(), *trial.loads);
  const Attempt attempt = newton(increment, system, procedure.predict(*trial.loads), 10);
  Outcome& outcome = analysis.recorder.outcome();
  outcome.status = Status::not_converged;
  outcome.message = fmt::format(
      "No convergence in {} past {:.4g} % of its load, even in the shortest increment.\n{}",
      step_title(setup.input, progress.pass), 100 * progress.done,
      describe_failure(setup, system, attempt));

  State state = committed.state();
  EnergyBalance balance = committed.balance();
  if (!system.is_incremental()) {
    if (attempt.solved)
      state = {trial.loads, attempt.iterate, system.path().solution(attempt.iterate),
               attempt.evaluation.interface};
    balance = advance(balance, setup, system, committed.state(), state, attempt.evaluation);
  }
  StateSnapshot snapshot(setup, system, state, balance);
  analysis.recorder.observer().failure(snapshot);
}

void stop_at_obstacle(Analysis& analysis, StepProgress& progress, const std::string& obstacle) {
  Outcome& outcome = analysis.recorder.outcome();
  outcome.status = Status::not_converged;
  outcome.message = fmt::format("Stopped {}: {}",
                                moment_of(analysis.setup.input, progress, progress.done), obstacle);
  analysis.recorder.report(progress, true);
}

void stop_if_asked(Analysis& analysis, const StepProgress& progress) {
  const std::vector<Pass>& passes = analysis.setup.input.passes;
  const bool is_last = progress.done == 1 && progress.pass + 1 == count(passes);
  if (analysis.recorder.observer().goes_on(is_last) || is_last) return;
  Outcome& outcome = analysis.recorder.outcome();
  outcome.status = Status::interrupted;
  outcome.message =
      fmt::format("Interrupted {}.", moment_of(analysis.setup.input, progress, progress.peak));
}

}  // namespace stickslip

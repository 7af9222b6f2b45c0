#include "stepper.h"

#include "endings.h"

namespace stickslip {

Outcome Stepper::run(Observer& observer, const std::vector<std::string>& warnings) {
  const std::unique_ptr<Procedure>& procedure = analysis_.procedure;
  recorder_.start(observer, warnings);
  if (procedure) follow(*procedure);
  for (int pass = procedure ? procedure->progress().pass + 1 : 0;
       pass < count(analysis_.setup.input.passes) && goes_on(); ++pass) {
    open(pass);
    follow(*procedure);
  }
  if (goes_on()) recorder_.warn(analysis_.contact_watch.after_run());
  Outcome& outcome = recorder_.outcome();
  outcome.linear_solver = analysis_.committed.system().path().name();
  outcome.finite_from = analysis_.committed.finite_from();
  outcome.linear_iterations = analysis_.setup.linear_log.iterations;
  return outcome;
}

void Stepper::open(int pass) {
  const Timed timed(analysis_.setup.timings, "newton");
  analysis_.committed.begin_pass(pass);
  analysis_.procedure = make_procedure(analysis_.context(), {analysis_.setup.input, pass});
  Procedure& procedure = *analysis_.procedure;
  if (const std::unique_ptr<Procedure> prelude = procedure.prelude()) {
    prelude->open();
    while (prelude->progress().done < 1 && goes_on()) try_increment(*prelude);
    procedure.progress().iterations = prelude->progress().iterations;
  }
  if (goes_on()) procedure.open();
}

void Stepper::follow(Procedure& procedure) {
  const StepProgress& progress = procedure.progress();
  while (progress.done < 1 && goes_on()) {
    const StepProgress before = progress;
    try_increment(procedure);
    if (!goes_on()) return;
    recorder_.report_if_due(procedure, before);
    if (progress.done != before.done) stop_if_asked(analysis_, progress);
  }
}

void Stepper::try_increment(Procedure& procedure) {
  const Timed timed(analysis_.setup.timings, "newton");
  StepControl& control = analysis_.control;
  StepProgress& progress = procedure.progress();
  Trial trial = procedure.try_increment(control.propose(progress));
  const Attempt& attempt = trial.attempt;
  progress.iterations += attempt.iterations;
  recorder_.outcome().newton_iterations += attempt.iterations;
  if (attempt.verdict == Verdict::converged &&
      recorder_.observer().accept(trial.loads->controls.clock.time))
    return commit_if_good(procedure, trial);

  ++recorder_.outcome().cutbacks;
  if (attempt.verdict == Verdict::mechanism) {
    if (!control.cut_for_mechanism() &&
        !heed(analysis_.adaptation.review_mechanism(progress, trial), progress))
      stop_at_limit(analysis_, progress, attempt);
  } else if (!trial.is_withdrawn) {
    recorder_.warn(analysis_.increment_watch.after_failure(progress, attempt));
    if (!control.cut_for_failure() &&
        !heed(analysis_.adaptation.review_failure(progress), progress))
      stop_at_failure(analysis_, procedure, trial);
  }
}

void Stepper::commit_if_good(Procedure& procedure, Trial& trial) {
  const Timed timed(analysis_.setup.timings, "history");
  StepProgress& progress = procedure.progress();
  State state = procedure.settle(trial);
  if (!procedure.confirms(state)) return;
  EnergyBalance balance = procedure.account(trial, state);
  if (heed(analysis_.adaptation.review(progress, trial, state, balance), progress)) return;
  const ErrorEstimate error = procedure.estimate_error(trial, state, balance);
  if (!analysis_.control.accept(trial.end, error)) return;

  recorder_.warn(analysis_.increment_watch.after_success(progress, trial, error));
  if (procedure.passes_peak(trial, balance) && progress.is_unreported)
    recorder_.report(progress, false);
  procedure.commit(trial, std::move(state), std::move(balance));
  analysis_.adaptation.start_increment();
  const CommittedState& committed = analysis_.committed;
  recorder_.warn(analysis_.contact_watch.after_increment(committed.balance(), committed.state()));
  recorder_.warn(procedure.warnings());
}

bool Stepper::heed(const Adaptation::Review& review, StepProgress& progress) {
  for (const int contact : review.contacts) analysis_.contact_watch.forget_points(contact);
  if (!review.obstacle.empty()) stop_at_obstacle(analysis_, progress, review.obstacle);
  return review.is_void;
}

}  // namespace stickslip

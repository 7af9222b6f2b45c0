#include "stepper.h"

#include <algorithm>
#include <utility>

#include "endings.h"
#include "fluid_results.h"

namespace stickslip {
namespace {

/// This rank's own cells, with a point for each node.
BulkFields bare_cells(const Model& model) {
  BulkFields fields;
  std::vector<int> points(model.nodes.size(), -1);
  for (int cell = 0; cell < model.owned_cells; ++cell) {
    std::vector<int> own;
    for (const int node : model.cells.nodes(cell)) {
      if (points[node] < 0) {
        points[node] = count(fields.positions);
        fields.positions.push_back(model.nodes[node].position);
      }
      own.push_back(points[node]);
    }
    fields.cells.add(model.cells.shapes[cell], own);
  }
  return fields;
}

}  // namespace

Outcome Stepper::run(Observer& observer, const std::vector<std::string>& warnings) {
  const std::unique_ptr<Procedure>& procedure = analysis_.procedure;
  recorder_.start(observer, warnings);
  if (procedure) follow(*procedure);
  while (goes_on() &&
         (!procedure || procedure->progress().pass + 1 < count(analysis_.setup.input.passes))) {
    const int pass = procedure ? next_pass() : 0;
    if (!goes_on()) break;
    open(pass);
    follow(*procedure);
  }
  if (goes_on()) recorder_.warn(analysis_.contact_watch.after_run());
  Outcome& outcome = recorder_.outcome();
  outcome.linear_solver = analysis_.committed.system().path().name();
  outcome.finite_from = analysis_.committed.finite_from();
  outcome.linear_iterations = analysis_.setup.linear_log.iterations;
  outcome.time_steps = analysis_.setup.linear_log.time_steps;
  finish(observer);
  return outcome;
}

int Stepper::next_pass() {
  const StepProgress& progress = analysis_.procedure->progress();
  const CycleJumps::Landing landing = analysis_.jumps.after(progress, !is_judging_fatigue());
  if (landing.pass > progress.pass + 1) recorder_.forget_state();
  recorder_.warn(landing.warnings);
  recorder_.outcome().newton_iterations += jump_iterations_ = landing.iterations;
  follow_wear(landing.pass == progress.pass + 1);
  return landing.pass;
}

bool Stepper::is_judging_fatigue() const {
  return std::any_of(analysis_.fatigues.begin(), analysis_.fatigues.end(),
                     [](const FatigueWatch& fatigue) { return fatigue.is_recording(); });
}

void Stepper::follow_wear(bool may_stop) {
  if (!analysis_.setup.input.has_wear() || is_judging_fatigue()) return;
  recorder_.forget_state();
  StepProgress& progress = analysis_.procedure->progress();
  const std::string obstacle =
      analysis_.shape.follow(progress, recorder_.outcome().newton_iterations);
  if (may_stop) heed({false, {}, obstacle}, progress);
}

void Stepper::finish(Observer& observer) {
  const Case& input = analysis_.setup.input;
  Outcome& outcome = recorder_.outcome();
  for (int pass = 0; pass <= analysis_.procedure->progress().pass; ++pass) {
    const auto [step, cycle, inactive] = input.passes[pass];
    outcome.computed_cycles =
        std::max(outcome.computed_cycles, cycle - analysis_.jumps.skipped()[step]);
  }
  if (outcome.status == Status::interrupted) return;
  BulkFields map = analysis_.fatigues.empty() ? BulkFields() : bare_cells(analysis_.setup.model);
  for (const FatigueWatch& fatigue : analysis_.fatigues) fatigue.add_results(outcome, map);
  const Timed timed(analysis_.setup.timings, "output");
  observer.finish(recorder_.snapshot(), map);
}

void Stepper::open(int pass) {
  const Timed timed(analysis_.setup.timings, "newton");
  analysis_.jumps.open(pass);
  for (FatigueWatch& fatigue : analysis_.fatigues) fatigue.open(pass);
  recorder_.forget_state();
  analysis_.committed.begin_pass(pass);
  analysis_.procedure = make_procedure(analysis_.context(), {analysis_.setup.input, pass});
  Procedure& procedure = *analysis_.procedure;
  if (const std::unique_ptr<Procedure> prelude = procedure.prelude()) {
    prelude->open();
    while (prelude->progress().done < 1 && goes_on()) try_increment(*prelude);
    procedure.progress().iterations = prelude->progress().iterations;
  }
  procedure.progress().iterations += std::exchange(jump_iterations_, 0);
  if (goes_on()) procedure.open();
}

void Stepper::follow(Procedure& procedure) {
  const StepProgress& progress = procedure.progress();
  while (progress.done < 1 && goes_on()) {
    if (progress.done > 0) follow_wear(true);
    if (!goes_on()) return;
    const StepProgress before = progress;
    try_increment(procedure);
    if (!goes_on()) return;
    recorder_.report_if_due(procedure, before);
    if (progress.done != before.done) stop_if_asked(analysis_, progress);
  }
}

void Stepper::try_increment(Procedure& procedure) {
  const Timed timed(analysis_.setup.timings, "newton");
  recorder_.forget_state();
  StepControl& control = analysis_.control;
  StepProgress& progress = procedure.progress();
  Trial trial = procedure.try_increment(control.propose(progress));
  const Attempt& attempt = trial.attempt;
  progress.iterations += attempt.iterations;
  recorder_.outcome().newton_iterations += attempt.iterations;
  if (!trial.obstacle.empty()) return stop_at_obstacle(analysis_, progress, trial.obstacle);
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
  const bool is_confirmed = procedure.confirms(trial, state);
  if (Penetration* fluid = analysis_.loads.penetration()) recorder_.warn(fluid->take_warnings());
  if (!is_confirmed) return;
  EnergyBalance balance = procedure.account(trial, state);
  if (heed(analysis_.adaptation.review(progress, trial, state, balance), progress)) return;
  const ErrorEstimate error = procedure.estimate_error(trial, state, balance);
  if (!analysis_.control.accept(trial.end, error)) return;

  recorder_.warn(analysis_.increment_watch.after_success(progress, trial, error));
  if (procedure.passes_peak(trial, balance) && progress.is_unreported)
    recorder_.report(progress, false);
  recorder_.forget_state();
  const double from = progress.done;
  procedure.commit(trial, std::move(state), std::move(balance));
  analysis_.adaptation.start_increment();
  const CommittedState& committed = analysis_.committed;
  recorder_.warn(analysis_.contact_watch.after_increment(committed.balance(), committed.state()));
  recorder_.warn(procedure.warnings());
  recorder_.warn(analysis_.fault_watch.record());
  if (Seepage* seepage = analysis_.loads.seepage()) {
    raise_pore_sides(analysis_.setup, seepage->sides(), committed.state(),
                     recorder_.outcome().pore_sides);
    recorder_.warn(seepage->take_warnings());
  }
  if (!progress.is_undrained()) {
    for (FatigueWatch& fatigue : analysis_.fatigues)
      fatigue.record(progress, from, !analysis_.loads.schedule().uses_time());
  }
}

bool Stepper::heed(const Adaptation::Review& review, StepProgress& progress) {
  for (const int contact : review.contacts) analysis_.contact_watch.forget_points(contact);
  if (!review.contacts.empty()) analysis_.jumps.forget();
  if (!review.obstacle.empty()) stop_at_obstacle(analysis_, progress, review.obstacle);
  return review.is_void;
}

}  // namespace stickslip

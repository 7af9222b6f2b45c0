#include "recorder.h"

#include <algorithm>

#include "peaks.h"
#include "stickslip/core/archive.h"

namespace stickslip {

Recorder::Recorder(Setup& setup, CommittedState& committed)
    : setup_(setup), committed_(committed), last_cycles_(setup.input.steps.size()) {
  for (const Pass& pass : setup.input.passes) last_cycles_[pass.step] = pass.cycle;
}

StateSnapshot& Recorder::snapshot() {
  if (!snapshot_)
    snapshot_.emplace(setup_, committed_.system(), committed_.state(), committed_.balance());
  return *snapshot_;
}

void Recorder::start(Observer& observer, const std::vector<std::string>& warnings) {
  observer_ = &observer;
  if (outcome_.status == Status::interrupted) {
    outcome_.status = Status::converged;
    outcome_.message.clear();
  }
  setup_.linear_log.warn = [this](const std::string& message) { warn({message}); };
  std::vector<std::string>& known = outcome_.warnings;
  for (const std::string& warning : warnings) {
    if (std::find(known.begin(), known.end(), warning) == known.end()) known.push_back(warning);
  }
}

void Recorder::warn(const std::vector<std::string>& messages) {
  for (const std::string& message : messages) {
    outcome_.warnings.push_back(message);
    observer_->warning(message);
  }
}

NamedValues Recorder::present_values() const {
  return history_values(setup_, committed_.system(), committed_.state(), committed_.balance());
}

void Recorder::report_if_due(Procedure& procedure, const StepProgress& before) {
  StepProgress& progress = procedure.progress();
  const bool is_at_stop = progress.stops > before.stops;
  bool is_crowded = false;
  if (progress.done != before.done) {
    const double duration = procedure.averaging_time();
    if (duration > 0 && (!is_at_stop || !mean_forces_.empty()))
      mean_forces_.add(setup_.input, committed_.system().prescribed(), present_values(), duration);
    const double spacing = procedure.row_spacing();
    is_crowded = spacing > 0 &&
                 committed_.state().loads->controls.clock.time - outcome_.final.time < spacing;
  }
  const bool shows_all = progress.step.increments == 0 && !before.is_changing_at_once();
  const bool is_due = is_at_stop || progress.done < progress.peak || (shows_all && !is_crowded);
  if (progress.is_unreported && is_due) report(progress, progress.done == 1);
}

void Recorder::add_row(StepProgress& progress) {
  const Timed timed(setup_.timings, "history");
  progress.rows += progress.is_unreported ? 1 : 0;
  // Time stands all but still while a snap-back undoes some of the load.
  double time = committed_.state().loads->controls.clock.time;
  if (outcome_.increments > 0 && time <= outcome_.final.time)
    time = std::nextafter(outcome_.final.time + undrained_span * progress.step.duration, HUGE_VAL);
  outcome_.final = {progress.step.name,  setup_.input.passes[progress.pass].cycle,
                    progress.rows,       time,
                    progress.iterations, present_values()};
  mean_forces_.move_into(outcome_.final.values);
  ++outcome_.increments;
  committed_.end_flow_period();
  progress.iterations = 0;
  progress.is_unreported = false;
}

void Recorder::report(StepProgress& progress, bool ends_step) {
  if (progress.is_unreported || outcome_.increments == 0) add_row(progress);
  const int given = progress.step.increments;
  const int rows = given > 0 ? given + progress.rows - progress.stops : 0;
  Progress shown{progress.pass, rows, progress.peak, ends_step, progress.residual};
  for (int point = 0; point < setup_.contact_points(); ++point) {
    const ContactStatus status = committed_.balance().points[point].status;
    ++(status == ContactStatus::open    ? shown.open
       : status == ContactStatus::stick ? shown.stick
                                        : shown.slip);
  }
  setup_.comm.sum_each(shown.open, shown.stick, shown.slip);
  const Timed timed(setup_.timings, "output");
  observer_->increment(outcome_.final, shown, snapshot());
  const auto [step, cycle, inactive] = setup_.input.passes[progress.pass];
  const bool is_outer =
      cycle == 1 || cycle == last_cycles_[step] || outcome_.status != Status::converged;
  if (snapshot().has_bulk() || (ends_step && is_outer))
    raise_peaks(setup_, snapshot().bulk(), outcome_.final, outcome_.peaks);
}

// The rest of the outcome is set when the run ends.
void Recorder::serialize(const Archive& archive) {
  mean_forces_.serialize(archive["mean_forces"]);
  archive["outcome"].serialize("increments cutbacks newton_iterations warnings",
                               outcome_.increments, outcome_.cutbacks, outcome_.newton_iterations,
                               outcome_.warnings);
  serialize_peaks(archive["outcome"]["peaks"], outcome_.peaks);
  archive["outcome"]["pore_sides"].serialize_columns(
      "difference time share_of_a", outcome_.pore_sides,
      [](PoreSideUse& use) { return std::tie(use.difference, use.time, use.share_of_a); });
  const Archive row = archive["outcome"]["row"];
  auto& [step, cycle, increment, time, iterations, values] = outcome_.final;
  row.serialize("step cycle increment time iterations", step, cycle, increment, time, iterations);
  row.serialize_columns("columns values", values, [](std::pair<std::string, double>& value) {
    return std::tie(value.first, value.second);
  });
  if (archive.restores() && outcome_.increments > 0) outcome_.final.take_columns(present_values());
}

}  // namespace stickslip

#include "stickslip/stepping/load_builder.h"

#include <algorithm>

namespace stickslip {

LoadBuilder::LoadBuilder(Setup& setup)
    : setup_(setup),
      seepage_(setup.fluid ? std::make_unique<Seepage>(setup) : nullptr),
      penetration_(setup.input.has_penetration() ? std::make_unique<Penetration>(setup) : nullptr) {
  renew_schedule();
}

void LoadBuilder::renew_schedule() {
  schedule_ = std::make_unique<Schedule>(setup_.solid, setup_.dirichlet, setup_.interfaces,
                                         setup_.fluid.get());
}

void LoadBuilder::renew_schedule(const StepProgress& progress, ControlValues& present) {
  const std::unique_ptr<Schedule> old = std::move(schedule_);
  renew_schedule();
  schedule_->take_over(*old, progress.pass);
  const ControlValues fresh = values_at(progress, progress.done);
  for (int control = 0; control < count(fresh.values); ++control) {
    if (schedule_->depends_on_kinematics(control)) present.values[control] = fresh.values[control];
  }
}

State LoadBuilder::initial_state(System& system) {
  if (seepage_) seepage_->attach(system);
  const ControlValues rest = schedule_->at_rest();
  const Vector pressures = setup_.fluid ? setup_.fluid->matrices().initial_pressures : Vector();
  initial_ =
      std::make_unique<InitialEquilibrium>(setup_, system, build(system, rest, pressures, 0));
  return initial_->state(system, build(system, rest, pressures, 0));
}

ControlValues LoadBuilder::values_at(const StepProgress& progress, double fraction) const {
  return schedule_->at(progress.span * fraction, progress.blend(fraction));
}

std::shared_ptr<LoadState> LoadBuilder::build(const System& system, ControlValues values,
                                              const Vector& pressures, double relaxed,
                                              bool is_try) const {
  CoupledLoads coupled{initial_ ? initial_->forces(relaxed) : Vector(),
                       system.by_point(values, &ContactInput::pore_pressure),
                       {},
                       initial_ ? initial_->kept_tractions() : nullptr};
  if (seepage_) seepage_->press(pressures, coupled);
  if (penetration_) penetration_->press(values, is_try, coupled);
  return system.load_state(*schedule_, std::move(values), std::move(coupled));
}

std::shared_ptr<LoadState> LoadBuilder::build_for_try(const System& system, const State& committed,
                                                      const StepProgress& progress, double end,
                                                      std::optional<TimeStep> time_step) {
  ControlValues values = values_at(progress, end);
  const double duration = time_step ? time_step->duration
                                    : progress.span * progress.step.duration *
                                          (end - std::max(progress.done, progress.head_start));
  const Vector pressures =
      seepage_ ? seepage_->propose(committed, values, duration, progress.blend(end)) : Vector();
  if (penetration_) penetration_->start(system, committed, values.clock.time);
  std::shared_ptr<LoadState> loads =
      build(system, std::move(values), pressures, progress.relaxed(end), true);
  loads->time_step = std::move(time_step);
  if (seepage_ && seepage_->is_coupled()) loads->load.flow = seepage_->equations(committed, *loads);
  return loads;
}

std::shared_ptr<LoadState> LoadBuilder::build_within(const System& system, const State& committed,
                                                     const StepProgress& progress,
                                                     double fraction) const {
  ControlValues values = values_at(progress, fraction);
  const Vector pressures =
      seepage_ ? seepage_->conditions().with_prescribed(committed.loads->pressures, values)
               : Vector();
  return build(system, std::move(values), pressures, progress.relaxed(fraction));
}

void LoadBuilder::take_pressures(const System& system, const StepProgress& progress, double end,
                                 State& state) const {
  if (!seepage_ || !seepage_->is_coupled()) return;
  const LoadState& guess = *state.loads;
  const std::shared_ptr<LoadState> loads =
      build(system, guess.controls, seepage_->solved(guess, state.iterate, true),
            progress.relaxed(end), true);
  loads->time_step = guess.time_step;
  if (guess.time_step) {
    loads->time_step->middle =
        build(system, guess.acting().controls, seepage_->solved(guess, state.iterate, false),
              progress.relaxed((progress.done + end) / 2));
  }
  state.loads = loads;
  state.iterate.flow = state.iterate.further_loads = {};
  state.iterate.pore_change = 0;
}

}  // namespace stickslip

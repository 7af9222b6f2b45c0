#include "stickslip/stepping/procedure.h"

#include <algorithm>
#include <utility>

#include "consolidation.h"
#include "dynamic_procedure.h"
#include "fault_stepper.h"
#include "path_following.h"
#include "stickslip/loading/find_breakpoints.h"
#include "stickslip/nonlinear/converged_state.h"
#include "stickslip/nonlinear/mode_search.h"
#include "stickslip/stepping/dissipation_control.h"
#include "stickslip/stepping/increment_error.h"
#include "stickslip/stepping/predictor.h"
#include "stickslip/stepping/toughness.h"
#include "wearing_procedure.h"

namespace stickslip {
namespace {

/// The load at which a seal leaks is found to this part of itself.
constexpr double leak_bracket = 5e-3;

}  // namespace

std::unique_ptr<Procedure> make_procedure(const StepContext& context,
                                          const StepProgress& progress) {
  if (progress.step.kind == StepInput::Kind::dynamic)
    return std::make_unique<DynamicProcedure>(context, progress);
  const bool has_faults = has_rate_state(context.setup.input);
  if (progress.step.kind == StepInput::Kind::consolidation) {
    if (has_faults) return std::make_unique<QuasiDynamic<Consolidation>>(context, progress);
    return std::make_unique<Consolidation>(context, progress);
  }
  if (has_faults) return std::make_unique<QuasiDynamic<StaticProcedure>>(context, progress);
  if (context.setup.input.has_bonds()) return std::make_unique<PathFollowing>(context, progress);
  if (context.setup.input.has_wear()) return std::make_unique<WearingProcedure>(context, progress);
  return std::make_unique<StaticProcedure>(context, progress);
}

Procedure::Procedure(const StepContext& context, const StepProgress& progress)
    : setup_(context.setup),
      loads_(context.loads),
      committed_(context.committed),
      control_(context.control),
      progress_(progress) {}

void Procedure::open() {
  progress_.at_start = committed_.balance().energies;
  progress_.ramp_end = control_.begin(progress_, traits());
  set_velocities();
}

StepTraits Procedure::traits() const {
  const Case& input = setup_.input;
  const StepInput& step = progress_.step;
  const Schedule& schedule = loads_.schedule();
  StepTraits traits;
  if (progress_.is_undrained()) return traits;
  traits.uses_time = schedule.uses_time();
  traits.has_memory = !input.contacts.empty() || !setup_.solid.is_linear() ||
                      setup_.solid.has_plasticity() || step.kind != StepInput::Kind::statics;
  if (input.revision == Revision::first) {
    traits.bend = [&schedule](double from, double to) { return schedule.bend(from, to); };
  } else if (step.increments == 0 || traits.has_memory) {
    traits.breakpoints = find_breakpoints(schedule, step.kind == StepInput::Kind::dynamic);
  }
  return traits;
}

bool Procedure::has_constant_loads() const {
  return loads_.schedule().is_idle() &&
         (progress_.pass > 0 || loads_.initial_equilibrium().is_at_rest());
}

std::shared_ptr<LoadState> Procedure::loads_to(double end) {
  return loads_.build_for_try(committed_.system(), committed_.state(), progress_, end);
}

Iterate Procedure::predict(const LoadState& loads) {
  if (const std::optional<Preview>& preview = committed_.preview()) {
    if (std::optional<Iterate> iterate = previewed_iterate(*preview, committed_.state(), loads))
      return std::move(*iterate);
  }
  return guess_iterate(setup_, committed_.earlier(), committed_.state(), committed_.balance(),
                       loads);
}

// With a nonlinear bulk a shorter increment is the likelier cure, so only the third and the fourth
// try go on to relaxation.
Trial Procedure::try_increment(double end) {
  const std::shared_ptr<const LoadState> loads = loads_to(end);
  Increment increment = committed_.increment_to(*loads);
  const bool gives_up =
      control_.has_fair_fallback() || (committed_.system().is_incremental() &&
                                       (control_.failures() < 2 || control_.failures() > 3));
  return {end, loads,
          solve_increment(increment, committed_.system(), predict(*loads),
                          {control_.is_bisecting(), control_.has_barrier(), gives_up,
                           committed_.preview().has_value()})};
}

State Procedure::settle(Trial& trial) {
  Attempt& attempt = trial.attempt;
  Increment increment = committed_.increment_to(*trial.loads);
  increment.status_changes = attempt.status_changes;
  increment.released = attempt.released;
  State state = converged_state(committed_.system(), committed_.state(), trial.loads, attempt);
  attempt.mechanism = remove_drift(increment, state, attempt.evaluation);
  state.interface = attempt.evaluation.interface;
  loads_.take_pressures(committed_.system(), progress_, trial.end, state);
  return state;
}

bool Procedure::confirms(const Trial& trial, const State& state) {
  if (Penetration* fluid = loads_.penetration()) {
    const bool is_long = trial.end - progress_.done > std::max(leak_bracket * trial.end, 1e-4);
    if (!fluid->confirms(committed_.system(), state,
                         [&] { return is_long && control_.cut_for_pairing(); }))
      return false;
  }
  Seepage* seepage = loads_.seepage();
  return seepage == nullptr ||
         seepage->confirms(committed_.state(), state, [&] { return control_.cut_for_failure(); });
}

EnergyBalance Procedure::account(const Trial& trial, const State& state) const {
  const System& system = committed_.system();
  const State& from = committed_.state();
  EnergyBalance balance =
      advance(committed_.balance(), setup_, system, from, state, trial.attempt.evaluation);
  balance.initial_stress_work = loads_.initial_equilibrium().work(system, state);
  if (const Seepage* seepage = loads_.seepage())
    seepage->account(from, state, trial.attempt.iterate.flow, balance);
  return balance;
}

ErrorEstimate Procedure::estimate_error(const Trial& trial, const State& state,
                                        const EnergyBalance& balance) const {
  ErrorEstimate error;
  // A pile settles in one of many ways, and under a shorter increment it only does so again.
  if (progress_.step.increments == 0 && !trial.attempt.has_settled)
    error.discretisation = discretisation_error(trial.end, state, balance);
  error.is_straight = progress_.step.increments == 0 &&
                      progress_.step.kind == StepInput::Kind::statics &&
                      !progress_.is_changing_at_once() &&
                      stays_linear(setup_, committed_.state(), state, balance,
                                   (1 - trial.end) / (trial.end - progress_.done));
  error.geometry = state.geometric_excess;
  error.dissipated = balance.energies.fracture - committed_.balance().energies.fracture;
  if (error.dissipated > 0 && !trial.loads->time_step)
    error.bonds = bond_error(committed_.system(), state, balance);
  return error;
}

// The work per load fraction is the mean force of an increment, where motions drive it.
bool Procedure::passes_peak(const Trial& trial, const EnergyBalance& balance) {
  if (!setup_.input.has_bonds() || trial.loads->time_step) return false;
  const Energies& before = committed_.balance().energies;
  progress_.is_cracking = balance.energies.fracture > before.fracture;
  const bool was_rising = std::exchange(progress_.is_rising, false);
  if (trial.end <= progress_.done)
    return trial.end < progress_.done && progress_.done == progress_.peak;
  const double force = (balance.energies.external - before.external) / (trial.end - progress_.done);
  const bool falls = was_rising && force < progress_.peak_force && progress_.is_cracking;
  progress_.is_rising = force > progress_.peak_force;
  progress_.peak_force = std::max(progress_.peak_force, force);
  return falls;
}

void Procedure::commit(const Trial& trial, State state, EnergyBalance balance) {
  measure_toughness(setup_, committed_.state(), state, committed_.balance(), balance);
  if (Seepage* seepage = loads_.seepage()) seepage->commit(committed_.state(), state);
  if (Penetration* fluid = loads_.penetration()) fluid->commit();
  committed_.commit(std::move(state), std::move(balance));
  if (trial.end == StepControl::next_stop(progress_) && !progress_.is_undrained())
    ++progress_.stops;
  progress_.done = trial.end;
  progress_.peak = std::max(progress_.peak, trial.end);
  progress_.residual = trial.attempt.evaluation.residual;
  progress_.is_unreported = true;
}

}  // namespace stickslip

#include "dynamic_procedure.h"

#include <fmt/format.h>

#include <algorithm>

namespace stickslip {
namespace {

/// The least fraction of the step over which the speed of what is prescribed is measured.
constexpr double instant = 1e-6;

/// The part of its energy that a step may lose to the discretisation without a warning.
constexpr double tolerated_loss = 0.1;

std::vector<std::string> loss_warnings(const StepInput& step, const Energies& at_start,
                                       const Energies& at_end, double peak_energy) {
  const double lost = at_end.numerical - at_start.numerical;
  const double scale = std::max({peak_energy, at_end.friction - at_start.friction,
                                 at_end.external - at_start.external, lost});
  if (lost <= tolerated_loss * scale) return {};
  return {fmt::format(
      "step \"{}\" lost {:.0f} % of its energy in impacts and vibrations that it does not resolve: "
      "see energy.numerical. Make the time steps shorter, and the cells where bodies hit smaller.",
      step.name, 100 * lost / scale)};
}

}  // namespace

std::shared_ptr<LoadState> DynamicProcedure::loads_at(double fraction) const {
  return loads_.build_within(committed_.system(), committed_.state(), progress_, fraction);
}

TimeStep DynamicProcedure::time_step(double start, double end, double length) const {
  const double lag = std::min(end - start, std::max(instant, 1e-3 * (end - start)));
  const double time = progress_.step.duration;
  return {&progress_.step,     time * length, loads_at((start + end) / 2),
          loads_at(end - lag), time * lag,    control_.breakpoints().turns() / 2.0};
}

void DynamicProcedure::set_velocities() {
  const std::shared_ptr<LoadState> opening = loads_at(instant);
  opening->time_step = time_step(0, instant, instant);
  committed_.set_velocities(committed_.integrator().start_motion(committed_.state(), *opening));
  if (loads_.seepage() != nullptr && !starts_with_jump())
    loads_.seepage()->midpoint().start_from(committed_.state().loads->pressures);
}

// A value that jumps changes far more in the first instant than in the second.
bool DynamicProcedure::starts_with_jump() const {
  const ValuesByControl& before = committed_.state().loads->controls.values;
  const ValuesByControl first = loads_.values_at(progress_, instant).values;
  const ValuesByControl second = loads_.values_at(progress_, 2 * instant).values;
  const auto change = [](Vector from, const Vector& to) {
    from.resize(std::max(from.size(), to.size()));
    add(from, -1, to);
    return largest(from);
  };
  bool jumps = false;
  for (int control = 0; control < count(first); ++control) {
    jumps = jumps ||
            change(before[control], first[control]) >
                10 * change(first[control], second[control]) + instant * largest(first[control]);
  }
  return setup_.comm.max(jumps ? 1 : 0) > 0;
}

std::shared_ptr<LoadState> DynamicProcedure::loads_to(double end) {
  TimeStep step = time_step(progress_.done, end, control_.length());
  TimeIntegrator::prepare(committed_.state(), step);
  return loads_.build_for_try(committed_.system(), committed_.state(), progress_, end,
                              std::move(step));
}

Iterate DynamicProcedure::predict(const LoadState& loads) {
  return TimeIntegrator::predict(committed_.state(), *loads.time_step);
}

State DynamicProcedure::settle(Trial& trial) {
  State state = Procedure::settle(trial);
  committed_.integrator().finish(committed_.state(), trial.attempt, state);
  return state;
}

double DynamicProcedure::discretisation_error(double /*end*/, const State& state,
                                              const EnergyBalance& /*balance*/) const {
  return state.motion->error;
}

// The rows double between two leaps, so that those that fail cost little.
ErrorEstimate DynamicProcedure::estimate_error(const Trial& trial, const State& state,
                                               const EnergyBalance& balance) const {
  ErrorEstimate error = Procedure::estimate_error(trial, state, balance);
  const int rows = progress_.rows;
  error.may_be_slow = state.motion->is_driven && rows >= 8 && (rows & (rows - 1)) == 0;
  error.is_slow = state.motion->is_slow;
  return error;
}

double DynamicProcedure::row_spacing() const {
  return committed_.state().motion->vibration.row_spacing;
}

double DynamicProcedure::averaging_time() const {
  if (progress_.step.increments == 0 || setup_.input.revision == Revision::first) return 0;
  return committed_.state().loads->time_step->duration;
}

std::vector<std::string> DynamicProcedure::warnings() const {
  if (progress_.done < 1 || setup_.input.passes[progress_.pass].cycle > 1) return {};
  const DynamicState& motion = *committed_.state().motion;
  std::vector<std::string> all = loss_warnings(
      progress_.step, progress_.at_start, committed_.balance().energies, motion.trend.peak_energy);
  if (progress_.step.increments > 0) return all;
  for (std::string& warning : vibration_warnings(progress_.step.name, motion.vibration))
    all.push_back(std::move(warning));
  return all;
}

}  // namespace stickslip

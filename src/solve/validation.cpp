#include "stickslip/solve/validation.h"

#include <limits>
#include <set>

#include "stickslip/solve/point_laws.h"

namespace stickslip {
namespace {

/// True if the step solves for pressures and displacements together.
bool validate_flow(const Setup& setup, const StepInput& step, const std::vector<Control>& controls,
                   const Constraints& constraints) {
  require_determined(*setup.fluid, step, controls, constraints.basis());
  if (step.kind == StepInput::Kind::statics ||
      setup.comm.max(largest(setup.fluid->free_rows(constraints.prescribed(), step.kind))) == 0)
    return false;
  if (setup.input.linear == LinearChoice::condensed) {
    throw InputError(step.origin,
                     "the condensed path cannot solve for pore pressures in a consolidation step. "
                     "Leave solver.linear at \"auto\".");
  }
  return true;
}

}  // namespace

void validate_steps(Setup& setup) {
  Schedule schedule(setup.solid, setup.holds, setup.interfaces, setup.fluid.get());
  Loading loading = schedule.at_rest();
  const Schedule::Handover unknown = [&](int control) {
    return Vector(loading.values[control].size(), std::numeric_limits<double>::quiet_NaN());
  };
  std::vector<bool> prescribed;
  std::vector<Control> controls = setup.input.controls;
  std::set<std::pair<int, int>> transitions;
  for (int pass = 0; pass < count(setup.input.passes); ++pass) {
    const StepInput& step = setup.input.steps[setup.input.passes[pass].step];
    prescribed = prescribed_in(setup.input, pass, prescribed);
    for (const auto& [control, change] : step.changes) controls[control] = change;
    if (!transitions
             .emplace(pass > 0 ? setup.input.passes[pass - 1].step : -1,
                      setup.input.passes[pass].step)
             .second)
      continue;
    schedule.begin(pass, loading, unknown);
    const Constraints constraints(setup.solid, setup.holds, prescribed);
    if (setup.fluid && validate_flow(setup, step, controls, constraints))
      setup.has_coupled_flow = true;
    for (const double fraction : {0.13, 0.38, 0.62, 0.87, 1.0}) {
      loading = schedule.at(fraction, step.ramp ? fraction : 1);
      constraints.motions(loading.values);
      Vector friction = setup.by_site(loading, &ContactInput::friction, setup.contact_points());
      point_laws(setup, loading, friction);
    }
  }
}

}  // namespace stickslip

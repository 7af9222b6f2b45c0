#include "stickslip/solve/setup.h"

#include <algorithm>
#include <limits>
#include <set>

#include "stickslip/solve/point_laws.h"

namespace stickslip {
namespace {

/// True if the step solves for pressures and displacements together.
bool rehearse_flow(const Setup& setup, const StepInput& step, const std::vector<Control>& controls,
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

/// Evaluates every step, so that a bad value is refused before anything is solved.
void rehearse(Setup& setup) {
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
    if (setup.fluid && rehearse_flow(setup, step, controls, constraints))
      setup.has_coupled_flow = true;
    for (const double fraction : {0.13, 0.38, 0.62, 0.87, 1.0}) {
      loading = schedule.at(fraction, step.ramp ? fraction : 1);
      constraints.motions(loading.values);
      Vector friction = setup.by_site(loading, &ContactInput::friction, setup.contact_points());
      point_laws(setup, loading, friction);
    }
  }
}

}  // namespace

Setup::Setup(const Comm& communicator, Case case_input,
             const std::function<Model(const Case&, Timings&)>& build)
    : comm(communicator),
      input(std::move(case_input)),
      model(build(input, timings)),
      solid(comm, input, model),
      holds(holds_by_control(solid)),
      first_sites{0},
      probes(solid) {
  const Constraints first(solid, holds, prescribed_in(input, 0, {}));
  {
    const Timed timed(timings, "contact");
    for (int contact = 0; contact < count(input.contacts); ++contact) {
      const std::unique_ptr<Sliding>& sliding = slidings.emplace_back(
          input.slides(input.contacts[contact]) ? new Sliding(solid, first, contact) : nullptr);
      interfaces.push_back(sliding ? sliding->interface() : pair_contact(solid, first, contact));
      first_sites.push_back(first_sites.back() + count(interfaces.back().points));
    }
  }
  const Timed timed(timings, "assembly");
  if (input.has_porous_material() || !input.pores.empty())
    fluid = std::make_unique<Fluid>(solid, first, interfaces);
  rehearse(*this);
}

void Setup::reload(const Case& other) {
  input.parameters = other.parameters;
  input.controls = other.controls;
  input.steps = other.steps;
  linear_log.iterations = 0;
  rehearse(*this);
}

int Setup::contact_of(int site) const {
  return static_cast<int>(std::upper_bound(first_sites.begin(), first_sites.end(), site) -
                          first_sites.begin()) -
         1;
}

Vector Setup::by_site(const Loading& loading, int ContactInput::*control, int sites) const {
  Vector values(sites);
  for (int contact = 0; contact < count(interfaces); ++contact) {
    const Vector& own = loading.values[input.contacts[contact].*control];
    std::copy(own.begin(), own.end(), values.begin() + first_sites[contact]);
  }
  return values;
}

const ContactPoint& Setup::point(int site) const {
  const int contact = contact_of(site);
  return interfaces[contact].points[site - first_sites[contact]];
}

}  // namespace stickslip

// What the tables of a case come to on its mesh, for the user to compare with what was meant.
#include <map>
#include <set>

#include "stickslip/solid/loads.h"
#include "stickslip/solve/report.h"

namespace stickslip {
namespace {

/// This rank's part, with the controls as they stand.
Vec3 own_resultant(const Solid& solid, int load, const std::vector<Control>& controls,
                   const Clock& clock) {
  const LoadInput& input = solid.input().loads[load];
  Vec3 sum;
  for (int component = 0; component < load_components(solid, load); ++component) {
    const auto& [mode, field] = controls[input.controls[component]];
    if (mode == Control::Mode::free || (!field.uses_position() && field({}, clock) == 0)) continue;
    const NodalLoad nodal(solid, load, component);
    sum += input.kind == LoadInput::Kind::spin
               ? std::pow(field({}, clock), 2) * nodal.resultant(nodal.forces(Field(1), clock))
               : nodal.resultant(nodal.forces(field, clock));
  }
  return sum;
}

std::vector<LoadSummary> load_summaries(const Solid& solid) {
  const Case& input = solid.input();
  std::map<int, int> load_of_control;
  for (int load = 0; load < count(input.loads); ++load) {
    for (int component = 0; component < load_components(solid, load); ++component)
      load_of_control[input.loads[load].controls[component]] = load;
  }
  std::vector<LoadSummary> summaries;
  std::vector<Control> controls = input.controls;
  const auto last_first = input.passes.rend() - 1 -
                          std::find_if(input.passes.rbegin(), input.passes.rend(),
                                       [](const Pass& pass) { return pass.cycle == 1; });
  double time = 0;
  for (const Pass& pass : input.passes) {
    const StepInput& step = input.steps[pass.step];
    time += step.duration;
    if (&pass - input.passes.data() > last_first) break;
    std::set<int> changed;
    for (const auto& [control, change] : step.changes) {
      controls[control] = change;
      const auto load = load_of_control.find(control);
      if (load != load_of_control.end() && pass.cycle == 1) changed.insert(load->second);
    }
    for (const int load : changed) {
      Vec3 force = own_resultant(solid, load, controls, {time, step.duration});
      for (double& component : force.entries) component = solid.comm().sum(component) + 0.0;
      summaries.push_back({input.loads[load].name, step.name, force});
    }
  }
  return summaries;
}

}  // namespace

void add_inventory(const Setup& setup, Overview& overview) {
  const Model& model = setup.model;
  for (int group = 0; group < count(model.group_sizes); ++group) {
    const GroupSize& size = model.group_sizes[group];
    overview.group_sizes.push_back(
        {model.group_names[group], size.dimension, size.members, size.measure});
  }
  overview.loads = load_summaries(setup.solid);
  for (const PeriodicInput& periodic : setup.input.periodics) {
    if (periodic.angle != 0)
      overview.sector = {std::abs(periodic.angle), periodic.axis, periodic.at};
  }
  for (int probe = 0; probe < count(setup.input.probes); ++probe) {
    overview.probes.push_back(
        {setup.input.probes[probe].name, model.bodies[setup.probes.body(probe)].name});
  }
}

}  // namespace stickslip

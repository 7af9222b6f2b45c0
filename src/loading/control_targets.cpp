#include "stickslip/loading/control_targets.h"

#include <fmt/format.h>

#include "stickslip/laws/interface_law.h"
#include "stickslip/solid/temperatures.h"

namespace stickslip {
namespace {

using Mode = Control::Mode;
using Role = ControlTarget::Role;

constexpr std::array<const char*, 6> motion_keys{"x", "y", "z", "rx", "ry", "rz"};
constexpr std::array<const char*, 6> load_keys{"fx", "fy", "fz", "mx", "my", "mz"};

void name_targets(const Solid& solid, std::vector<ControlTarget>& targets) {
  const Case& input = solid.input();
  const auto declare = [&](int control, Role role, int table, int component,
                           const std::string& name) {
    ControlTarget& target = targets[control];
    target.role = role;
    target.table = table;
    target.component = component;
    target.name = name;
  };
  for (int s = 0; s < count(input.supports); ++s) {
    for (int key = 0; key < 4; ++key) {
      declare(input.supports[s].controls[key], Role::support, s, key,
              input.supports[s].name + '.' + (key < 3 ? motion_keys[key] : "normal"));
    }
  }
  for (int l = 0; l < count(input.loads); ++l) {
    const LoadInput& load = input.loads[l];
    const std::string name = load.name + '.' +
                             std::array{"pressure", "traction", "force",
                                        "gravity",  "speed",    "nodal_force"}[static_cast<int>(
                                 load.kind)];
    const bool spin = load.kind == LoadInput::Kind::spin;
    const int components = load_components(solid, l);
    for (int c = 0; c < components; ++c) {
      declare(load.controls[c],
              spin                  ? Role::spin
              : input.follows(load) ? Role::follower
                                    : Role::load,
              l, c, components == 1 ? name : name + '.' + motion_keys[c]);
    }
  }
  for (int scalar = 0; scalar < solid.scalars(); ++scalar) {
    const int bolt = scalar - solid.bolt_scalar(0);
    if (solid.control_of(scalar) < 0) continue;
    declare(solid.control_of(scalar), Role::scalar, scalar, bolt < 0 ? scalar % 6 : -1,
            bolt < 0 ? input.rigids[scalar / 6].name : input.bolts[bolt].name + ".force");
  }
  for (int c = 0; c < count(input.contacts); ++c) {
    declare(input.contacts[c].gap, Role::gap, c, 0, input.contacts[c].name + ".gap");
    declare(input.contacts[c].friction, Role::friction, c, 0, input.contacts[c].name + ".friction");
    declare(input.contacts[c].cohesion, Role::cohesion, c, 0,
            input.contacts[c].name + ".friction.cohesion");
    declare(input.contacts[c].pore_pressure, Role::pore_pressure, c, 0,
            input.contacts[c].name + ".pore_pressure");
    if (const std::optional<PenetrationInput>& fluid = input.contacts[c].penetration)
      declare(fluid->control, Role::uniform, c, 0, input.contacts[c].name + ".penetration");
    for (int d = 0; input.contacts[c].slip && d < 3; ++d)
      declare((*input.contacts[c].slip)[d], Role::uniform, c, d,
              input.contacts[c].name + ".slip." + motion_keys[d]);
    for (int l = 0; l < count(input.contacts[c].laws); ++l) {
      const InterfaceLaw& law = interface_laws()[l];
      for (int k = 0; law.is_friction() && k < count(law.keys); ++k)
        declare(input.contacts[c].laws[l][k], Role::law, c, 0,
                fmt::format("{}.friction.{}", input.contacts[c].name, law.keys[k].name));
    }
  }
  for (int e = 0; e < count(input.equations); ++e)
    declare(input.equations[e].control, Role::uniform, e, 0, input.equations[e].name + ".value");
  for (int t = 0; t < count(input.temperatures); ++t) {
    declare(input.temperatures[t].control, Role::temperature, t, 0,
            input.temperatures[t].name + ".value");
    targets[input.temperatures[t].control].nodes = warmed_nodes(solid, t);
  }
  for (int p = 0; p < count(input.pores); ++p)
    declare(input.pores[p].control, Role::pore, p, 0, input.pores[p].name);
}

void prepare_loads(const Solid& solid, std::vector<ControlTarget>& targets) {
  std::vector<bool> varies(targets.size());
  std::vector<bool> acts(targets.size());
  const auto note = [&](int control, const Control& given) {
    if (targets[control].role != Role::load || given.mode == Mode::free) return;
    varies[control] = varies[control] || given.value.uses_position();
    acts[control] =
        acts[control] || varies[control] || given.value.uses_time() || given.value() != 0;
  };
  for (int control = 0; control < count(targets); ++control)
    note(control, solid.input().controls[control]);
  for (const StepInput& step : solid.input().steps) {
    for (const auto& [control, change] : step.changes) note(control, change);
  }
  for (int control = 0; control < count(targets); ++control) {
    ControlTarget& target = targets[control];
    if (target.role == Role::load && !acts[control]) target.role = Role::none;
    if (target.role != Role::load && target.role != Role::spin) continue;
    target.nodal.emplace(solid, target.table, target.component);
    target.is_uniform = !varies[control];
    if (target.is_uniform) target.unit_forces = target.nodal->forces(Field(1), {});
  }
}

}  // namespace

std::string ControlTarget::key(const Control& given) const {
  if (role == Role::scalar && component >= 0)
    return name + '.' + (is_prescribed(given) ? motion_keys : load_keys)[component];
  // Checkpoints know a bolt by its force, whatever drives it.
  if (role == Role::scalar && given.mode == Mode::motion)
    return name.substr(0, name.rfind('.')) + ".shortening";
  if (role == Role::pore) return name + (is_prescribed(given) ? ".pressure" : ".inflow");
  return name;
}

std::vector<ControlTarget> control_targets(const Solid& solid) {
  std::vector<ControlTarget> targets(solid.input().controls.size());
  name_targets(solid, targets);
  prepare_loads(solid, targets);
  return targets;
}

}  // namespace stickslip

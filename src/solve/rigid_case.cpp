#include "stickslip/solve/rigid_case.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "stickslip/laws/tied.h"
#include "stickslip/loading/find_breakpoints.h"
#include "stickslip/nonlinear/system.h"
#include "stickslip/solve/validation.h"

namespace stickslip {
namespace {

/// The pyramid falls short of the solver's cone by at most 0.12 %.
constexpr int edges = 64;

void refuse_what_needs_strain(const Case& input) {
  const char* reason =
      "the rigid hold test has no {}. Use stickslip run, or give the contacts a \"pore_pressure\" "
      "and the bodies their loads.";
  const auto refuse = [&](const Origin& origin, const char* what) {
    throw InputError(origin, fmt::format(fmt::runtime(reason), what));
  };
  if (!input.initials.empty()) refuse(input.initials[0].origin, "[[initial]] state");
  if (!input.pores.empty()) refuse(input.pores[0].origin, "[[pore]] conditions");
  if (!input.temperatures.empty()) refuse(input.temperatures[0].origin, "[[temperature]]");
  for (const MaterialInput& material : input.materials) {
    if (material.porous) refuse(material.origin, "porous bodies");
  }
}

void refuse_what_needs_motion(const Case& input) {
  const auto refuse = [](const Origin& origin, const char* what) {
    throw InputError(origin, fmt::format("the rigid hold test has no {}. Remove that, or use "
                                         "stickslip run.",
                                         what));
  };
  if (input.finite) refuse(input.kinematics_origin, "finite kinematics");
  for (const StepInput& step : input.steps) {
    if (step.kind == StepInput::Kind::dynamic) refuse(step.origin, "dynamic steps");
  }
  for (const RigidInput& rigid : input.rigids) {
    if (rigid.springs != std::array<double, 6>{}) refuse(rigid.origin, "springs");
  }
  for (const ContactInput& contact : input.contacts) {
    if (contact.penetration) refuse(contact.origin, "\"penetration\"");
    if (has_friction_laws(input, contact))
      refuse(contact.origin, "friction but Coulomb's, with one coefficient and a cohesion");
  }
}

std::vector<RigidBody> bodies_of(const Setup& setup, const System& system,
                                 const LoadState& load_state) {
  const Model& model = setup.model;
  std::vector<Vec3> loads(model.bodies.size());
  for (int node = 0; node < count(model.nodes); ++node) {
    for (int i = 0; i < model.dimension; ++i)
      loads[model.nodes[node].body][i] += load_state.forces[setup.solid.unknown(node, i)];
  }
  std::map<std::pair<int, int>, RigidBody> bodies;
  const int modes = system.problem().modes;
  for (int mode = 0; mode < modes; ++mode) {
    Vector amplitudes(modes);
    amplitudes[mode] = 1;
    for (const BodyMotion& motion : system.rigid_modes().describe(amplitudes)) {
      if (motion.travel() < 1e-9) continue;
      const double load = motion.body < 0 ? 0 : norm(loads[motion.body]);
      const RigidBody body{motion.name, motion.size,
                           load > 1e-9 * load_state.total_force ? load : 0};
      bodies.try_emplace({motion.rigid, motion.body}, body)
          .first->second.levers.push_back({mode, motion.translation, motion.rotation});
    }
  }
  std::vector<RigidBody> list;
  list.reserve(bodies.size());
  for (auto& [index, body] : bodies) list.push_back(std::move(body));
  return list;
}

/// The motions are those that the supports leave free, so the model has no reactions.
RigidModel model_at(const Setup& setup, const System& system, const Schedule& schedule,
                    const ControlValues& controls) {
  const auto loads = system.load_state(
      schedule, controls, {{}, system.by_point(controls, &ContactInput::pore_pressure), {}});
  RigidModel model{
      setup.model.dimension, edges, loads->load.mode_forces, bodies_of(setup, system, *loads), {}};
  for (double& load : model.loads) {
    if (std::abs(load) < 1e-11 * loads->total_force) load = 0;
  }
  for (const ContactInput& contact : setup.input.contacts)
    model.contacts.push_back({contact.name, {}, HUGE_VAL, false, contact.is_joined()});

  const NewtonSystem& problem = system.problem();
  RigidContact grips{"grips", {}, HUGE_VAL, false, true};
  for (int point_index = 0; point_index < problem.points(); ++point_index) {
    RigidPoint point{{},
                     Mat3::identity(),
                     {},
                     loads->friction[point_index],
                     loads->cohesion[point_index] * problem.areas[point_index]};
    for (const auto& [mode, jump] : problem.mode_shares[point_index])
      point.levers.push_back({mode, jump, {}});
    if (point_index >= setup.contact_points()) {
      if (system.points()[point_index].law == tied) grips.points.push_back(std::move(point));
      continue;
    }
    if (loads->is_inactive(point_index)) continue;
    if (!setup.point(point_index).is_seated) continue;  // a rigid body crosses no wide gap
    const int contact = setup.contact_of(point_index);
    point.position = setup.point(point_index).centre;
    point.frame = (setup.interfaces[contact].side == 0 ? 1 : -1) * setup.point(point_index).frame;
    model.contacts[contact].points.push_back(std::move(point));
  }
  if (!grips.points.empty()) model.contacts.push_back(std::move(grips));
  return model;
}

/// The loads that hold are a convex set, so the ends of each linear stretch speak for it. Where
/// friction changes too they need not, so a step that uses time is also sampled evenly.
Vector samples_of(const Schedule& schedule) {
  const int intervals = schedule.uses_time() ? 64 : 1;
  Vector samples = find_breakpoints(schedule, false).fractions();
  for (int k = 0; k <= intervals; ++k) samples.push_back(1.0 * k / intervals);
  std::sort(samples.begin(), samples.end());
  return samples;
}

/// The last fraction that holds and the first sample that does not, or nothing if all hold.
std::optional<std::pair<double, double>> first_failure(const std::function<bool(double)>& holds,
                                                       const Vector& samples) {
  for (int k = 0; k < count(samples); ++k) {
    const double failing = samples[k];
    if (holds(failing)) continue;
    double low = samples[std::max(0, k - 1)];
    const double bracket = std::max(1e-7 * (failing - low), 1e-15);
    for (double high = failing; high - low > bracket;) {
      const double middle = (low + high) / 2;
      (holds(middle) ? low : high) = middle;
    }
    return {{low, failing}};
  }
  return std::nullopt;
}

}  // namespace

RigidCase make_rigid(Case input) {
  refuse_what_needs_strain(input);
  refuse_what_needs_motion(input);
  for (const ContactInput& contact : input.contacts) {
    if (!contact.separates)
      throw InputError(contact.origin,
                       "the hold test has no contact that can pull. Remove \"separation\", or use "
                       "`stickslip run`.");
  }
  Setup setup(Comm::self(), std::move(input), [](const Case& kept, Timings& timings) {
    return build_model(Comm::self(), kept, timings);
  });
  validate_steps(setup);
  Schedule schedule(setup.solid, setup.dirichlet, setup.interfaces, nullptr);
  ControlValues controls = schedule.at_rest();
  std::vector<bool> prescribed;
  std::unique_ptr<System> system;
  RigidCase result;
  for (int pass = 0; pass < count(setup.input.passes); ++pass) {
    const StepInput& step = setup.input.steps[setup.input.passes[pass].step];
    const int cycle = setup.input.passes[pass].cycle;
    prescribed = prescribed_in(setup.input, pass, prescribed);
    // A released reaction is not known without the strains, so such a step counts in full at once.
    const bool ramps = step.ramp && (!system || prescribed == system->prescribed());
    if (!system || !same_supports(setup, prescribed, system->prescribed())) {
      system.reset();
      system = std::make_unique<System>(setup, pass, prescribed);
    }
    system->set_prescribed(prescribed);
    schedule.begin(pass, controls,
                   [&](int control) { return Vector(controls.values[control].size()); });

    const auto at = [&](double fraction) { return schedule.at(fraction, ramps ? fraction : 1); };
    const auto model = [&](double fraction) {
      return model_at(setup, *system, schedule, at(fraction));
    };
    const auto holds = [&](double fraction) { return holding_forces(model(fraction)).has_value(); };
    controls = at(1);
    if (cycle > 1 && result.limit) continue;
    const auto failure = first_failure(holds, samples_of(schedule));
    if (cycle > 1 && !failure) continue;
    result.steps.push_back({step.name, model(failure && holds(1) ? failure->second : 1)});
    if (!failure || result.limit) continue;
    result.limit = {step.name, cycle, failure->first, schedule.changing(at(failure->first)), {}};
    for (const Escape::Body& body : escape_of(result.steps.back().model).bodies)
      result.limit->bodies.push_back(body.name);
  }
  return result;
}

}  // namespace stickslip

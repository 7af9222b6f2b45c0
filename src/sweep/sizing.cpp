#include "sizing.h"

#include <fmt/format.h>

#include <map>

#include "stickslip/core/span.h"

namespace stickslip::sweep {
namespace {

constexpr double precision = 1e-3;
constexpr int most_doublings = 12;

/// 1 or -1 if friction rises or falls with a random variation, else 0.
int effect_on_friction(const Study& study, const Plan& plan, int variation) {
  Vector values = plan.centre(0);
  const double before = study.read(plan.assignments(values)).friction;
  values[variation] = plan.variations[variation].bound(0.51);
  const double after = study.read(plan.assignments(values)).friction;
  return after > before ? 1 : after < before ? -1 : 0;
}

/// The parameter's value in the file says where to start, and with which sign.
double starting_clamp(const Study& study, Assignments values, const std::string& name) {
  const Parameters parameters = study.read(values).parameters;
  const Origin origin{"--clamp " + name, 0, ""};
  if (parameters.count(name) == 0) {
    std::vector<std::string> names;
    for (const auto& parameter : parameters) names.push_back(parameter.first);
    const std::string hint = did_you_mean(name, names);
    throw InputError(
        origin, fmt::format("there is no parameter \"{}\".{}", name,
                            hint.empty() ? " Give the clamp force a name in [parameters]." : hint));
  }
  if (parameters.at(name) == 0)
    throw InputError(origin,
                     "the search starts from the parameter's value, so that cannot be zero.");
  values.push_back(fmt::format("{}={}", name, parameters.at(name)));
  return study.read(values).parameters.at(name);  // a pose that sets it is refused here
}

/// A run that does not converge counts as one that does not hold.
std::optional<double> least_clamp(Study& study, const Assignments& values,
                                  const std::string& name) {
  const double start = starting_clamp(study, values, name);
  const auto holds = [&](double factor) {
    Assignments trial = values;
    trial.push_back(fmt::format("{}={}", name, factor * start));
    return attempt(study, trial).status == Status::converged;
  };
  const bool held = holds(1);
  const double step = held ? 0.5 : 2;
  double factor = step;
  for (int k = 0; holds(factor) == held; ++k, factor *= step) {
    if (k == most_doublings) return held ? std::optional(0.0) : std::nullopt;
  }
  double high = held ? 2 * factor : factor;
  for (double low = high / 2; high > (1 + precision) * low;) {
    const double middle = std::sqrt(low * high);
    (holds(middle) ? high : low) = middle;
  }
  return high * start;
}

}  // namespace

std::vector<Clamp> plan_clamps(const Study& study, const Plan& plan, const SweepOptions& options) {
  const Assignments centre = plan.assignments(plan.centre(0));
  if (!options.clamp.empty()) {
    starting_clamp(study, centre, options.clamp);
  } else if (!study.read(centre).has_manipulator) {
    if (!options.safety_factor) return {};
    throw InputError(
        "--safety-factor: the file has no manipulator. Name the parameter that is the clamp force "
        "with --clamp.");
  } else if (!plan.is_random() && !options.safety_factor) {
    return {};
  }

  std::vector<Clamp> clamps(plan.groups());
  for (int group = 0; group < count(clamps); ++group) clamps[group].values = plan.centre(group);
  for (int v = 0; v < count(plan.variations); ++v) {
    const Variation& variation = plan.variations[v];
    const int effect = variation.is_random() ? effect_on_friction(study, plan, v) : 0;
    if (effect == 0) continue;
    const double bound = variation.bound(effect > 0 ? 1 - options.confidence : options.confidence);
    for (Clamp& clamp : clamps) clamp.values[v] = bound;
    try {
      study.read(plan.assignments(clamps[0].values));
    } catch (const InputError& error) {
      throw InputError(variation.origin,
                       fmt::format("its confidence bound is {:.6g}, which cannot be used: {} Lower "
                                   "--confidence, or give values that scatter less.",
                                   bound, error.what()));
    }
  }
  return clamps;
}

// Coulomb friction has no scale of force, so loads that are F times as large need F times the
// clamp.
void size_clamps(const Comm& comm, Study& study, const Plan& plan, const SweepOptions& options,
                 std::vector<Clamp>& clamps) {
  // Groups that differ only in the clamp force need the same one.
  std::map<Vector, std::vector<int>> alike;
  for (int group = 0; group < count(clamps); ++group) {
    Vector others = clamps[group].values;
    for (int v = 0; v < count(others); ++v) {
      if (plan.variations[v].name == options.clamp) others[v] = 0;
    }
    alike[others].push_back(group);
  }
  Vector forces(clamps.size());
  comm.agree([&] {
    int task = 0;
    for (const auto& [others, groups] : alike) {
      if (task++ % comm.size() != comm.rank()) continue;
      const Assignments values = plan.assignments(clamps[groups[0]].values);
      const std::optional<double> force = options.clamp.empty()
                                              ? study.manipulator_force(values)
                                              : least_clamp(study, values, options.clamp);
      for (const int group : groups) forces[group] = force.value_or(NAN);
    }
  });
  comm.sum(forces);
  for (int group = 0; group < count(clamps); ++group) {
    if (!std::isnan(forces[group]))
      clamps[group].force = options.safety_factor.value_or(1) * forces[group];
  }
}

}  // namespace stickslip::sweep

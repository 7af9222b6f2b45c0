#include "stickslip/nonlinear/mode_search.h"

#include <algorithm>

#include "stickslip/nonlinear/work.h"

namespace stickslip {
namespace {

/// Positive on the jumps that change a constraint point's traction, whatever the size of that
/// change.
Mat3 resisted_by(const Response& response) {
  Mat3 tangential = response.by_jump;
  tangential[0] = {};
  tangential[1][0] = tangential[2][0] = 0;
  const double size = norm(tangential);
  Mat3 resisted = size > 0 ? (1 / (size * size)) * transpose(tangential) * tangential : Mat3{};
  if (response.by_jump[0][0] != 0) resisted[0][0] = 1;
  return resisted;
}

/// A rigid motion, and its jumps by constraint point.
struct Way {
  Vector direction;
  std::vector<Vec3> rates;
};

Way way_of(const NewtonSystem& problem, Vector direction) {
  std::vector<Vec3> rates(problem.points());
  for (int point = 0; point < count(rates); ++point)
    rates[point] = problem.mode_jump(point, direction);
  return {std::move(direction), std::move(rates)};
}

/// Takes out what the closed points would resist, as if they lay on the axis.
void straighten_hinge(const std::vector<Mat3>& resisted, Way& way) {
  for (int point = 0; point < count(way.rates); ++point)
    way.rates[point] -= resisted[point] * way.rates[point];
}

void move(Iterate& iterate, double distance, const Way& way) {
  add(iterate.amplitudes, distance, way.direction);
  for (int point = 0; point < count(way.rates); ++point)
    iterate.jumps[point] += distance * way.rates[point];
}

/// The unit motion that the unbalanced load drives among the unconstrained ones; empty if there is
/// none.
Vector driven_direction(const Increment& increment, const Iterate& iterate,
                        const Evaluation& evaluation, const std::vector<Vector>& unconstrained) {
  std::vector<Vec3> tractions(evaluation.responses.size());
  for (int point = 0; point < count(tractions); ++point)
    tractions[point] = evaluation.responses[point].traction;
  Vector surplus = increment.problem().mode_forces(tractions);
  add(surplus, 1, increment.mode_loads(iterate));
  Vector direction(surplus.size());
  for (const Vector& motion : unconstrained) add(direction, dot(motion, surplus), motion);

  const Vector negligible = increment.negligible_forces(iterate, evaluation, undriven_fraction);
  bool driven = false;
  for (int mode = 0; mode < count(direction); ++mode)
    driven = driven || std::abs(direction[mode]) > negligible[mode];
  if (!driven) return {};
  const double length = std::sqrt(dot(direction, direction));
  for (double& part : direction) part /= length;
  return direction;
}

/// How far along `way` the laws' tractions balance the load, or nothing if they never do.
std::optional<double> stopping_distance(const Increment& increment, const Iterate& iterate,
                                        const Evaluation& evaluation, const Way& way) {
  const NewtonSystem& problem = increment.problem();
  std::vector<std::pair<int, Vec3>> moving;
  for (int point = 0; point < problem.points(); ++point) {
    if (norm(way.rates[point]) > 0) moving.emplace_back(point, way.rates[point]);
  }
  const double load = dot(way.direction, increment.mode_loads(iterate));
  const auto is_held_at = [&](double distance) {
    double surplus = 0;
    for (const auto& [point, rate] : moving) {
      const Response response =
          increment.respond(point, iterate.tractions[point], iterate.jumps[point] + distance * rate,
                            evaluation.tolerances[point]);
      surplus += problem.areas[point] * dot(rate, response.traction);
    }
    return load + increment.comm().sum(surplus) <= 0;
  };
  double far = increment.longest_travel(iterate);
  if (!is_held_at(far)) return std::nullopt;
  for (int shrinking = 0; shrinking < 15 && is_held_at(far / 16); ++shrinking) far /= 16;
  double near = far / 16;
  for (int halving = 0; halving < 30; ++halving) {
    const double middle = (near + far) / 2;
    (is_held_at(middle) ? far : near) = middle;
  }
  return far;
}

bool meets_friction(const Increment& increment, const Evaluation& evaluation,
                    const Vector& motion) {
  bool meets = false;
  for (int point = 0; point < increment.problem().points() && !meets; ++point) {
    const Vec3& traction = evaluation.responses[point].traction;
    meets = shear_of(traction) > evaluation.tolerances[point] &&
            norm(increment.problem().mode_jump(point, motion)) > 1e-6;
  }
  return increment.comm().any(meets);
}

void recentre(Increment& increment, const std::vector<Vector>& unconstrained, State& state,
              Evaluation& evaluation) {
  const System& system = increment.system;
  Dense inertia(count(unconstrained), count(unconstrained));
  Vector drifts(unconstrained.size());
  for (int k = 0; k < count(unconstrained); ++k) {
    const Vector mean = system.rigid_modes().means().combine(unconstrained[k]);
    const Vector by_mode = system.rigid_modes().shapes().dots(mean);
    drifts[k] = work_of(system, mean, state) - work_of(system, mean, increment.committed);
    for (int i = 0; i < count(unconstrained); ++i) inertia(k, i) = dot(by_mode, unconstrained[i]);
  }
  solve_in_place(inertia, drifts.data());
  Vector way_back(increment.problem().modes);
  for (int k = 0; k < count(unconstrained); ++k) add(way_back, -drifts[k], unconstrained[k]);

  // A body that was pushed aside goes back only until it touches.
  const double allowed = std::max(1.0, 2 * evaluation.excess);
  const Way way = way_of(increment.problem(), std::move(way_back));
  for (int halving = 0; halving < 16; ++halving) {
    Iterate moved = state.iterate;
    move(moved, std::ldexp(1.0, -halving), way);
    Evaluation after = increment.evaluate(moved);
    if (after.excess > allowed) continue;
    state.iterate = std::move(moved);
    evaluation = std::move(after);
    if (halving == 0) break;
  }
}

}  // namespace

std::vector<Mat3> resisted_directions(const Increment& increment, const Evaluation& evaluation) {
  std::vector<Mat3> resisted;
  for (int point = 0; point < increment.problem().points(); ++point) {
    resisted.push_back(increment.is_damped(point) ? Mat3::identity()
                                                  : resisted_by(evaluation.responses[point]));
    if (const auto& flow = increment.loads.load.flow; flow && flow->coupling->cushioned[point])
      resisted.back()[0][0] = 1;
  }
  return resisted;
}

std::vector<Vector> unconstrained_modes(const Increment& increment, const Evaluation& evaluation,
                                        double least_lever) {
  if (increment.problem().modes == 0) return {};
  return unresisted_modes(increment.problem(), resisted_directions(increment, evaluation),
                          least_lever);
}

std::vector<Vector> unresisted_modes(const NewtonSystem& problem, const std::vector<Mat3>& resisted,
                                     double least_lever) {
  if (problem.modes == 0) return {};
  Vector sums(static_cast<std::size_t>(problem.modes) * problem.modes);
  for (int point = 0; point < problem.points(); ++point) {
    if (norm(resisted[point]) == 0) continue;
    for (const ModeShare& a : problem.mode_shares[point]) {
      const Vec3 force = resisted[point] * a.jump;
      for (const ModeShare& b : problem.mode_shares[point])
        sums[b.mode + problem.modes * a.mode] += dot(force, b.jump);
    }
  }
  problem.comm().sum(sums);
  Dense resistance(problem.modes, problem.modes);
  std::copy(sums.begin(), sums.end(), resistance.data());
  double scale = 0;
  for (int mode = 0; mode < problem.modes; ++mode) scale = std::max(scale, resistance(mode, mode));
  return null_space(resistance, std::max(least_lever * least_lever,
                                         1e-11 * std::max(1.0, 1e-3 / std::max(scale, 1e-30))));
}

ModeSearch search_rigid_modes(Increment& increment, Iterate& iterate, Evaluation& evaluation,
                              double least_lever) {
  for (int round = 0;; ++round) {
    ModeSearch search{unconstrained_modes(increment, evaluation, least_lever), {}};
    if (search.unconstrained.empty() || round == 24) return search;
    Vector direction = driven_direction(increment, iterate, evaluation, search.unconstrained);
    if (direction.empty()) return search;
    Way way = way_of(increment.problem(), std::move(direction));
    if (least_lever > 0) straighten_hinge(resisted_directions(increment, evaluation), way);
    const std::optional<double> distance = stopping_distance(increment, iterate, evaluation, way);
    if (!distance) {
      search.mechanism = std::move(way.direction);
      return search;
    }
    move(iterate, *distance, way);
    evaluation = increment.evaluate(iterate);
  }
}

Dense holding_springs(const NewtonSystem& problem, const std::vector<Vector>& unconstrained) {
  Dense springs(problem.modes, problem.modes);
  if (unconstrained.empty()) return springs;
  const int points = problem.point_runs.total();
  const double stiffness =
      points > 0 ? problem.comm().sum(dot(problem.areas, problem.stiffnesses)) / points : 1;
  for (const Vector& motion : unconstrained) {
    for (int j = 0; j < problem.modes; ++j) {
      for (int i = 0; motion[j] != 0 && i < problem.modes; ++i)
        springs(i, j) += stiffness * motion[i] * motion[j];
    }
  }
  return springs;
}

Vector remove_drift(Increment& increment, State& state, Evaluation& evaluation) {
  const std::vector<Vector> unconstrained = unconstrained_modes(increment, evaluation);
  if (unconstrained.empty()) return {};
  if (!state.iterate.configuration) recentre(increment, unconstrained, state, evaluation);
  Vector idle;
  for (const Vector& motion : unconstrained) {
    if (meets_friction(increment, evaluation, motion)) continue;
    idle.resize(motion.size());
    add(idle, 1, motion);
  }
  return idle;
}

}  // namespace stickslip

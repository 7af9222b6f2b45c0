// How long the increments of a MovingSystem may be.

#include <algorithm>

#include "stickslip/solve/moving_system.h"

namespace stickslip {
namespace {

/// The most that the displacement's gradient may change in an increment, by straining or turning.
constexpr double greatest_gradient = 0.5;
constexpr double greatest_turn = 0.35;

/// The most by which a time step may miss the path that the last two foretell, over the travel.
constexpr double allowed_miss = 1e-4;

/// No vibration is followed with more time steps than this to its step.
constexpr double most_time_steps = 3000;

}  // namespace

double MovingSystem::geometric_excess(const State& from, const State& to,
                                      const Evaluation& evaluation) const {
  const Setup& setup = parts_.setup;
  if (!setup.input.finite) return 0;
  const Vector travel = parts_.linkage.travel(*from.iterate.pose, *to.iterate.pose, false);
  double excess = parts_.bulk.greatest_gradient(travel) / greatest_gradient;
  for (int rigid = 0; rigid < count(setup.input.rigids); ++rigid)
    excess = std::max(excess, norm(setup.solid.at_rigid(travel, rigid, 3)) / greatest_turn);

  // A point that was heading well into the other side, and is open now, may have passed through it.
  const std::vector<Vec3> ways =
      site_sums(setup.comm, problem_.dimension, problem_.sites(), from.movement->pushes, travel);
  for (int site = 0; site < setup.contact_points(); ++site) {
    if (!setup.slides(site) || evaluation.responses[site].status != ContactStatus::open) continue;
    const double area = from.movement->stances[site].area;
    if (area == 0) continue;
    const double depth = -from.iterate.jumps[site][0] - ways[site][0] / area;
    excess = std::max(excess, depth / setup.point(site).size);
  }
  return excess;
}

double MovingSystem::time_error(const State& from, const State& to, double impact_loss,
                                Movement& movement) const {
  const Pose& pose = *to.iterate.pose;
  const Tick& tick = *to.drive->tick;
  const double duration = tick.duration;
  const Movement::Trend& last = from.movement->trend;
  Movement::Trend& trend = movement.trend = last;
  const auto size = [&](const Vector& values) {
    return std::sqrt(std::max(0.0, dot(values, parts_.masses.momenta(pose, values))));
  };
  trend.velocities = parts_.linkage.travel(*from.iterate.pose, pose, false);
  for (double& value : trend.velocities) value /= duration;
  Vector change = trend.velocities;
  add(change, -1, last.velocities);
  const double interval = (duration + last.duration) / 2;
  trend.accelerations = change;
  for (double& value : trend.accelerations) value /= interval;
  trend.duration = duration;

  // Its first time steps are tiny against the step's travel, but never against their own. The
  // very first has no acceleration to go by.
  Vector travel = pose.displacement;
  add(travel, -1, last.origin);
  trend.peak_travel = std::max(last.peak_travel, size(travel));
  const double whole_length = parts_.length * std::sqrt(parts_.total_mass);
  const double growth =
      std::pow(tick.step->duration / to.drive->loading.clock.step_time, last.duration > 0 ? 1 : 2);
  const double scale = std::clamp(trend.peak_travel * growth, 1e-9 * whole_length, whole_length);

  // A vibration of many hundred periods in the step is not worth following.
  const double speed = size(change);
  const double frequency =
      speed > 0 ? parts_.bulk.distance(from.movement->strain_rates, movement.strain_rates) / speed
                : 0;
  add(change, -interval, last.accelerations);
  const double miss =
      duration * size(change) / (1 + std::pow(frequency * tick.step->duration / 1500, 4));

  // The springs' energy, and for a rigid body that which its outer cells would have.
  double in_sites = 0;
  for (int site = 0; site < problem_.sites(); ++site) {
    const Vec3& traction = to.iterate.tractions[site];
    in_sites += problem_.areas[site] * dot(traction, traction) / (2 * sites_[site].stiffness);
  }
  trend.peak_energy = std::max({last.peak_energy, movement.kinetic + movement.stored, in_sites});
  const double allowed_loss = trend.peak_energy * (1e-4 + 5e-3 * duration / tick.step->duration);
  // What the cells at the surface lose in an impact does not shrink with the time step.
  const double of_impact =
      allowed_loss > 0
          ? std::min(impact_loss / allowed_loss, std::pow(duration / parts_.bulk.transit_time(), 2))
          : 0;
  const double of_path =
      std::min(std::sqrt(miss / (allowed_miss * scale)),
               std::pow(most_time_steps * duration / tick.step->duration / 2, 2));
  return std::max(of_path, of_impact);
}

}  // namespace stickslip

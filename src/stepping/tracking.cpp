#include "stickslip/stepping/tracking.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <optional>

namespace stickslip {
namespace {

/// A rigid plane faces the same points wherever they go, and joined sides go nowhere.
bool can_touch_elsewhere(const Case& input, const ContactInput& contact) {
  const int rigid = std::max(contact.sides[0].rigid, contact.sides[1].rigid);
  return input.revision == Revision::latest && !input.finite && !contact.is_joined() &&
         !contact.is_cut() && (rigid < 0 || input.rigids[rigid].shape != RigidInput::Shape::plane);
}

/// In units of the spacing of the points.
constexpr double least_scar = 0.01;
constexpr int most_estimates = 1000;
/// A unit of a mode's amplitude moves no two nodes further than this against each other.
constexpr double reach_of_mode = 4;

}  // namespace

Tracking::Tracking(const Setup& setup) : setup_(setup) {
  for (int contact = 0; contact < count(setup.interfaces); ++contact) {
    if (can_touch_elsewhere(setup.input, setup.input.contacts[contact]))
      trackers_.try_emplace(contact, setup.solid, contact, setup.interfaces[contact]);
  }
}

PointStates Tracking::points_of(int contact, const State& state,
                                const EnergyBalance& balance) const {
  PointStates points;
  for (int point = setup_.first_points[contact]; point < setup_.first_points[contact + 1];
       ++point) {
    points.closed.push_back(balance.points[point].status != ContactStatus::open);
    points.jumps.push_back(state.iterate.jumps[point]);
    points.worn.push_back(balance.points[point].wear.felt > least_scar * setup_.point(point).size);
  }
  return points;
}

Vector Tracking::rough_displacement(const System& system, const State& state) const {
  if (!state.solution) return system.displacement(state);
  Iterate iterate;
  iterate.amplitudes = state.iterate.amplitudes;
  return system.displacement(
      {state.loads, iterate,
       explicit_solution(system.problem(), state.solution->rough_unknowns())});
}

bool Tracking::is_known_to_hold(std::size_t loads, const State& state, double doubt) const {
  const auto known = estimates_.find(loads);
  double motion = HUGE_VAL;
  if (known != estimates_.end() &&
      known->second.amplitudes.size() == state.iterate.amplitudes.size()) {
    motion = known->second.motion + doubt;
    for (int mode = 0; mode < count(state.iterate.amplitudes); ++mode)
      motion +=
          reach_of_mode * std::abs(state.iterate.amplitudes[mode] - known->second.amplitudes[mode]);
  }
  motion = setup_.comm.max(motion);
  return std::all_of(trackers_.begin(), trackers_.end(), [&](const auto& entry) {
    return motion < setup_.interfaces[entry.first].clearance;
  });
}

Tracking::Findings Tracking::review(const System& system, const State& from,
                                    const EnergyBalance& balance, const State& to,
                                    const Evaluation& evaluation) {
  if (trackers_.empty()) return {};
  const Solid& solid = setup_.solid;
  const double doubt = std::abs(to.iterate.magnitude - magnitude_);
  std::size_t loads = boost::hash_value(to.loads->controls.values);
  boost::hash_combine(loads, to.loads->total_force);
  const bool is_known = to.solution && is_known_to_hold(loads, to, doubt);
  Vector rough;
  LocalValues estimated;
  if (!is_known) {
    Vector estimate = rough = rough_displacement(system, to);
    add(estimate, 1, correction_);
    estimated = solid.localize(estimate);
    double motion = 0;
    for (const auto& [contact, tracker] : trackers_)
      motion = std::max(motion, tracker.relative_motion(estimated));
    if (count(estimates_) < most_estimates) estimates_[loads] = {motion, to.iterate.amplitudes};
  }

  std::optional<LocalValues> start;
  std::optional<LocalValues> end;
  Findings findings;
  for (auto& [contact, tracker] : trackers_) {
    const PointStates before = points_of(contact, from, balance);
    PointStates after = points_of(contact, to, balance);
    for (int p = 0; p < count(after.closed); ++p) {
      after.closed[p] =
          evaluation.responses[setup_.first_points[contact] + p].status != ContactStatus::open;
    }
    const double clearance = setup_.interfaces[contact].clearance;
    const bool is_in_doubt = tracker.is_in_doubt(before, after);
    if (!is_in_doubt && (is_known || tracker.relative_motion(estimated) + doubt < clearance))
      continue;
    if (!end) {
      correction_ = system.displacement(to);
      end = solid.localize(correction_);
      add(correction_, -1, is_known ? rough_displacement(system, to) : rough);
      estimates_.clear();
      magnitude_ = to.iterate.magnitude;
    }
    if (!is_in_doubt && tracker.relative_motion(*end) < clearance) continue;
    if (!start) start = solid.localize(system.displacement(from));
    if (auto finding = tracker.review(before, after, *start, *end))
      findings.emplace(contact, std::move(*finding));
  }
  return findings;
}

Tracking::Findings Tracking::review_mechanism(const System& system, const State& from,
                                              const EnergyBalance& balance,
                                              const Vector& amplitudes) {
  if (trackers_.empty() || !from.solution || largest(amplitudes) == 0) return {};
  const Solid& solid = setup_.solid;
  const Vector displacement = system.displacement(from);
  State moved = from;
  add(moved.iterate.amplitudes, 1 / largest(amplitudes), amplitudes);
  Vector way = system.displacement(moved);
  add(way, -1, displacement);

  // It goes on until it has crossed the whole model.
  double span = 0;
  for (const Body& body : setup_.model.bodies)
    span = std::max(span, 2 * norm(body.centre - setup_.model.bodies[0].centre) + body.size);
  const LocalValues start = solid.localize(displacement);
  const LocalValues unit = solid.localize(way);
  Findings findings;
  for (auto& [contact, tracker] : trackers_) {
    const double speed = tracker.relative_motion(unit);
    if (speed < 1e-6) continue;
    Vector far = displacement;
    add(far, (2 * span + tracker.relative_motion(start)) / speed, way);
    const PointStates points = points_of(contact, from, balance);
    if (auto finding = tracker.review(points, points, start, solid.localize(far), true))
      findings.emplace(contact, std::move(*finding));
  }
  return findings;
}

}  // namespace stickslip

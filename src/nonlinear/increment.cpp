#include "stickslip/nonlinear/increment.h"

#include <algorithm>

#include "stickslip/core/maximum.h"
#include "stickslip/laws/coulomb.h"
#include "stickslip/laws/inseparable.h"

namespace stickslip {
namespace {

constexpr int most_status_changes = 4;

/// A point is held closed if its gap would take this part of its pressure, up to a gap of that part
/// of its size.
constexpr double felt_pressure = 0.1;
constexpr double widest_held_gap = 0.3;

/// What the points of one rank come to.
struct Violations {
  double excess = 0;
  double merit = 0;
  double worst = 0;
  int worst_point = -1;
  double residual = 0;
};

void add_up(const Comm& comm, const Violations& own, Evaluation& evaluation) {
  const std::vector<Violations> all = comm.all_gather(std::vector{own});
  double worst = 0;
  for (int rank = 0; rank < count(all); ++rank) {
    evaluation.excess = greater(evaluation.excess, all[rank].excess);
    evaluation.merit += all[rank].merit;
    if (all[rank].worst <= worst || std::isnan(worst)) continue;
    worst = all[rank].worst;
    evaluation.worst_rank = rank;
    evaluation.worst_point = all[rank].worst_point;
    evaluation.residual = all[rank].residual;
  }
}

}  // namespace

bool Increment::same_statuses(const Evaluation& a, const Evaluation& b) const {
  return comm().all(
      std::equal(a.responses.begin(), a.responses.end(), b.responses.begin(), b.responses.end(),
                 [](const Response& x, const Response& y) { return x.status == y.status; }));
}

Response Increment::respond(int point, const Vec3& traction, const Vec3& jump, double tolerance,
                            double* next_state) const {
  const ConstraintPoint& about = system.points()[point];
  const double dashpot = is_damped(point) ? damping.factor * about.stiffness : 0;
  const Vec3 drag = dashpot > 0 ? dashpot * (jump - *damping.anchors[point]) : Vec3{};
  const double compliance = std::min(damping.factor, 1.0) / about.stiffness;
  const Vec3& before = committed.iterate.jumps[point];
  PointTrial trial{traction + drag, jump - Vec3{0, before[1], before[2]}, loads.friction[point],
                   about.stiffness, tolerance / 2};
  if (status_changes.empty() || status_changes[point] < most_status_changes)
    trial.cohesion = loads.cohesion[point];
  trial.jump_before = before;
  // The gap of a point that bears may have been measured by another pairing.
  const bool pulls = point < count(loads.may_pull) && loads.may_pull[point];
  if (pulls || (about.law == inseparable && committed.iterate.tractions[point][0] != 0))
    trial.jump_before[0] = 0;
  if (point < count(loads.laws)) {
    trial.laws = &loads.laws[point];
    trial.state = committed.interface.at(point);
    trial.next_state = next_state;
    trial.has_broken_loose = !released.empty() && released[point];
    if (point < count(loads.given_slips) && loads.given_slips[point])
      trial.given = &*loads.given_slips[point];
  }
  trial.is_mean = loads.time_step.has_value();
  // Time stands still in a sudden change, and runs back in a snap-back.
  trial.duration =
      std::max(loads.controls.clock.time - committed.loads->controls.clock.time, 1e-30);
  const bool gives = norm(about.give) > 0;
  Mat3 give;
  for (int i = 0; i < 3; ++i) give[i][i] = about.give[i] / about.stiffness;
  if (gives) trial.jump = jump + give * traction;
  const bool flexes = about.flex[1][1] > 0;
  if (flexes) {
    const Vec3& borne = committed.iterate.tractions[point];
    trial.jump += about.flex * (traction - borne) / about.stiffness;
    if (borne[0] > tolerance) trial.jump[0] -= before[0];
  }
  const double wear = loads.wear_compliance(point);
  trial.jump[0] += wear * traction[0];
  if (compliance > 0) trial.jump += compliance * (traction - damping.tractions[point]);
  const auto apply = [&](const PointTrial& at) {
    if (at.next_state != nullptr) std::copy_n(at.state, committed.interface.width(), at.next_state);
    return can_touch(point) ? (pulls ? inseparable : about.law)(at) : Response{};
  };
  Response response = apply(trial);

  // A point that slid along its own shear would jump to the far side of the cone, and back again.
  // Any stiffness gives the same answer, so take the one that lands inside.
  const Vec3 shear{0, trial.traction[1], trial.traction[2]};
  if (response.status == ContactStatus::slip && dot(shear, response.traction) < 0 &&
      norm(shear) > tolerance && committed.joined(point) == 0) {
    trial.stiffness =
        dot(shear, trial.jump) / (trial.jump[1] * trial.jump[1] + trial.jump[2] * trial.jump[2]);
    PointTrial probe = trial;
    probe.next_state = nullptr;
    if (about.law(probe).status == ContactStatus::stick) response = apply(trial);
  }

  for (int i = 0; wear > 0 && i < 3; ++i)
    response.by_traction[i][0] += wear * response.by_jump[i][0];
  if (flexes) response.by_traction += (1 / about.stiffness) * response.by_jump * about.flex;
  if (gives) {
    response.by_traction += response.by_jump * give;
    response.stored = dot(traction, give * traction) / 2;
    if (about.is_soft) response.elastic_slip = {0, jump[1] - before[1], jump[2] - before[2]};
  }

  if (damping.factor == 0) return response;
  const Mat3 by_traction = response.by_traction;
  response.traction -= drag;
  response.by_traction += compliance * response.by_jump;
  response.by_jump += dashpot * (by_traction - Mat3::identity());
  response.lasts.reset();
  return response;
}

Evaluation Increment::evaluate(const Iterate& iterate) {
  const int points = problem().points();
  double scale =
      std::max({1e-3 * scales.peak_traction, loads.peak_pore_pressure, iterate.pore_change});
  for (const Vec3& traction : iterate.tractions) scale = std::max(scale, norm(traction));
  const double magnitude =
      iterate.magnitude + iterate.extent + std::min(largest(iterate.amplitudes), scales.length);

  double motion = magnitude + 1e-6 * scales.length;
  for (const Vec3& offset : loads.load.offsets) motion = std::max(motion, norm(offset));
  comm().max_each(scale, motion);
  const double deepest_overlap = std::max(1e-3, 100 * scales.tolerance) * motion;

  Evaluation result{std::vector<Response>(points), Vector(points)};
  result.interface = committed.interface;
  result.excess = iterate.imbalance;
  result.merit = iterate.misfit;
  Violations own;
  for (int point = 0; point < points; ++point) {
    const double rounding =
        3e-14 * system.points()[point].stiffness * (magnitude + norm(loads.load.offsets[point]));
    const double tolerance = result.tolerances[point] = scales.tolerance * scale + rounding;
    Response& response = result.responses[point];
    double* next_state = point < count(loads.laws) ? result.interface.at(point) : nullptr;
    response =
        respond(point, iterate.tractions[point], iterate.jumps[point], tolerance, next_state);
    if (damping.factor > 0 && !is_damped(point) && response.status != ContactStatus::open) {
      damping.anchors[point] = iterate.jumps[point];
      response =
          respond(point, iterate.tractions[point], iterate.jumps[point], tolerance, next_state);
    }
    // A law may take a jump that is not a number for an open gap.
    const double violation = std::isfinite(norm(iterate.jumps[point]))
                                 ? norm(iterate.tractions[point] - response.traction)
                                 : std::nan("");
    // Where no solution exists, the tractions can grow until any overlap looks small against them.
    const double gap =
        iterate.jumps[point][0] + loads.wear_compliance(point) * iterate.tractions[point][0];
    if (gap < -deepest_overlap && !is_damped(point) && !system.points()[point].is_soft &&
        response.status != ContactStatus::open) {
      own.excess = greater(own.excess, HUGE_VAL);
    }
    if (violation != 0) own.excess = greater(own.excess, violation / tolerance);
    own.merit += problem().areas[point] * violation * violation / problem().stiffnesses[point];
    if (violation <= own.worst || std::isnan(own.worst)) continue;
    own.worst = violation;
    own.worst_point = point;
    own.residual = violation / std::max(scale, rounding / scales.tolerance);
  }
  add_up(comm(), own, result);
  return result;
}

Evaluation Increment::evaluate_moved(const Iterate& iterate, const std::vector<Vec3>& tractions) {
  Evaluation result = evaluate(iterate);
  if (!system.setup().input.finite || damping.factor > 0) return result;
  result.unfelt_gaps.resize(result.responses.size());
  for (int point = 0; point < system.setup().contact_points(); ++point) {
    const ConstraintPoint& about = system.points()[point];
    const double gap = iterate.jumps[point][0];
    const double pressure = std::min(tractions[point][0], iterate.tractions[point][0]);
    if (about.law != coulomb || gap * about.stiffness < felt_pressure * pressure ||
        pressure <= greatest_leeway * result.tolerances[point] ||
        gap > widest_held_gap * system.setup().point(point).size)
      continue;
    result.unfelt_gaps[point] = gap;
    result.responses[point] =
        respond(point, iterate.tractions[point], iterate.jumps[point] - gap * Vec3::axis(0),
                result.tolerances[point]);
  }
  return result;
}

std::vector<Equation> Increment::linearise(const Iterate& iterate,
                                           const Evaluation& evaluation) const {
  std::vector<Equation> equations(problem().points());
  for (int point = 0; point < count(equations); ++point) {
    const ConstraintPoint& about = system.points()[point];
    const Response& response = evaluation.responses[point];
    const Mat3 by_traction =
        response.by_traction + (1 / about.stiffness) * response.by_jump * about.regularisation;
    Vec3 jump = iterate.jumps[point];
    if (!evaluation.unfelt_gaps.empty()) jump[0] -= evaluation.unfelt_gaps[point];
    equations[point] = {
        Mat3::identity() - by_traction, -1 * response.by_jump,
        response.traction - by_traction * iterate.tractions[point] - response.by_jump * jump,
        response.lasts};
  }
  return equations;
}

bool Increment::release(const Evaluation& evaluation) {
  bool is_new = false;
  released.resize(loads.laws.size());
  for (int point = 0; point < count(released); ++point) {
    const LawSet& laws = loads.laws[point];
    if (evaluation.responses[point].status != ContactStatus::slip || !laws.has_friction_laws() ||
        evaluation.responses[point].heat || released[point] ||
        laws.has_slid(committed.interface.at(point)))
      continue;
    is_new = released[point] = true;
  }
  return comm().any(is_new);
}

void Increment::count_status_changes(const Evaluation& before, const Evaluation& after) {
  status_changes.resize(problem().points());
  for (int point = 0; point < count(status_changes); ++point) {
    if ((before.responses[point].status == ContactStatus::open) !=
        (after.responses[point].status == ContactStatus::open))
      ++status_changes[point];
  }
}

Vector Increment::mode_loads(const Iterate& iterate) const {
  if (iterate.configuration) return iterate.further_loads;
  Vector sums = loads.load.mode_forces;
  add(sums, 1, iterate.further_loads);
  return sums;
}

Vector Increment::negligible_forces(const Iterate& iterate, const Evaluation& evaluation,
                                    double fraction) const {
  Vector forces(problem().modes,
                comm().root() ? 1e-12 * (loads.total_force + scales.peak_force) : 0);
  for (int point = 0; point < problem().points(); ++point) {
    if (evaluation.responses[point].status == ContactStatus::open && !is_damped(point)) continue;
    const double force = problem().areas[point] *
                         (fraction * norm(iterate.tractions[point]) + evaluation.tolerances[point]);
    for (const auto& [mode, jump] : problem().mode_shares[point])
      forces[mode] += force * norm(jump);
  }
  comm().sum(forces);
  return forces;
}

double Increment::travel(const Iterate& iterate) const {
  Vector change = iterate.amplitudes;
  add(change, -1, committed.iterate.amplitudes);
  return std::sqrt(dot(change, change));
}

double Increment::longest_travel(const Iterate& iterate) const {
  double gap = 0;
  double shift = 0;
  for (int point = 0; point < problem().points(); ++point) {
    if (system.setup().slides(point) && committed.forces->kinematics[point].area == 0) continue;
    // A soft constraint point may need any travel to carry its load.
    const ConstraintPoint& about = system.points()[point];
    const double compliance = about.is_spring ? loads.total_force / (about.area * about.stiffness)
                              : about.is_soft ? scales.length
                                              : 0;
    gap = std::max({gap, committed.iterate.jumps[point][0], compliance});
    shift = std::max(shift, norm(loads.load.offsets[point] - committed.loads->load.offsets[point]));
  }
  comm().max_each(gap, shift);
  return 0.02 * scales.length +
         3 * std::sqrt(problem().modes) * (gap + 3 * (shift + iterate.magnitude));
}

}  // namespace stickslip

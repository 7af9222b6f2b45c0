#include "point_work.h"

#include <algorithm>

namespace stickslip {
namespace {

/// Bounds the ratio of two pressures, of which the later may be next to nothing.
constexpr double greatest_ratio = 1e3;

/// The approach of a point that closes is taken as that of so many cells.
constexpr double cells_of_approach = 10;

/// Without stiffness Coulomb's law only projects, and does not amplify the rounding in the jump.
Vec3 projected_traction(const ConstraintPoint& about, int point, const State& to) {
  const Vec3& traction = to.iterate.tractions[point];
  const double cohesion = to.loads->cohesion[point];
  return about
      .law(
          {traction, {}, to.loads->friction[point], 0, cohesion > 0 ? norm(traction) : 0, cohesion})
      .traction;
}

/// The mean shear of plain Coulomb friction over a slip.
double mean_shear(const LoadState& loads, int point, const PointHistory& before, const Vec3& now) {
  const double friction = loads.friction[point];
  // A point on the verge of opening may have slipped without its cohesion.
  const auto held = [&](const Vec3& traction) {
    return std::clamp(shear_of(traction) - friction * std::max(0.0, traction[0]), 0.0,
                      loads.cohesion[point]);
  };
  const Vec3& earlier = before.status == ContactStatus::slip ? before.traction : now;
  const double pressures = std::max(0.0, before.traction[0]) + std::max(0.0, now[0]);
  return (friction * pressures + held(earlier) + held(now)) / 2;
}

/// The dissipation of a point that slips. It is taken to do so throughout the increment, while its
/// pressure, and the part of it that nothing joins, change linearly.
double heat_of(int point, const PointHistory& before, const State& from, const State& to,
               const Response& response, const Cover& cover, const PointWork& work) {
  const LoadState& loads = *to.loads;
  const double at_final_pressure =
      std::max(0.0, response.breakdown - dot(work.traction, work.slip));
  if (loads.time_step) return at_final_pressure;  // which is the mean one
  if (cover.share > 0) return cover.share * at_final_pressure;

  const double pressure = (before.traction + before.cohesive)[0];
  const double rubbing = 1 - from.joined(point);
  if (!loads.laws_at(point).is_coulomb()) {
    const double bearing = (1 - to.joined(point)) * work.traction[0];
    const double ratio = bearing > 0 ? rubbing * pressure / bearing : HUGE_VAL;
    return at_final_pressure * (1 + std::min(greatest_ratio, ratio)) / 2;
  }
  const double shear =
      rubbing < 1 ? (rubbing * loads.strength(point, pressure) + shear_of(work.traction)) / 2
                  : mean_shear(loads, point, before, work.traction);
  return shear * norm(work.slip);
}

}  // namespace

PointWork point_work(const ConstraintPoint& about, int point, const PointHistory& before,
                     const State& from, const State& to, const Response& response,
                     const Cover& cover) {
  Vec3 change = to.iterate.jumps[point] - from.iterate.jumps[point];
  if (!cover.lasts) change[0] = 0;
  PointWork work{{}, Vec3{0, change[1], change[2]} - response.elastic_slip};
  if (about.is_soft || from.joined(point) > 0 || !to.loads->laws_at(point).is_coulomb()) {
    work.traction = response.traction + response.cohesive;
  } else if (response.status != ContactStatus::open) {
    work.traction = projected_traction(about, point, to);
  }

  work.travel = shear_of(change);
  if (response.heat) {
    work.heat = *response.heat;
  } else if (response.status == ContactStatus::slip) {
    work.heat = heat_of(point, before, from, to, response, cover, work);
    const double pressure = std::max(0.0, work.traction[0]);
    work.rubbing =
        norm(work.slip) * (cover.share > 0 ? cover.share * pressure
                                           : (std::max(0.0, before.traction[0]) + pressure) / 2);
  }
  if (const double gap = from.iterate.jumps[point][0];
      before.status == ContactStatus::open && gap > 0 && !to.loads->time_step && cover.share == 0) {
    // Slip on the way across a wide gap meets no friction. The rest of the approach is elastic.
    const double squeeze = cells_of_approach * work.traction[0] / about.stiffness;
    work.heat *= squeeze / (gap + squeeze);
    work.rubbing *= squeeze / (gap + squeeze);
  }

  const Vec3 cohesive = (before.cohesive + response.cohesive) / 2;
  const Vec3 mean = (from.iterate.tractions[point] + to.iterate.tractions[point]) / 2 + cohesive;
  work.normal_residual = -mean[0] * change[0];
  work.tangential_residual = response.load_work - dot(mean, work.slip) - work.heat;
  if (about.is_soft) work.normal_residual -= dot(mean, response.elastic_slip);
  work.cohesive_residual = dot(cohesive, change);
  (about.is_soft ? work.normal_residual : work.cohesive_residual) -=
      response.stored - before.stored + response.damped + response.fracture;
  return work;
}

}  // namespace stickslip

#include "stickslip/nonlinear/plastic_steps.h"

#include <algorithm>

namespace stickslip {
namespace {

/// A step is long enough, and short enough, once the work along it is within this part of the
/// first.
constexpr double leftover_work = 0.5;
constexpr int most_evaluations = 8;

/// In a collapse the loads do this part of the stored energy at least, and this part of the
/// plastic work. The rest of that could come from prescribed motions.
constexpr double least_runaway = 0.2;
constexpr double least_drive = 0.5;

}  // namespace

// The rule of false position, which a kink near either end would slow down without the bounds.
double plastic_step_length(double work_at_start, double work_at_end,
                           const std::function<double(double)>& work) {
  if (!(work_at_start > 0) || work_at_end > -leftover_work * work_at_start) return 1;
  std::array<double, 2> low{0, work_at_start};
  std::array<double, 2> high{1, work_at_end};
  double part = 1;
  for (int evaluation = 0; evaluation < most_evaluations; ++evaluation) {
    const double share = std::isfinite(high[1]) ? low[1] / (low[1] - high[1]) : 0;
    part = low[0] +
           std::clamp(share, low[0] == 0 ? 0.02 : 0.2, low[0] == 0 && evaluation > 0 ? 0.2 : 0.8) *
               (high[0] - low[0]);
    const double here = work(part);
    if (std::abs(here) <= leftover_work * work_at_start) break;
    (here > 0 ? low : high) = {part, here};
  }
  return part;
}

void CollapseWatch::observe(const Solid& solid, const State& committed, const NodalForces& forces,
                            const Vector& travel) {
  // Associated flow without cohesion dissipates only rounding, of either sign.
  if (forces.dissipated == 0 || !committed.forces) return;
  const double work = solid.comm().sum(dot(forces.applied, travel));
  has_flowed_ = has_flowed_ || work > std::max(least_runaway * std::abs(committed.forces->stored),
                                               least_drive * forces.dissipated);
}

}  // namespace stickslip

#include "stickslip/nonlinear/converged_state.h"

#include <algorithm>

#include "stickslip/nonlinear/contact_maps.h"
#include "stickslip/nonlinear/work.h"

namespace stickslip {
namespace {

/// The most that the displacement's gradient may change in an increment, by straining or turning.
constexpr double greatest_gradient = 0.5;
constexpr double greatest_turn = 0.35;
/// In units of the spacing of the points.
constexpr double greatest_corotated_slip = 2 * least_sliding_jump;

/// How far, in cells, the sides of a contact have slid as it lost all its load. A loose body that a
/// wild iterate has thrown out of its seat is in balance there too.
double slip_of_lost_contact(const Setup& setup, int contact, const State& from, const State& to,
                            const std::vector<Vec3>& ways, const Evaluation& evaluation) {
  if (!setup.may_slide(contact)) return 0;
  double slip = 0;
  bool is_kept = false;
  for (int point = setup.first_points[contact]; point < setup.first_points[contact + 1] && !is_kept;
       ++point) {
    is_kept =
        to.loads->is_inactive(point) || evaluation.responses[point].status != ContactStatus::open;
    const double area = from.forces->kinematics[point].area;
    if (area > 0 && from.iterate.tractions[point][0] > 0)
      slip = std::max(slip, shear_of(ways[point]) / (area * setup.point(point).size));
  }
  return setup.comm.any(is_kept) ? 0 : slip;
}

double geometric_excess(const System& system, const State& from, const State& to,
                        const Evaluation& evaluation) {
  const Setup& setup = system.setup();
  const Configuration& start = *from.iterate.configuration;
  const Configuration& end = *to.iterate.configuration;
  const Vector travel = travel_between(setup.solid, start, end);
  double excess =
      system.corrector().assembler().bulk().greatest_gradient(travel) / greatest_gradient;
  for (int rigid = 0; rigid < count(setup.input.rigids); ++rigid)
    excess = std::max(excess, norm(end.local.at_rigid(rigid, 3) - start.local.at_rigid(rigid, 3)) /
                                  greatest_turn);

  // A point that was heading well into the other side, and is open now, may have passed through it.
  const std::vector<Vec3> ways =
      jumps_by(setup.solid, count(system.points()), from.forces->force_map, travel);
  for (int point = 0; point < setup.contact_points(); ++point) {
    if (!setup.slides(point) || to.loads->is_inactive(point)) continue;
    const bool is_open = evaluation.responses[point].status == ContactStatus::open;
    // A point of a bond that has just broken must not outrun the partners that it still has.
    if (!to.slides(point) && !is_open &&
        to.loads->laws_at(point).joined(evaluation.interface.at(point)) == 0) {
      const double slip = shear_of(to.iterate.jumps[point] - from.iterate.jumps[point]);
      excess = std::max(excess, slip / (greatest_corotated_slip * setup.point(point).size));
    }
    if (!to.slides(point) || !is_open) continue;
    const double area = from.forces->kinematics[point].area;
    if (area == 0) continue;
    const double depth = -from.iterate.jumps[point][0] - ways[point][0] / area;
    excess = std::max(excess, depth / setup.point(point).size);
  }
  for (int contact = 0; contact < count(setup.interfaces); ++contact)
    excess = std::max(excess, slip_of_lost_contact(setup, contact, from, to, ways, evaluation));
  return setup.comm.max(excess);
}

}  // namespace

State converged_state(System& system, const State& committed,
                      std::shared_ptr<const LoadState> loads, const Attempt& attempt) {
  State state{std::move(loads), attempt.iterate, nullptr};
  if (!system.is_incremental()) {
    state.solution = system.path().solution(attempt.iterate);
    return state;
  }
  const Assembler::Terms& terms = system.corrector().terms();
  state.iterate.amplitudes.clear();
  state.material = std::make_shared<History>(terms.material);
  state.forces = std::make_shared<NodalForces>(terms.forces);
  state.motion = committed.motion;
  state.works = works_between(system, committed, state);
  if (system.setup().input.finite)
    state.geometric_excess = geometric_excess(system, committed, state, attempt.evaluation);
  return state;
}

}  // namespace stickslip

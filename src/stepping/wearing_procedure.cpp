#include "wearing_procedure.h"

#include <algorithm>
#include <utility>

#include "stickslip/stepping/wear.h"

namespace stickslip {
namespace {

/// The part of the pressure by which the wear that an increment has felt may differ from its own.
constexpr double allowed_error = 0.02;
/// A lesser compliance, over a point's own, is left out: hard points are cheaper to solve for.
constexpr double least_compliance = 2e-3;
/// Pressures that have worn away count against this part of their greatest square.
constexpr double least_square = 1e-4;

/// The part of a step's pressure times slip that points which open or close may leave in doubt.
constexpr double allowed_doubt = 0.005;
/// In units of a point's size: less is rounding.
constexpr double least_travel = 1e-9;

/// The part of an increment's pressure times slip that is at points which open or close in it.
double doubtful_share(const Setup& setup, const State& state, const EnergyBalance& before,
                      const EnergyBalance& after) {
  double doubt = 0;
  double all = 0;
  for (int index = 0; index < setup.contact_points(); ++index) {
    const PointHistory& from = before.points[index];
    const PointHistory& to = after.points[index];
    const ContactPoint& point = setup.point(index);
    const double travel = to.travel - from.travel;
    if (state.slides(index) || travel < least_travel * point.size ||
        !setup.input.contacts[setup.contact_of(index)].wears())
      continue;
    const double work = point.area * (from.traction[0] + to.traction[0]) * travel;
    all += work;
    if ((from.status == ContactStatus::open) != (to.status == ContactStatus::open)) doubt += work;
  }
  setup.comm.sum_each(doubt, all);
  return all > 0 ? doubt / all : 0;
}

}  // namespace

StepTraits WearingProcedure::traits() const {
  StepTraits traits = StaticProcedure::traits();
  traits.has_path = true;
  return traits;
}

// A step may turn the slip round, so its first increment cannot go by the last one's.
std::shared_ptr<LoadState> WearingProcedure::loads_to(double end) {
  std::shared_ptr<LoadState> loads = StaticProcedure::loads_to(end);
  const EnergyBalance& balance = committed_.balance();
  loads->set_worn(worn_gaps(setup_, committed_.state(), balance));
  const double duration = progress_.done > 0 ? (end - progress_.done) * progress_.step.duration : 0;
  for (int point = 0; point < setup_.contact_points(); ++point) {
    const double compliance = balance.points[point].wear.haste * duration;
    loads->wear_compliances.push_back(
        compliance * setup_.point(point).stiffness > least_compliance ? compliance : 0);
  }
  return loads;
}

State WearingProcedure::settle(Trial& trial) {
  const std::shared_ptr<const LoadState> solved = trial.loads;  // the linear path refers to them
  const auto loads = std::make_shared<LoadState>(*solved);
  Iterate& iterate = trial.attempt.iterate;
  Vector worn = solved->worn;
  for (int point = 0; point < count(worn); ++point) {
    const double depth = solved->wear_compliance(point) * iterate.tractions[point][0];
    worn[point] += depth;
    iterate.jumps[point][0] += depth;
  }
  loads->set_worn(worn);
  trial.wear_compliances = std::exchange(loads->wear_compliances, {});
  trial.loads = loads;
  return StaticProcedure::settle(trial);
}

// A point that leaves a track must pass over each of its nodes.
ErrorEstimate WearingProcedure::estimate_error(const Trial& trial, const State& state,
                                               const EnergyBalance& balance) const {
  ErrorEstimate error = StaticProcedure::estimate_error(trial, state, balance);
  const Vector gaps = worn_gaps(setup_, state, balance);
  double square = 0;
  double cells = 0;
  for (int index = 0; index < count(gaps); ++index) {
    const ContactPoint& point = setup_.point(index);
    const PointHistory& history = balance.points[index];
    if (history.status == ContactStatus::open || point.is_corner()) continue;
    const double compliance = trial.wear_compliances[index] + 1 / point.stiffness;
    square += point.area * std::pow((gaps[index] - state.loads->worn[index]) / compliance, 2);
    const int contact = setup_.contact_of(index);
    if (state.slides(index) &&
        setup_.input.contacts[contact].wear[1 - setup_.interfaces[contact].side])
      cells = std::max(cells,
                       (history.travel - committed_.balance().points[index].travel) / point.size);
  }
  setup_.comm.sum_each(square);
  const double scale = balance.squared_traction + least_square * balance.peak_squared_traction;
  const double doubt =
      (trial.end - progress_.done) * doubtful_share(setup_, state, committed_.balance(), balance);
  error.geometry = std::max(
      {error.geometry, progress_.pass > 0 ? std::sqrt(doubt / allowed_doubt) : 0,
       setup_.comm.max(cells), square > 0 ? std::sqrt(square / scale) / allowed_error : 0});
  error.is_straight = error.is_straight && square == 0;
  return error;
}

Trial HeldIncrement::try_briefly() {
  Increment increment = committed_.increment_to(*given_);
  Effort effort;
  effort.is_bisecting = true;
  return {1, given_,
          solve_increment(increment, committed_.system(), committed_.state().iterate, effort)};
}

}  // namespace stickslip

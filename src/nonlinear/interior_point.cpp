#include "stickslip/nonlinear/interior_point.h"

#include <algorithm>
#include <utility>

#include "stickslip/laws/coulomb.h"
#include "stickslip/nonlinear/central_path.h"
#include "stickslip/nonlinear/mode_search.h"

namespace stickslip {
namespace {

constexpr int most_iterations = 80;
/// The springs of the first solve have the compliance of so many cells.
constexpr double cells_of_spring = 10;
/// The first gaps are at least this part of the widest, as a body may have to move that far.
constexpr double first_gap = 0.1;
/// And this part of the deflection: leaves that the springs hold together slip that far when loose.
constexpr double first_slip = 0.05;

struct Gait {
  double boldness;  ///< a step goes this part of the way to the nearest bound
  /// The other points go by this part of a whole step further than the one with the least room.
  double lead;
  double widest_gap;     ///< over its size, of a point that takes part; more make the system larger
  bool is_warm = false;  ///< it starts beside the guess, so it tends to find the nearest solution
};
/// With friction the central path may fork or end. Which way a search then takes is as good as
/// chance, so one that stalls is started again in another gait.
constexpr std::array<Gait, 5> gaits{{{0.95, 0.3, 0.5, true},
                                     {0.95, 0.3, 0.5},
                                     {0.8, 0.15, 0.1},
                                     {0.7, 0.2, 0.25},
                                     {0.9, 0.1, 0.1}}};
/// It has stalled if τ has not halved in so many iterations.
constexpr int patience = 7;
/// No product falls below this part of their mean.
constexpr double least_centrality = 0.05;
/// Nor does that of a point that slides stay above this multiple of τ.
constexpr double most_centrality = 10;
/// A step with a lead that would raise τ by more than this factor gets less of it.
constexpr double most_growth = 2;
/// The next τ over the present one, after a whole step and after none.
constexpr double least_centring = 0.1;
constexpr double most_centring = 0.7;
/// So many solves in a row that drive a body beyond any gap show that nothing holds it.
constexpr int most_escapes = 4;

/// Newton's method is tried once the statuses stay and the exact laws hold to this part of the
/// greatest traction.
constexpr double first_residual = 1e-3;
/// From this one on it has few statuses left to change, and gets the time for that.
constexpr double fine_residual = 3e-5;
/// Over the tolerance: what rounding may leave of the laws.
constexpr double sound_excess = 30;
/// Above this residual an iterate may be far from any state, and a nonlinear model does not follow.
constexpr double trusted_residual = 0.1;
/// The factor by which the residual must fall before the next try.
constexpr double residual_between_tries = 30;
/// Statuses that rounding flips need not stay, if the residual is smaller by this factor.
constexpr double without_statuses = 1e-3;

/// Each solve gives a whole iterate that meets the bulk's equations. The points' InteriorStates
/// follow it only as far as they stay inside.
class InteriorSearch {
 public:
  InteriorSearch(Increment& increment, StepSolver& solver, const Gait& gait, Attempt& attempt)
      : increment_(increment), solver_(solver), gait_(gait), attempt_(attempt) {
    attempt_.evaluation = increment.evaluate(attempt.iterate);
    for (int point = 0; point < increment.system.setup().contact_points(); ++point) {
      if (takes_part(point))
        points_.push_back({point, {increment.loads.friction[point], {}, {}, 0}});
    }
    all_points_ = increment.comm().sum(count(points_));
  }

  /// With springs for laws, one solve shows the sizes of tractions and jumps.
  bool start() {
    if (all_points_ == 0) return false;
    double compliance = HUGE_VAL;
    for (const auto& [point, state] : points_)
      compliance = std::min(compliance, cells_of_spring / stiffness(point));
    compliance = increment_.comm().min(compliance);
    for (auto& [point, state] : points_) state.centre(compliance, compliance);
    const bool is_solved = solve([&](int point, const InteriorState& state) {
      Equation spring = state.equation(0, stiffness(point));
      spring.value = spring.by_jump * Vec3{std::max(0.0, jump_of(point)[0]), 0, 0};
      return std::pair(spring, Vec3{});
    });
    if (!is_solved) return false;

    double pressure = 0;
    double gap = first_slip * attempt_.iterate.magnitude;
    for (const auto& [point, state] : points_) {
      pressure = std::max(pressure, norm(attempt_.iterate.tractions[point]));
      gap = std::max({gap, compliance * pressure, first_gap * norm(jump_of(point))});
    }
    increment_.comm().max_each(pressure, gap);
    for (auto& [point, state] : points_)
      state.centre(pressure * gap, std::max(gap, 2 * norm(jump_of(point))));
    return pressure > 0;
  }

  /// Each point backs away from its bounds, by about what ten cells give under the pressures.
  bool start_warm() {
    double target = 0;
    int bearing = 0;
    for (const auto& [point, state] : points_) {
      const double pressure = attempt_.iterate.tractions[point][0];
      if (pressure <= attempt_.evaluation.tolerances[point]) continue;
      target += pressure * pressure * cells_of_spring / stiffness(point);
      ++bearing;
    }
    increment_.comm().sum_each(target, bearing);
    if (bearing == 0) return false;
    for (auto& [point, state] : points_) {
      state.centre_near(target / bearing, stiffness(point) / cells_of_spring,
                        attempt_.iterate.tractions[point], jump_of(point));
    }
    return true;
  }

  /// False if it does not get to that residual.
  bool follow_path(double residual) {
    for (int escapes = 0; attempt_.iterations < most_iterations && escapes < most_escapes;) {
      const Evaluation before = attempt_.evaluation;
      if (share_ > 0 && attempt_.evaluation.residual < trusted_residual && !move_geometry())
        return false;
      const double target = centring_ * barrier();
      const bool is_solved = solve([&](int point, const InteriorState& state) {
        return std::pair(state.equation(target, stiffness(point)), state.traction);
      });
      if (!is_solved) return false;
      share_ = advance(target);
      centring_ = std::clamp(std::pow(1 - share_, 2), least_centring, most_centring);
      const bool have_stayed = increment_.same_statuses(before, attempt_.evaluation);
      if (attempt_.evaluation.residual < (have_stayed ? 1 : without_statuses) * residual)
        return true;
      idle_ = barrier() < least_barrier_ / 2 ? 0 : idle_ + 1;
      if (idle_ == 0) least_barrier_ = barrier();
      if (has_stalled()) return false;
      escapes = is_escaping() ? escapes + 1 : 0;
    }
    return false;
  }

  /// The iterate with each point open or closed, by whether its pressure or its gap falls faster.
  /// Which of the two is smaller would depend on a stiffness, and a slender body's is far from that
  /// of its cells.
  Iterate rounded() const {
    Iterate iterate = attempt_.iterate;
    for (int p = 0; p < count(points_); ++p) {
      if (is_opening_[p])
        iterate.tractions[points_[p].first] = {};
      else
        iterate.jumps[points_[p].first][0] = 0;
    }
    return iterate;
  }

  bool has_stalled() const { return idle_ >= patience; }

 private:
  /// The other points keep their own laws.
  bool takes_part(int point) const {
    const ConstraintPoint& about = increment_.system.points()[point];
    return about.law == coulomb && about.has_gap && increment_.can_touch(point) &&
           increment_.loads.cohesion[point] == 0 &&
           attempt_.iterate.jumps[point][0] <
               gait_.widest_gap * increment_.system.setup().point(point).size;
  }

  double stiffness(int point) const { return increment_.system.points()[point].stiffness; }
  Vec3 slid_before(int point) const {
    const Vec3& before = increment_.committed.iterate.jumps[point];
    return {0, before[1], before[2]};
  }
  Vec3 jump_of(int point) const { return attempt_.iterate.jumps[point] - slid_before(point); }

  bool is_escaping() const {
    return increment_.travel(attempt_.iterate) >
           increment_.scales.length * std::sqrt(increment_.problem().modes);
  }

  /// `law_of` gives a point's equation, and the traction at which its regularisation is at rest.
  template <class Law>
  bool solve(const Law& law_of) {
    Linearisation linearisation{increment_.linearise(attempt_.iterate, attempt_.evaluation), {}};
    std::vector<Mat3> resisted = resisted_directions(increment_, attempt_.evaluation);
    for (const auto& [point, state] : points_) {
      if (!increment_.can_touch(point)) continue;
      auto [equation, traction] = law_of(point, state);
      const Mat3 give = (1 / stiffness(point)) * equation.by_jump *
                        increment_.system.points()[point].regularisation;
      equation.by_traction += give;
      equation.value += equation.by_jump * slid_before(point) + give * traction;
      linearisation.equations[point] = equation;
      resisted[point] = state.friction > 0 ? Mat3::identity() : outer(Vec3::axis(0), Vec3::axis(0));
    }
    linearisation.springs =
        holding_springs(increment_.problem(), unresisted_modes(increment_.problem(), resisted));
    ++attempt_.iterations;
    if (!solver_.solve(linearisation, attempt_.iterate)) return false;
    attempt_.evaluation = increment_.evaluate(attempt_.iterate);
    return std::isfinite(attempt_.evaluation.merit);
  }

  /// Linearises a nonlinear model anew, as far on as the points have gone.
  bool move_geometry() {
    Iterate& iterate = attempt_.iterate;
    if (!iterate.configuration) return true;
    for (double& value : iterate.correction) value *= share_;
    for (const auto& [point, state] : points_) iterate.tractions[point] = state.traction;
    const std::vector<Vec3> tractions = iterate.tractions;
    if (solver_.relinearise(iterate, tractions, true) == Progression::failed) return false;
    attempt_.evaluation = increment_.evaluate(iterate);
    return true;
  }

  /// Returns the part of the step that most points take.
  double advance(double target) {
    std::vector<InteriorState> ends;
    Vector rooms;
    for (auto& [point, state] : points_) {
      if (increment_.can_touch(point)) {
        ends.push_back(state.stepped(target, stiffness(point), attempt_.iterate.tractions[point],
                                     jump_of(point)));
      } else {
        state.centre(target, increment_.system.setup().point(point).size);
        ends.push_back(state);
      }
      rooms.push_back(std::min(1.0, gait_.boldness * state.room_towards(ends.back())));
    }
    is_opening_.clear();
    for (int p = 0; p < count(ends); ++p) {
      const InteriorState& state = points_[p].second;
      is_opening_.push_back(ends[p].traction[0] * state.jump[0] <
                            ends[p].jump[0] * state.traction[0]);
    }
    const double least_room =
        increment_.comm().min(rooms.empty() ? 1 : *std::min_element(rooms.begin(), rooms.end()));
    const auto before = points_;
    const double most = most_growth * barrier();
    for (double lead = gait_.lead;; lead /= 4) {
      const double share = std::min(1.0, least_room + lead);
      for (int p = 0; p < count(ends); ++p) {
        points_[p].second.advance(ends[p], std::min(share, rooms[p]));
        points_[p].second.keep_below(most_centrality * target);
      }
      // No room at all, or one that is not a number, must end this too.
      if (barrier() <= most || !(lead > least_room)) {
        const double least = least_centrality * barrier();
        for (auto& [point, state] : points_) state.keep_inside(least, stiffness(point));
        return share;
      }
      points_ = before;
    }
  }

  double barrier() const {
    double sum = 0;
    for (const auto& [point, state] : points_) sum += state.barrier();
    return increment_.comm().sum(sum) / all_points_;
  }

  Increment& increment_;
  StepSolver& solver_;
  Gait gait_;
  Attempt& attempt_;
  std::vector<std::pair<int, InteriorState>> points_;  ///< this rank's
  double all_points_ = 0;
  std::vector<bool> is_opening_;
  double share_ = 0;  ///< of the last step, that most points have taken
  double centring_ = 0.3;
  double least_barrier_ = HUGE_VAL;
  int idle_ = 0;
};

/// Follows the path, and tries Newton's method along it. An answer that has needed much of the
/// leeway for rounding may have a front that is still far from its place, so it is a last resort.
void finish(Increment& increment, StepSolver& solver, InteriorSearch& search, Attempt& attempt) {
  const auto tried = [&](Iterate start, int most) {
    Attempt exact = newton(increment, solver, std::move(start), most);
    attempt.iterations = exact.iterations += attempt.iterations;
    return exact;
  };
  std::optional<Iterate> last_resort;
  for (double residual = first_residual; search.follow_path(residual);
       residual = attempt.evaluation.residual / residual_between_tries) {
    const int few = attempt.iterate.configuration ? 4 : 3;
    Attempt exact = tried(search.rounded(), attempt.evaluation.residual < fine_residual ? 12 : few);
    if (exact.verdict != Verdict::converged) continue;
    if (exact.evaluation.excess < sound_excess) {
      attempt = std::move(exact);
      return;
    }
    last_resort = std::move(exact.iterate);
  }
  if (!last_resort) return;
  Attempt exact = tried(std::move(*last_resort), 12);
  if (exact.verdict == Verdict::converged) attempt = std::move(exact);
}

}  // namespace

Attempt interior_point(Increment& increment, StepSolver& solver, const Iterate& guess,
                       bool is_brief) {
  Attempt attempt;
  int spent = 0;
  for (const Gait& gait : gaits) {
    if (gait.is_warm && increment.scales.peak_traction == 0) continue;
    if (is_brief && !gait.is_warm) break;
    spent += std::exchange(attempt, {}).iterations;
    attempt.iterate = guess;
    if (guess.configuration &&
        solver.relinearise(attempt.iterate, guess.tractions, true) == Progression::failed)
      break;
    InteriorSearch search(increment, solver, gait, attempt);
    if (gait.is_warm ? !search.start_warm() : !search.start()) {
      if (gait.is_warm) continue;
      break;
    }
    finish(increment, solver, search, attempt);
    if (attempt.verdict == Verdict::converged || (!search.has_stalled() && !gait.is_warm)) break;
  }
  attempt.iterations += spent;
  return attempt;
}

}  // namespace stickslip

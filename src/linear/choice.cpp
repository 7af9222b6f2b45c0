#include "stickslip/linear/choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "stickslip/core/errors.h"
#include "stickslip/linear/paths.h"

namespace stickslip {
namespace {

/// Above this a model starts with multigrid, and the root orders its nodes only if that is slow.
constexpr int most_surveyed_unknowns = 1000000;

/// That is unless it expects so many times the usual cycles.
constexpr double hopeless_hardness = 10;

/// What a Newton iteration takes where all is well.
constexpr double usual_cycles = 12;
constexpr double usual_substitutions = 8;
constexpr double solves_per_factor = 6;

/// A path that was left waits until the run has taken this many times what it lost.
constexpr double patience = 20;
/// No change of path pays for less.
constexpr double least_loss = 0.2;

/// Contacts that at first touch in no more points, as a ball does, will close in a good part of
/// all.
constexpr int first_touch = 9;

int expected_closure(const NewtonSystem& problem, const Forecast& forecast) {
  return forecast.closed_points > first_touch
             ? forecast.closed_points
             : std::max(forecast.closed_points, problem.point_runs.total() / 4);
}

struct Estimate {
  double start = HUGE_VAL;  ///< what is still to be paid once
  double each = HUGE_VAL;   ///< Newton iteration

  double total(double iterations) const { return start + iterations * each; }
};

class Chooser : public ChosenPath {
 public:
  Chooser(const NewtonSystem& problem, PathKind wanted, const Forecast& forecast, LinearLog& log)
      : problem_(problem),
        log_(log),
        costs_(problem, log.timings),
        forecast_(forecast),
        is_free_(wanted == PathKind::automatic),
        memory_mb_(available_memory_mb(problem.stiffness.comm())),
        root_memory_mb_(root_memory_mb(problem.stiffness.comm())) {
    costs_.present.points = expected_closure(problem, forecast);
    if (is_free_ || wanted == PathKind::multigrid || problem.nonlinear)
      waits_[PathKind::direct] = 0;
    if (is_free_) waits_[PathKind::multigrid] = 0;
    if (is_free_ && !forecast.has_flow && !forecast.defeats_condensation)
      waits_[PathKind::condensed] = 0;
    take(is_free_ ? best_rival() : wanted);
  }

  std::string name() const override { return path_->name(); }
  double expected_memory_mb() override {
    return 180.0 * problem_.stiffness.comm().size() + matrices_mb() + own_mb(kind_);
  }
  void set_load(const Load& load) override {
    load_ = &load;
    path_->set_load(load);
  }
  std::shared_ptr<Solution> solution(const Iterate& iterate) override {
    return path_->solution(iterate);
  }

  bool solve(const Linearisation& linearisation, Iterate& iterate) override {
    costs_.present = closure_of(problem_, linearisation);
    if (is_free_) review();
    while (true) {
      try {
        costs_.spent = 0;
        iterate.in_balance = true;
        const bool is_solved = path_->solve(linearisation, iterate);
        stalls_ = std::max(0.0, stalls_ - 1 / patience);
        if (is_free_) record();
        return is_solved;
      } catch (const PathTooSlow& failure) {
        if (forgives_stall()) return false;
        leave(failure, is_free_);
      } catch (const PathFailure& failure) {
        leave(failure, false);
      }
    }
  }

 private:
  double matrices_mb() const {
    return least_memory_mb(problem_.dimension, problem_.stiffness.rows());
  }

  double own_mb(PathKind kind) {
    if (kind == PathKind::multigrid) return matrices_mb();
    if (kind == PathKind::direct) return costs_.sparse_lu_mb();
    return costs_.factor_mb(costs_.candidates(costs_.present.points));
  }

  Estimate estimate(PathKind kind) {
    if (kind == PathKind::multigrid) {
      return {costs_.hierarchy(),
              forecast_.hardness * usual_cycles * (costs_.cycle() + costs_.product())};
    }
    if (!costs_.survey().has_fill() && problem_.stiffness.rows() > most_surveyed_unknowns &&
        forecast_.hardness < hopeless_hardness && !has_struggled_)
      return {};
    if (own_mb(kind) > (kind == PathKind::direct ? memory_mb_ : root_memory_mb_)) return {};
    if (kind == PathKind::direct) return {0, costs_.sparse_lu(costs_.present)};
    const double start = costs_.factorisation(costs_.candidates(costs_.present.points));
    if (!problem_.nonlinear)
      return {start,
              std::min(costs_.elimination(costs_.present), costs_.dense_iteration(costs_.present))};
    return {start, start / solves_per_factor +
                       costs_.dense_iteration(costs_.present, 3 * usual_substitutions) +
                       usual_substitutions * (costs_.substitution() + costs_.product())};
  }

  double iterations_left() const { return std::max(forecast_.iterations - solves_, solves_ / 2.0); }

  /// `automatic` if there is none. Unless it `must_find` one, it passes over those that wait.
  PathKind best_rival(bool must_find = true) {
    PathKind best = PathKind::automatic;
    double least = HUGE_VAL;
    for (const auto& [kind, wait] : waits_) {
      if (kind == kind_ || (wait > clock_ && (!must_find || kind != PathKind::direct))) continue;
      const double total = is_free_ ? estimate(kind).total(iterations_left()) : 0;
      if (total > least || (std::isinf(total) && !must_find)) continue;
      least = total;
      best = kind;
    }
    return best;
  }

  /// Changes the path if another is clearly better for the rest of the run, and this one has lost
  /// half of what that costs to start. One hard system may be a first iterate's overshoot.
  void review() {
    costs_.allowance = HUGE_VAL;
    rival_ = {};
    const PathKind other = best_rival(false);
    if (other == PathKind::automatic) return;
    rival_ = estimate(other);
    Estimate own = estimate(kind_);
    if (kind_ != PathKind::condensed || problem_.nonlinear || costs_.present.points <= covered_)
      own.start = 0;
    own.each *= excess_;
    const double bearable = least_loss + rival_.start / 2 + 3 * rival_.each;
    if (own.total(iterations_left()) > 1.25 * rival_.total(iterations_left()) &&
        loss_ + own.start + own.each > bearable) {
      waits_[kind_] = clock_ + (excess_ > 1.25 ? patience : 1) * (loss_ + rival_.start);
      return take(other);
    }
    costs_.allowance = 2 * bearable + 2 * estimate(kind_).start + 3 * own.each;
  }

  void record() {
    const double expected = estimate(kind_).each;
    if (kind_ == PathKind::condensed && costs_.present.points > covered_)
      covered_ = costs_.candidates(costs_.present.points);
    ++solves_;
    clock_ += costs_.spent;
    loss_ = std::max(0.0, loss_ + costs_.spent - rival_.each);
    if (std::isfinite(expected) && expected > 0) excess_ += (costs_.spent / expected - excess_) / 4;
    has_struggled_ = has_struggled_ || excess_ > 3;
  }

  /// A wild iterate's tangent may defeat any iteration, and a shorter increment does without it.
  /// That is worth a try unless another path is about as cheap.
  bool forgives_stall() {
    const bool has_rival = is_free_ && (costs_.spent > costs_.allowance ||
                                        rival_.each < 3 * excess_ * estimate(kind_).each);
    return problem_.nonlinear && !has_rival && ++stalls_ < 3;
  }

  void leave(const PathFailure& failure, bool may_return) {
    has_struggled_ = true;
    clock_ += costs_.spent;
    if (may_return) {
      waits_[kind_] = clock_ + patience * (least_loss + costs_.spent + estimate(kind_).start);
    } else {
      waits_.erase(kind_);
    }
    const PathKind next = best_rival();
    if (next == PathKind::automatic) {
      throw SystemError(fmt::format("{}. Use a coarser mesh or more machines{}.", failure.what(),
                                    is_free_ ? "" : ", or leave solver.linear at \"auto\""));
    }
    take(next);
    if (!may_return)
      log_.warn(fmt::format("{}; going on with the {} path.", failure.what(), name()));
  }

  void take(PathKind kind) {
    kind_ = kind;
    covered_ = 0;
    loss_ = 0;
    excess_ = 1;
    costs_.allowance = HUGE_VAL;
    path_.reset();
    path_ = (kind == PathKind::direct      ? direct_path
             : kind == PathKind::multigrid ? multigrid_path
             : problem_.nonlinear          ? condensed_tangent_path
                                           : condensed_path)(problem_, log_, costs_);
    if (load_ != nullptr) path_->set_load(*load_);
  }

  const NewtonSystem& problem_;
  LinearLog& log_;
  Costs costs_;
  Forecast forecast_;
  bool is_free_;
  double memory_mb_;
  double root_memory_mb_;
  std::map<PathKind, double> waits_;  ///< the paths that may be taken, and from when by the clock
  const Load* load_ = nullptr;

  int solves_ = 0;
  double clock_ = 0;  ///< all that was spent
  bool has_struggled_ = false;
  double stalls_ = 0;  ///< of late

  PathKind kind_ = PathKind::automatic;
  std::unique_ptr<LinearPath> path_;
  int covered_ = 0;    ///< the points that its compliance should have
  double excess_ = 1;  ///< what it has lately spent, over the estimate
  Estimate rival_;
  double loss_ = 0;  ///< against that
};

}  // namespace

std::unique_ptr<ChosenPath> choose_path(const NewtonSystem& problem, PathKind wanted,
                                        const Forecast& forecast, LinearLog& log) {
  return std::make_unique<Chooser>(problem, wanted, forecast, log);
}

}  // namespace stickslip

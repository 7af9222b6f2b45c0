#include <algorithm>
#include <optional>
#include <utility>

#include "stickslip/linear/costs.h"
#include "stickslip/linear/saddle.h"

namespace stickslip {
namespace {

/// Building a hierarchy takes about as long as so many cycles. An old one is kept until it has
/// cost that many more than a new one would have.
constexpr double cycles_per_hierarchy = 20;

/// If an increment takes longer than this, the errors of inexact solves may be what moves points
/// in and out of contact.
constexpr int patient_solves = 8;

/// GMRES on the whole nonsymmetric system. A solve reduces the residual only as far as this Newton
/// iteration is worth, and the hierarchy is kept for as long as it works.
class MultigridPath : public LinearPath {
 public:
  MultigridPath(const NewtonSystem& problem, LinearLog& log)
      : problem_(problem), log_(log), comm_(problem.stiffness.comm()) {}

  std::string name() const override { return "multigrid"; }

  void set_load(const Load& load) override {
    load_ = &load;
    solves_ = 0;
    if (load.is_residual) unknowns_.assign(unknowns_.size(), 0);
  }

  bool solve(const Linearisation& linearisation, Iterate& iterate) override {
    const Timed timed(log_.timings, "krylov");
    if (!saddle_) {
      require_memory(comm_, "the multigrid path",
                     least_memory_mb(problem_.dimension, problem_.stiffness.rows()));
      unknowns_.resize(problem_.stiffness.own_rows());
    }
    if (std::exchange(version_, problem_.version) != problem_.version) saddle_.emplace(problem_);
    if (load_->flow) iterate.flow.resize(load_->flow->volumes.size());
    if (!saddle_->linearise(linearisation, *load_, iterate)) return false;
    const std::vector<int> ranks = constraint_ranks(linearisation);
    if (solves_ == 0 && !load_->is_residual) extrapolate(iterate);
    saddle_->balance(*load_, unknowns_, iterate);

    Vector residual = saddle_->residual(*load_, unknowns_, iterate);
    double size = length(residual);
    const double enough = enough_residual(iterate);
    const bool has_settled = ranks == last_ranks_ && (solves_ > 0 || load_->is_residual);
    const double reduction = solves_ >= patient_solves
                                 ? 1e-8
                                 : (has_settled ? 1e-4 : 1e-2) * (load_->is_residual ? 1e-2 : 1);
    const double target =
        size * reduction < 30 * enough ? std::min(0.1 * size, 0.5 * enough) : size * reduction;
    ++solves_;
    last_ranks_ = ranks;

    for (bool fresh = false; size > target && !fresh;) {
      fresh = !hierarchy_ || is_stale(ranks);
      if (fresh) build_hierarchy(ranks);
      const double decades = std::log10(size / target);
      const double stalled = 250 + 50 * decades;
      const double usual = 1 + iterations_per_decade_ * decades;
      const int most = static_cast<int>(fresh ? stalled : std::min(stalled, usual + spare_cycles_));
      const KrylovResult result = gmres(
          comm_, [&](const Vector& x) { return saddle_->times(x); },
          [&](const Vector& r) { return saddle_->precondition(*hierarchy_, r); }, residual, target,
          most);
      log_.iterations += result.iterations;
      if (fresh && !(result.residual <= std::max(target, enough)))
        throw PathFailure("multigrid stalled");
      if (ranks == hierarchy_ranks_ && version_ == hierarchy_version_) {
        iterations_per_decade_ =
            std::max(iterations_per_decade_, (result.iterations - 1) / decades);
      } else {
        spare_cycles_ -= std::max(0.0, result.iterations - usual);
      }
      if (result.residual < size) saddle_->update(result.solution, unknowns_, iterate);
      residual = saddle_->residual(*load_, unknowns_, iterate);
      size = length(residual);
      if (result.residual <= target) break;
      if (!fresh) hierarchy_.reset();
    }
    set_jumps(problem_, *load_, unknowns_, iterate);
    iterate.in_balance = size <= enough_residual(iterate);
    return true;
  }

  std::shared_ptr<Solution> solution(const Iterate& iterate) override {
    if (load_->is_residual) return explicit_solution(problem_, unknowns_);
    trend_ = unknowns_;
    add(trend_, -1, last_solution_);
    last_solution_ = unknowns_;
    peak_forces_ = std::max(peak_forces_, contact_forces(iterate));
    return explicit_solution(problem_, unknowns_);
  }

 private:
  double length(const Vector& vector) const { return std::sqrt(comm_.sum(dot(vector, vector))); }
  double contact_forces(const Iterate& iterate) const {
    return length(
        saddle_->scaled_forces(problem_.columns.combine(problem_.point_forces(iterate.tractions))));
  }

  /// Relative to the forces, but no less than what rounding leaves.
  double enough_residual(const Iterate& iterate) const {
    const double loads = length(saddle_->scaled_forces(load_->forces));
    double contact = std::max(contact_forces(iterate), 1e-3 * peak_forces_);
    // The fluid may carry all the load.
    if (load_->flow)
      contact =
          std::max({contact, loads, length(load_->flow->block->over_roots(load_->flow->volumes))});
    return problem_.tolerance * (contact > 0 ? contact : loads) +
           1e-14 * (loads + length(saddle_->scaled_unknowns(unknowns_)) +
                    saddle_->rigid_terms(*load_, iterate));
  }

  /// For each constraint point, the number of directions in which it is held fast.
  static std::vector<int> constraint_ranks(const Linearisation& linearisation) {
    std::vector<int> ranks(linearisation.equations.size());
    for (int point = 0; point < count(ranks); ++point) {
      for (const Vec3& row : linearisation.equations[point].by_traction.rows)
        ranks[point] += norm(row) < 1e-3 ? 1 : 0;
    }
    return ranks;
  }

  bool is_stale(const std::vector<int>& ranks) const {
    int changed = 0;
    int closed = 0;
    for (int point = 0; point < count(ranks); ++point) {
      changed += ranks[point] != hierarchy_ranks_[point] ? 1 : 0;
      closed += ranks[point] > 0 ? 1 : 0;
    }
    return changed > closed;
  }

  void build_hierarchy(const std::vector<int>& ranks) {
    const Timed timed(log_.timings, "hierarchy");
    hierarchy_.reset();
    hierarchy_ = saddle_->hierarchy();
    hierarchy_ranks_ = ranks;
    hierarchy_version_ = version_;
    spare_cycles_ = cycles_per_hierarchy;
  }

  /// Goes on along the last increment's change of q, as far as that lessens the residual.
  void extrapolate(const Iterate& iterate) {
    if (comm_.max(count(trend_)) == 0) return;
    unknowns_ = last_solution_;
    const Vector residual = saddle_->residual(*load_, unknowns_, iterate);
    Vector ahead = unknowns_;
    add(ahead, 1, trend_);
    Vector change = saddle_->residual(*load_, ahead, iterate);
    add(change, -1, residual);
    const double square = comm_.sum(dot(change, change));
    if (square > 0)
      add(unknowns_, std::clamp(-comm_.sum(dot(change, residual)) / square, -8.0, 8.0), trend_);
  }

  const NewtonSystem& problem_;
  LinearLog& log_;
  Comm comm_;
  const Load* load_ = nullptr;
  int solves_ = 0;  ///< under this load
  std::optional<Saddle> saddle_;
  int version_ = -1;  ///< of the system, as that has it
  int hierarchy_version_ = -1;
  std::optional<Multigrid> hierarchy_;
  std::vector<int> hierarchy_ranks_;
  std::vector<int> last_ranks_;
  double iterations_per_decade_ = 0;  ///< with a hierarchy that fits
  double spare_cycles_ = 0;
  double peak_forces_ = 0;
  Vector unknowns_;
  Vector last_solution_;
  Vector trend_;
};

}  // namespace

std::unique_ptr<LinearPath> multigrid_path(const NewtonSystem& problem, LinearLog& log) {
  return std::make_unique<MultigridPath>(problem, log);
}

}  // namespace stickslip

#include <algorithm>
#include <optional>
#include <utility>

#include "stickslip/linear/preconditioner.h"

namespace stickslip {
namespace {

/// If an increment takes longer than this, the errors of inexact solves may be what moves points
/// in and out of contact.
constexpr int patient_solves = 8;

using Fit = Preconditioner::Fit;

/// A solve reduces the residual only as far as this Newton iteration is worth. The preconditioner
/// is kept until its extra iterations have cost as much as a new one.
class KrylovPath : public LinearPath {
 public:
  KrylovPath(const NewtonSystem& problem, LinearLog& log, Costs& costs,
             std::unique_ptr<Preconditioner> preconditioner)
      : problem_(problem),
        log_(log),
        costs_(costs),
        comm_(problem.stiffness.comm()),
        preconditioner_(std::move(preconditioner)),
        unknowns_(problem.stiffness.own_rows()) {}

  std::string name() const override { return preconditioner_->name(); }

  void set_load(const Load& load) override {
    load_ = &load;
    solves_ = 0;
    if (load.is_residual) unknowns_.assign(unknowns_.size(), 0);
  }

  bool solve(const Linearisation& linearisation, Iterate& iterate) override {
    const Timed timed(log_.timings, "krylov");
    if (std::exchange(version_, problem_.version) != problem_.version) saddle_.emplace(problem_);
    if (load_->flow) iterate.flow.resize(load_->flow->volumes.size());
    if (!saddle_->linearise(linearisation, *load_, iterate)) return false;
    const std::vector<int> ranks = constraint_ranks(linearisation);
    if (solves_ == 0 && !load_->is_residual) extrapolate(iterate);
    saddle_->balance(*load_, unknowns_, iterate);

    Vector residual = saddle_->residual(*load_, unknowns_, iterate);
    double size = length(residual);
    const double enough = enough_residual(iterate);
    const double reduction = reduction_for(size, enough, comm_.all(ranks == last_ranks_));
    last_size_ = size;
    const double target =
        size * reduction < 30 * enough ? std::min(0.1 * size, 0.5 * enough) : size * reduction;
    ++solves_;
    last_ranks_ = ranks;

    for (bool is_new = false; size > target && !is_new;) {
      Fit fit = spare_seconds_ > 0 ? preconditioner_->adapt(linearisation) : Fit::none;
      is_new = fit == Fit::none;
      if (is_new) fit = renew(linearisation, iterate);
      const double decades = std::log10(size / target);
      const double usual = 1 + iterations_per_decade_ * decades;
      double each = iteration_seconds();
      const double most = std::min({preconditioner_->hopeless_rate() * (5 + decades),
                                    1 + std::max(0.0, costs_.allowance - costs_.spent) / each,
                                    is_new ? HUGE_VAL : usual + spare_seconds_ / each});
      const KrylovResult result = gmres(
          comm_, [&](const Vector& x) { return saddle_->times(x); },
          [&](const Vector& r) { return preconditioner_->apply(*saddle_, r); }, residual, target,
          static_cast<int>(most));
      log_.iterations += result.iterations;
      each = iteration_seconds();
      costs_.spent += each * result.iterations;
      if ((is_new || costs_.spent > costs_.allowance) &&
          !(result.residual <= std::max(target, enough)))
        throw PathTooSlow(name() + " stalled");
      if (fit == Fit::fresh) {
        iterations_per_decade_ =
            std::max(iterations_per_decade_, (result.iterations - 1) / decades);
      } else {
        spare_seconds_ -= each * std::max(0.0, result.iterations - usual);
      }
      if (result.residual < size) saddle_->update(result.solution, unknowns_, iterate);
      residual = saddle_->residual(*load_, unknowns_, iterate);
      size = length(residual);
      if (result.residual <= target) break;
      spare_seconds_ = 0;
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
  double iteration_seconds() { return costs_.product() + preconditioner_->apply_seconds(); }
  double contact_forces(const Iterate& iterate) const {
    return length(
        saddle_->scaled_forces(problem_.columns * problem_.point_forces(iterate.tractions)));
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

  /// While the statuses change, a solve need only find the next ones. Then it gains ten times what
  /// Newton's method is likely to (Eisenstat and Walker 1996), or four digits in a linear model.
  double reduction_for(double size, double enough, bool has_same_ranks) const {
    if (solves_ >= (preconditioner_->meets_laws() ? 2 : 1) * patient_solves) return 1e-8;
    if (!load_->is_residual) return has_same_ranks && solves_ > 0 ? 1e-4 : 1e-2;
    if (!problem_.nonlinear) return has_same_ranks ? 1e-6 : 1e-4;
    // The residual of rubber is mostly that of its volume, and would hide that of its shape.
    const double loosest = std::min(1e-2, 0.2 / problem_.bulk_ratio);
    // A later solve under the same load adds to a correction that has yet to be assembled.
    if (solves_ > 0 || (!has_same_ranks && size > 1e6 * enough)) return loosest;
    const double gain = std::min(size / last_size_, problem_.tolerance * size / enough);
    return gain > 1e-6 ? std::min(0.1 * gain, loosest) : 1e-7;
  }

  Fit renew(const Linearisation& linearisation, const Iterate& iterate) {
    preconditioner_->build(*saddle_, linearisation, iterate);
    const Fit fit = preconditioner_->adapt(linearisation);
    if (fit == Fit::none) throw PathTooSlow("a point without an area is closed");
    if (std::exchange(has_built_, true)) costs_.spent += preconditioner_->build_seconds();
    spare_seconds_ = preconditioner_->build_seconds();
    iterations_per_decade_ = 0;
    return fit;
  }

  /// Goes on along the last increment's change of q, as far as that lessens the residual. Loose
  /// bodies follow, or their lag would hide that a proportional load needs no more.
  void extrapolate(const Iterate& iterate) {
    if (comm_.max(count(trend_)) == 0) return;
    const auto residual_at = [&](const Vector& unknowns) {
      Iterate moved = iterate;
      saddle_->balance(*load_, unknowns, moved);
      return saddle_->residual(*load_, unknowns, moved);
    };
    unknowns_ = last_solution_;
    const Vector residual = residual_at(unknowns_);
    Vector ahead = unknowns_;
    add(ahead, 1, trend_);
    Vector change = residual_at(ahead);
    add(change, -1, residual);
    const double square = comm_.sum(dot(change, change));
    if (square > 0)
      add(unknowns_, std::clamp(-comm_.sum(dot(change, residual)) / square, -8.0, 8.0), trend_);
  }

  const NewtonSystem& problem_;
  LinearLog& log_;
  Costs& costs_;
  Comm comm_;
  std::unique_ptr<Preconditioner> preconditioner_;
  bool has_built_ = false;
  const Load* load_ = nullptr;
  int solves_ = 0;  ///< under this load
  std::optional<Saddle> saddle_;
  int version_ = -1;  ///< of the system, as that has it
  std::vector<int> last_ranks_;
  double iterations_per_decade_ = 0;  ///< with a fresh preconditioner
  double spare_seconds_ = 0;
  double last_size_ = 1e-300;  ///< of the residual at the start of a solve
  double peak_forces_ = 0;
  Vector unknowns_;
  Vector last_solution_;
  Vector trend_;
};

}  // namespace

std::vector<int> constraint_ranks(const Linearisation& linearisation) {
  std::vector<int> ranks(linearisation.equations.size());
  for (int point = 0; point < count(ranks); ++point) {
    for (const Vec3& row : linearisation.equations[point].by_traction.rows)
      ranks[point] += norm(row) < 1e-3 ? 1 : 0;
  }
  return ranks;
}

std::unique_ptr<LinearPath> krylov_path(const NewtonSystem& problem, LinearLog& log, Costs& costs,
                                        std::unique_ptr<Preconditioner> preconditioner) {
  return std::make_unique<KrylovPath>(problem, log, costs, std::move(preconditioner));
}

}  // namespace stickslip

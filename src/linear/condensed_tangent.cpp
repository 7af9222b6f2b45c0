#include <utility>

#include "stickslip/linear/closed_points.h"
#include "stickslip/linear/dense_step.h"
#include "stickslip/linear/paths.h"
#include "stickslip/linear/preconditioner.h"

namespace stickslip {
namespace {

/// The reduction of a dense solve that has to iterate. The error of an old factor is no smaller.
constexpr double inner_reduction = 1e-3;
/// Nor may it leave more than this part of the whole residual. Small forces on a thin part open
/// wide gaps, so the dense system's own may start out thousands of times as large.
constexpr double inner_share = 0.2;

/// Solves the linear model that has the bulk, the contact maps and the rigid-body modes of an
/// earlier iteration. A change of status costs it nothing, as it takes the laws as they are now.
class OldCondensation : public Preconditioner {
 public:
  OldCondensation(const NewtonSystem& problem, Timings& timings, Costs& costs)
      : problem_(problem), timings_(timings), costs_(costs), comm_(problem.stiffness.comm()) {}

  std::string name() const override { return "condensed"; }

  void build(const Saddle& /*saddle*/, const Linearisation& linearisation,
             const Iterate& iterate) override {
    old_ = problem_.points_on_root();
    compliance_.emplace(problem_, timings_, costs_);
    closed_.emplace(old_, *compliance_);
    compliance_->cover(linearisation, iterate.jumps);

    has_area_.clear();
    for (const double area : problem_.areas) has_area_.push_back(area > 0);
  }

  Fit adapt(const Linearisation& linearisation) override {
    if (!compliance_ || old_.modes != problem_.modes) return Fit::none;
    if (comm_.any(std::exchange(has_stalled_, false)) && old_.version != problem_.version)
      return Fit::none;
    const std::vector<int> closed = closed_points(linearisation);
    const auto is_known = [&](int point) { return compliance_->covers(point) && has_area_[point]; };
    if (!comm_.all(std::all_of(closed.begin(), closed.end(), is_known))) return Fit::none;

    double squares = 0;
    for (const int point : closed) squares += problem_.areas[point] / problem_.stiffnesses[point];
    scale_ = std::sqrt(comm_.sum(squares) / comm_.sum(count(closed)));

    const Timed timed(timings_, "dense");
    laws_ = {comm_.gather(linearisation.equations), linearisation.springs};
    old_.areas = comm_.gather(problem_.areas);
    costs_.spent += costs_.dense_iteration(costs_.present, 0);
    bool is_regular = true;
    compliance_->team().lead(costs_.dense_iteration(costs_.present, 0) > least_shared_seconds,
                             [&] { is_regular = closed_->linearise(laws_); });
    if (!comm_.all(is_regular)) throw PathTooSlow("the condensed system is singular");
    return old_.version == problem_.version ? Fit::fresh : Fit::stale;
  }

  Vector apply(const Saddle& saddle, const Vector& residual) override {
    const int dimension = problem_.dimension;
    Saddle::Parts parts = saddle.unscaled(residual);

    const double leftover = inner_share * std::sqrt(comm_.sum(dot(residual, residual))) / scale_;
    parts.points = comm_.gather(parts.points);
    const Vector mode_forces =
        old_.modes > 0 ? old_.mode_shapes.transposed_times(parts.bulk) : Vector();
    Iterate change{std::vector<Vec3>(parts.points.size()), {}, Vector(mode_forces.size())};
    parts.bulk = compliance_->solve(parts.bulk, [&](Vector& values) {
      const Timed timed(timings_, "dense");
      const std::vector<int> closed = closed_points(laws_);
      for (const int point : closed) {
        Vec3 jump;
        std::copy_n(&values[compliance_->place(dimension * point)], dimension,
                    jump.entries.begin());
        parts.points[point] -= laws_.equations[point].by_jump * jump;
      }
      const double before = closed_->products();
      has_stalled_ = has_stalled_ || !closed_->solve(parts.points, mode_forces,
                                                     {inner_reduction, leftover}, change);
      if (has_stalled_) closed_->solve(parts.points, mode_forces, {1, HUGE_VAL}, change);
      products_ += (closed_->products() - before - products_) / 2;
      std::fill(values.begin(), values.end(), 0);
      for (const int point : closed) {
        parts.points[point] = change.tractions[point];
        for (int i = 0; i < dimension; ++i)
          values[compliance_->place(dimension * point + i)] =
              old_.areas[point] * change.tractions[point][i];
      }
    });
    parts.points = comm_.scatter(parts.points, problem_.points());
    if (old_.modes > 0) add(parts.bulk, 1, old_.mode_shapes * change.amplitudes);
    std::fill(parts.modes.begin(), parts.modes.end(), 0);
    return saddle.pack(std::move(parts));
  }

  bool meets_laws() const override { return true; }
  double build_seconds() override {
    return costs_.factorisation(costs_.candidates(costs_.present.points));
  }
  double apply_seconds() override {
    return costs_.substitution() +
           costs_.dense_iteration(costs_.present, comm_.value_of(0, products_)) -
           costs_.dense_iteration(costs_.present, 0);
  }
  double hopeless_rate() const override { return 8; }

 private:
  const NewtonSystem& problem_;
  Timings& timings_;
  Costs& costs_;
  Comm comm_;
  NewtonSystem old_;  ///< but for the areas
  std::vector<bool> has_area_;
  double scale_ = 1;  ///< the mean weight of a closed point in a Saddle's residual
  std::optional<Compliance> compliance_;
  Linearisation laws_;  ///< on the root
  std::optional<ClosedPoints> closed_;
  /// On the tangent of a wild iterate dense iterations may get nowhere. No more are then spent on
  /// the same laws.
  bool has_stalled_ = false;
  double products_ = 3;  ///< on the root: what a dense solve has lately taken
};

}  // namespace

std::unique_ptr<LinearPath> condensed_tangent_path(const NewtonSystem& problem, LinearLog& log,
                                                   Costs& costs) {
  return krylov_path(problem, log, costs,
                     std::make_unique<OldCondensation>(problem, log.timings, costs));
}

}  // namespace stickslip

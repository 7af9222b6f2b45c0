#include "stickslip/linear/closed_points.h"
#include "stickslip/linear/dense_step.h"
#include "stickslip/linear/paths.h"
#include "stickslip/linear/preconditioner.h"

namespace stickslip {
namespace {

/// The reduction of a dense solve that has to iterate. The error of an old factor is no smaller.
constexpr double inner_reduction = 1e-3;

/// Solves the linear model that has the bulk, the contact maps and the rigid-body modes of an
/// earlier iteration. A change of status costs it nothing, as it takes the laws as they are now.
class OldCondensation : public Preconditioner {
 public:
  OldCondensation(const NewtonSystem& problem, Timings& timings, Costs& costs)
      : problem_(problem), timings_(timings), costs_(costs), comm_(problem.stiffness.comm()) {}

  std::string name() const override { return "condensed"; }

  void build(const Saddle& /*saddle*/, const Linearisation& linearisation,
             const Iterate& iterate) override {
    old_ = problem_;
    compliance_.emplace(problem_, timings_, costs_);
    closed_.emplace(old_, *compliance_);
    compliance_->cover(closed_points(linearisation), iterate.jumps);
    old_.stiffness = old_.columns = old_.nonlinear->gap_jacobian = {};
    old_.nonlinear->weak_stiffness.reset();
    has_area_.clear();
    for (const double area : problem_.areas) has_area_.push_back(area > 0);
  }

  Fit adapt(const Linearisation& linearisation) override {
    if (!compliance_ || old_.modes != problem_.modes) return Fit::none;
    for (const int point : closed_points(linearisation)) {
      if (compliance_->place(problem_.dimension * point) < 0 || !has_area_[point]) return Fit::none;
    }
    const Timed timed(timings_, "dense");
    linearisation_ = &linearisation;
    old_.areas = problem_.areas;
    closure_ = closure_of(problem_, linearisation);
    costs_.spent += costs_.dense_iteration(closure_, 0);
    bool is_regular = true;
    compliance_->team().lead(costs_.dense_iteration(closure_, 0) > least_shared_seconds,
                             [&] { is_regular = closed_->linearise(linearisation); });
    if (comm_.min(is_regular ? 1 : 0) == 0) throw PathTooSlow("the condensed system is singular");
    return old_.version == problem_.version ? Fit::fresh : Fit::stale;
  }

  Vector apply(const Saddle& saddle, const Vector& residual) override {
    const int dimension = problem_.dimension;
    Saddle::Parts parts = saddle.unscaled(residual);
    const int own_points = count(parts.points);
    parts.points = comm_.gather(parts.points);
    const Vector mode_forces =
        old_.modes > 0 ? old_.mode_shapes.transposed_times(parts.bulk) : Vector();
    Iterate change{std::vector<Vec3>(parts.points.size()), {}, Vector(mode_forces.size())};
    parts.bulk = compliance_->solve(parts.bulk, [&](Vector& values) {
      const Timed timed(timings_, "dense");
      const std::vector<int> closed = closed_points(*linearisation_);
      for (const int point : closed) {
        Vec3 jump;
        std::copy_n(&values[compliance_->place(dimension * point)], dimension,
                    jump.entries.begin());
        parts.points[point] -= linearisation_->equations[point].by_jump * jump;
      }
      closed_->solve(parts.points, mode_forces, inner_reduction, change);
      std::fill(values.begin(), values.end(), 0);
      for (const int point : closed) {
        parts.points[point] = change.tractions[point];
        for (int i = 0; i < dimension; ++i)
          values[compliance_->place(dimension * point + i)] =
              old_.areas[point] * change.tractions[point][i];
      }
    });
    comm_.broadcast(parts.points);
    parts.points.erase(parts.points.begin(), parts.points.begin() + saddle.first_point());
    parts.points.resize(own_points);
    if (old_.modes > 0) add(parts.bulk, 1, old_.mode_shapes * change.amplitudes);
    std::fill(parts.modes.begin(), parts.modes.end(), 0);
    return saddle.pack(std::move(parts));
  }

  bool meets_laws() const override { return true; }
  double build_seconds() override {
    return costs_.factorisation(costs_.candidates(closure_.points));
  }
  double apply_seconds() override {
    return costs_.substitution() + costs_.dense_iteration(closure_, 3) -
           costs_.dense_iteration(closure_, 0);
  }
  double hopeless_rate() const override { return 8; }

 private:
  const NewtonSystem& problem_;
  Timings& timings_;
  Costs& costs_;
  Comm comm_;
  NewtonSystem old_;  ///< but for the areas
  std::vector<bool> has_area_;
  std::optional<Compliance> compliance_;
  const Linearisation* linearisation_ = nullptr;
  Closure closure_;
  std::optional<ClosedPoints> closed_;
};

}  // namespace

std::unique_ptr<LinearPath> condensed_tangent_path(const NewtonSystem& problem, LinearLog& log,
                                                   Costs& costs) {
  return krylov_path(problem, log, costs,
                     std::make_unique<OldCondensation>(problem, log.timings, costs));
}

}  // namespace stickslip

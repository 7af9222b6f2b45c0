#include "stickslip/linear/paths.h"
#include "stickslip/linear/preconditioner.h"

namespace stickslip {
namespace {

class Hierarchy : public Preconditioner {
 public:
  Hierarchy(const NewtonSystem& problem, Timings& timings, Costs& costs)
      : problem_(problem), timings_(timings), costs_(costs) {}

  std::string name() const override { return "multigrid"; }

  void build(const Saddle& saddle, const Linearisation& linearisation,
             const Iterate& /*iterate*/) override {
    const Timed timed(timings_, "hierarchy");
    if (!hierarchy_) {
      require_memory("the multigrid path",
                     least_memory_mb(problem_.dimension, problem_.stiffness.rows()),
                     available_memory_mb(problem_.stiffness.comm()));
    }
    hierarchy_.reset();
    if (version_ != problem_.version) coarsening_.clear();
    hierarchy_ = saddle.hierarchy(coarsening_);
    ranks_ = constraint_ranks(linearisation);
    version_ = problem_.version;
  }

  Fit adapt(const Linearisation& linearisation) override {
    if (!hierarchy_) return Fit::none;
    const std::vector<int> ranks = constraint_ranks(linearisation);
    int changed = 0;
    int closed = 0;
    for (int point = 0; point < count(ranks); ++point) {
      changed += ranks[point] != ranks_[point] ? 1 : 0;
      closed += ranks[point] > 0 ? 1 : 0;
    }
    problem_.comm().sum_each(changed, closed);
    if (changed > closed) return Fit::none;
    return changed == 0 && version_ == problem_.version ? Fit::fresh : Fit::stale;
  }

  Vector apply(const Saddle& saddle, const Vector& residual) override {
    return saddle.precondition(*hierarchy_, residual);
  }

  bool meets_laws() const override { return false; }
  double build_seconds() override { return costs_.hierarchy(); }
  double apply_seconds() override { return costs_.cycle(); }
  double hopeless_rate() const override { return 50; }

 private:
  const NewtonSystem& problem_;
  Timings& timings_;
  Costs& costs_;
  std::vector<Matrix> coarsening_;
  std::optional<Multigrid> hierarchy_;
  std::vector<int> ranks_;
  int version_ = -1;
};

}  // namespace

std::unique_ptr<LinearPath> multigrid_path(const NewtonSystem& problem, LinearLog& log,
                                           Costs& costs) {
  return krylov_path(problem, log, costs, std::make_unique<Hierarchy>(problem, log.timings, costs));
}

}  // namespace stickslip

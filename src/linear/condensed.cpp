#include <algorithm>
#include <map>

#include "stickslip/linear/closed_points.h"
#include "stickslip/linear/dense_step.h"
#include "stickslip/linear/paths.h"

namespace stickslip {
namespace {

/// GMRES is inexact by this, for so many solves of an increment. After those, its errors may be
/// what moves points in and out of contact.
constexpr double forcing = 1e-2;
constexpr int patient_solves = 16;

/// q = K⁻¹ forces, unformed. As K is symmetric, v·q = (K⁻¹ v)·forces.
class ImplicitSolution : public Solution {
 public:
  /// The forces are the `loads`, and this rank's columns with these `weights`.
  ImplicitSolution(const NewtonSystem& problem, std::shared_ptr<Compliance> compliance,
                   SparseVector loads, Vector weights, Vector on_columns)
      : columns_(problem.columns),
        compliance_(std::move(compliance)),
        loads_(std::move(loads)),
        weights_(std::move(weights)),
        on_columns_(std::move(on_columns)) {}

  Vector unknowns() const override {
    if (unknowns_) return *unknowns_;
    Vector forces = columns_ * weights_;
    add(forces, 1, loads_);
    return unknowns_.emplace(compliance_->solve(forces));
  }
  Vector rough_unknowns() const override {
    return sum_of(compliance_->patterns().answer(loads_), &LoadPatterns::Answer::unknowns,
                  columns_.own_rows());
  }
  Vector on_columns() const override { return on_columns_; }
  double dot(const SparseVector& vector) const override {
    double sum = 0;
    for (const auto& [answer, factor] : compliance_->patterns().answer(vector)) {
      const auto [work, is_new] = works_.try_emplace(answer);
      if (is_new) {
        work->second =
            stickslip::dot(loads_, answer->unknowns) + stickslip::dot(weights_, answer->on_columns);
      }
      sum += factor * work->second;
    }
    return columns_.comm().sum(sum);
  }

 private:
  Matrix columns_;
  std::shared_ptr<Compliance> compliance_;
  SparseVector loads_;
  Vector weights_;
  Vector on_columns_;
  mutable std::optional<Vector> unknowns_;  ///< the checks and the fields both ask for them
  /// This rank's part of the forces' work on each.
  mutable std::map<std::shared_ptr<const LoadPatterns::Answer>, double> works_;
};

class CondensedPath : public LinearPath {
 public:
  CondensedPath(const NewtonSystem& problem, Timings& timings, Costs& costs)
      : problem_(problem),
        timings_(timings),
        comm_(problem.stiffness.comm()),
        costs_(costs),
        compliance_(std::make_shared<Compliance>(problem, timings, costs)),
        whole_(problem.points_on_root()),
        dense_(whole_, *compliance_),
        closed_(whole_, *compliance_) {}

  std::string name() const override { return "condensed"; }

  void set_load(const Load& load) override {
    load_ = &load;
    load_is_new_ = true;
    solves_ = 0;
  }

  bool solve(const Linearisation& linearisation, Iterate& iterate) override {
    compliance_->cover(linearisation, iterate.jumps);
    if (load_is_new_) respond_to_load();

    const Timed timed(timings_, "dense");
    const Closure& closure = costs_.present;
    const double iterating = costs_.dense_iteration(closure, products_);
    const bool iterates = iterating < costs_.elimination(closure);
    const Linearisation laws{comm_.gather(linearisation.equations), linearisation.springs};
    Iterate all{comm_.gather(iterate.tractions), comm_.gather(iterate.jumps), iterate.amplitudes};
    const bool affords_elimination = costs_.elimination(closure) < costs_.allowance;
    Outcome outcome{false, true, false, products_};
    ++solves_;
    compliance_->team().lead(iterates && iterating > least_shared_seconds, [&] {
      outcome.is_solved = iterates && solve_by_gmres(laws, all, outcome.products);
      outcome.eliminates = !outcome.is_solved && (!iterates || affords_elimination);
      if (outcome.eliminates)
        outcome.is_solved = dense_.solve(laws, all_free_jumps_, load_->mode_forces, all);
      outcome.in_balance = all.in_balance;
      if (outcome.is_solved && compliance_->covers_all())
        by_tractions_ = compliance_->times(weights_of(all.tractions));
    });
    outcome = comm_.value_of(0, outcome);
    products_ += (outcome.products - products_) / 2;
    if (iterates) costs_.spent += costs_.dense_iteration(closure, outcome.products);
    if (outcome.eliminates) costs_.spent += costs_.elimination(closure);
    if (!outcome.is_solved && !outcome.eliminates) throw PathTooSlow(name() + " stalled");
    if (!outcome.is_solved) return false;
    iterate.in_balance = outcome.in_balance;
    iterate.tractions = comm_.scatter(all.tractions, problem_.points());
    iterate.amplitudes = std::move(all.amplitudes);
    comm_.broadcast(iterate.amplitudes);
    if (compliance_->covers_all()) {
      by_tractions_ = comm_.scatter(by_tractions_, problem_.columns.own_columns());
    } else {
      const Vector forces = problem_.columns * problem_.point_forces(iterate.tractions);
      by_tractions_ = problem_.columns.transposed_times(compliance_->solve(forces));
    }

    iterate.magnitude = load_magnitude_;
    const std::vector<Vec3> elastic = problem_.by_point(by_tractions_);
    for (int point = 0; point < problem_.points(); ++point) {
      iterate.jumps[point] =
          free_jumps_[point] + elastic[point] + problem_.mode_jump(point, iterate.amplitudes);
      iterate.magnitude = std::max(iterate.magnitude, norm(elastic[point]));
    }
    comm_.max_each(iterate.magnitude);
    return true;
  }

  std::shared_ptr<Solution> solution(const Iterate& iterate) override {
    Vector values = by_load_;
    add(values, 1, by_tractions_);
    Vector weights = problem_.point_forces(iterate.tractions);
    add(weights, 1, weights_);
    return std::make_shared<ImplicitSolution>(problem_, compliance_, forces_, std::move(weights),
                                              std::move(values));
  }

 private:
  struct Outcome {
    bool is_solved;
    bool in_balance;
    bool eliminates;
    double products;
  };

  /// For all columns.
  Vector weights_of(const std::vector<Vec3>& tractions) const {
    const int dimension = problem_.dimension;
    Vector weights(problem_.columns.columns());
    for (int i = 0; i < whole_.jumps(); ++i)
      weights[i] = whole_.areas[i / dimension] * tractions[i / dimension][i % dimension];
    return weights;
  }

  bool solve_by_gmres(const Linearisation& linearisation, Iterate& iterate, double& products) {
    const bool is_regular = closed_.linearise(linearisation);
    std::vector<Vec3> lacks(whole_.points());
    for (int point = 0; point < count(lacks); ++point) {
      const Equation& equation = linearisation.equations[point];
      lacks[point] = equation.value - equation.by_jump * all_free_jumps_[point];
    }
    Vector mode_forces = linearisation.springs * iterate.amplitudes;
    add(mode_forces, 1, load_->mode_forces);
    const ClosedPoints::Aim aim{0, 0, solves_ <= patient_solves ? forcing : 0};
    const bool is_solved = is_regular && closed_.solve(lacks, mode_forces, aim, iterate);
    products = closed_.products();
    return is_solved;
  }

  Vector by_weights() const {
    Vector all = comm_.gather(weights_);
    compliance_->team().lead(costs_.dense_iteration(costs_.present) > least_shared_seconds,
                             [&] { all = compliance_->times(all); });
    return comm_.scatter(all, problem_.columns.own_columns());
  }

  void respond_to_load() {
    const bool has_parts = load_->parts && compliance_->covers_all();
    forces_ = has_parts ? load_->parts->others : SparseVector(load_->forces);
    weights_ = has_parts ? load_->parts->weights : Vector();
    // A residual never comes again, and would only crowd out the patterns that do.
    by_load_ = load_->is_residual
                   ? problem_.columns.transposed_times(compliance_->solve(load_->forces))
                   : sum_of(compliance_->patterns().answer(forces_),
                            &LoadPatterns::Answer::on_columns, problem_.columns.own_columns());
    if (has_parts) add(by_load_, 1, by_weights());
    free_jumps_ = problem_.by_point(by_load_);
    load_magnitude_ = 0;
    for (int point = 0; point < problem_.points(); ++point) {
      load_magnitude_ = std::max(load_magnitude_, norm(free_jumps_[point]));
      free_jumps_[point] += load_->offsets[point];
    }
    all_free_jumps_ = comm_.gather(free_jumps_);
    load_is_new_ = false;
  }

  const NewtonSystem& problem_;
  Timings& timings_;
  Comm comm_;
  Costs& costs_;
  std::shared_ptr<Compliance> compliance_;
  NewtonSystem whole_;
  DenseStep dense_;
  ClosedPoints closed_;
  double products_ = usual_products;  ///< that GMRES has lately taken
  const Load* load_ = nullptr;
  SparseVector forces_;  // of that, as in Load::Parts
  Vector weights_;
  bool load_is_new_ = true;
  int solves_ = 0;  ///< under this load
  Vector by_load_;  // this rank's columns times q, in two parts
  Vector by_tractions_;
  double load_magnitude_ = 0;
  std::vector<Vec3> free_jumps_;
  std::vector<Vec3> all_free_jumps_;  ///< on the root
};

}  // namespace

std::unique_ptr<LinearPath> condensed_path(const NewtonSystem& problem, LinearLog& log,
                                           Costs& costs) {
  return std::make_unique<CondensedPath>(problem, log.timings, costs);
}

}  // namespace stickslip

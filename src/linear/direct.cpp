#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "stickslip/algebra/sparse_lu.h"
#include "stickslip/linear/paths.h"

namespace stickslip {
namespace {

bool same_places(const std::vector<Entry>& a, const std::vector<Entry>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Entry& x, const Entry& y) {
    return x.row == y.row && x.column == y.column;
  });
}

/// The unknowns are q, then on the last rank the tractions over their constraint points' stiffness
/// and the amplitudes. Tractions stay unknowns, so that nodes in several contacts need no special
/// case. A FlowStep's unknowns are numbered last, until `arrange` moves them behind each rank's q.
class DirectPath : public LinearPath {
 public:
  DirectPath(const NewtonSystem& problem, Timings& timings, Costs& costs)
      : problem_(problem),
        timings_(timings),
        costs_(costs),
        comm_(problem.stiffness.comm()),
        first_traction_(problem.stiffness.rows()),
        first_mode_(first_traction_ + problem.dimension * problem.point_runs.total()),
        is_last_(comm_.rank() + 1 == comm_.size()) {}

  std::string name() const override { return "direct"; }
  void set_load(const Load& load) override {
    load_ = &load;
    const FlowStep now =
        load.flow ? FlowStep{load.flow->coupling, load.flow->block, {}} : FlowStep{};
    if (now.coupling != flow_.coupling || now.block != flow_.block) version_ = -1;
    flow_ = now;
  }

  bool solve(const Linearisation& linearisation, Iterate& iterate) override {
    const Timed timed(timings_, "factorisation");
    const bool is_new = std::exchange(version_, problem_.version) != problem_.version;
    if (!lu_) require_memory("the direct path", costs_.sparse_lu_mb(), available_memory_mb(comm_));
    costs_.spent += costs_.sparse_lu(costs_.present);
    if (is_new) {
      add_constant_entries();
      spring_places_.clear();
      takes_part_.assign(problem_.points(), false);
    }
    const bool has_more_points = choose_points(linearisation.equations, iterate);
    const bool has_more_springs = !problem_.nonlinear && make_room_for(linearisation.springs);
    entries_.resize(constant_entries_);
    add_point_entries(linearisation.equations);
    if (problem_.nonlinear) {
      add_mean_entries(linearisation.springs);
    } else {
      add_mode_entries(linearisation);
    }
    arrange(constant_entries_);
    Vector values = right_side(linearisation, iterate);
    if ((is_new || has_more_points || has_more_springs || problem_.nonlinear) &&
        comm_.max(lu_ && same_places(entries_, pattern_) ? 0 : 1) > 0) {
      lu_.emplace(comm_, count(values), entries_);
      if (problem_.nonlinear) pattern_ = entries_;
    }
    if (!lu_->solve(entries_, values)) return false;

    auto next = values.begin() + problem_.stiffness.own_rows();
    if (flow_.block) {
      iterate.flow = products(flow_scales_, {next, next + count(flow_scales_)});
      next += count(flow_scales_);
    }
    const Vector border = in_other_runs(comm_, {next, values.end()},
                                        problem_.jumps() + (is_last_ ? problem_.modes : 0));
    values.resize(problem_.stiffness.own_rows());
    unknowns_ = std::move(values);
    iterate.amplitudes.assign(border.begin() + problem_.jumps(), border.end());
    comm_.broadcast(iterate.amplitudes, comm_.size() - 1);
    for (int i = 0; i < problem_.jumps(); ++i) {
      const int point = i / problem_.dimension;
      iterate.tractions[point][i % problem_.dimension] =
          takes_part_[point] ? problem_.stiffnesses[point] * border[i] : 0;
    }
    set_jumps(problem_, *load_, unknowns_, iterate);
    return true;
  }

  std::shared_ptr<Solution> solution(const Iterate& /*iterate*/) override {
    return explicit_solution(problem_, unknowns_);
  }

 private:
  int traction(int point, int component) const {
    return first_traction_ + problem_.dimension * (problem_.point_runs.first() + point) + component;
  }

  /// An open constraint point would only add fill. But while the system stays the same, those that
  /// have closed or are about to stay in with zeros, so that one symbolic factorisation serves for
  /// many contact states. True if there are new ones.
  bool choose_points(const std::vector<Equation>& equations, const Iterate& iterate) {
    bool has_grown = false;
    std::vector<int> others;
    for (int point = 0; point < problem_.points(); ++point) {
      const bool is_closed = norm(equations[point].by_jump) > 0 || norm(equations[point].value) > 0;
      has_grown = has_grown || (is_closed && !takes_part_[point]);
      takes_part_[point] = is_closed || (takes_part_[point] && !problem_.nonlinear);
      if (!takes_part_[point]) others.push_back(point);
    }
    has_grown = comm_.any(has_grown);
    if (problem_.nonlinear || !has_grown) return has_grown;
    std::stable_sort(others.begin(), others.end(),
                     [&](int a, int b) { return iterate.jumps[a][0] < iterate.jumps[b][0]; });
    const int spare =
        std::min(count(others), 200 / comm_.size() + (problem_.points() - count(others)) / 8);
    for (int i = 0; i < spare; ++i) takes_part_[others[i]] = true;
    return true;
  }

  std::vector<Entry> point_columns(const Matrix& matrix) const {
    std::vector<Entry> entries;
    for (const Entry& entry : matrix.own_column_entries()) {
      if (entry.column < problem_.jumps() && entry.value != 0) entries.push_back(entry);
    }
    return entries;
  }

  void add_constant_entries() {
    entries_.clear();
    problem_.stiffness.for_each([&](const Entry& entry) {
      if (entry.value != 0 || problem_.nonlinear) entries_.push_back(entry);
    });
    if (problem_.nonlinear && problem_.nonlinear->weak_stiffness)
      problem_.nonlinear->weak_stiffness->matrix().for_each(
          [&](const Entry& entry) { entries_.push_back(entry); });
    force_map_ = point_columns(problem_.columns);
    gap_jacobian_ = problem_.nonlinear ? point_columns(problem_.gap_jacobian()) : force_map_;
    if (flow_.block) add_flow_entries();
    arrange(0);
    constant_entries_ = entries_.size();
  }

  /// They are scaled to the size of the stiffness, so that pivoting does not depend on the units.
  void add_flow_entries() {
    const double stiffness = comm_.max(largest(problem_.stiffness.diagonal()));
    const int own = count(flow_.block->is_free());
    const int first = first_mode_ + problem_.modes;
    flow_scales_ = flow_.block->over_roots(Vector(own, std::sqrt(stiffness)));
    const Matrix scaling = Matrix::with_diagonal(comm_, flow_scales_);
    for (const auto& [row, column, value] : (flow_.coupling->forces * scaling).own_entries())
      entries_.push_back({row, first + column, -value});
    for (const auto& [row, column, value] :
         (flow_.coupling->volume_jacobian() * scaling).own_entries())
      entries_.push_back({first + column, row, -value});
    if (!problem_.nonlinear) {
      for (const auto& [row, mode, value] : (scaling * flow_.coupling->mode_forces).own_entries()) {
        entries_.push_back({first + row, first_mode_ + mode, -value});
        entries_.push_back({first_mode_ + mode, first + row, -value});
      }
    }
    for (const auto& [row, column, value] : flow_.block->scaled_matrix().own_entries())
      entries_.push_back({first + row, first + column, -stiffness * value});
    bulk_ends_ = comm_.all_gather(
        std::vector{problem_.stiffness.first_row() + problem_.stiffness.own_rows()});
    flow_starts_ = comm_.all_gather(std::vector{scaling.first_row()});
    flow_starts_.push_back(scaling.rows());
  }

  /// Gives each rank consecutive rows, in the entries from `first` on.
  void arrange(std::size_t first) {
    if (!flow_.block) return;
    const auto rank_of = [](const std::vector<int>& bounds, int index) {
      return std::upper_bound(bounds.begin(), bounds.end(), index) - bounds.begin();
    };
    const auto place = [&](int index) {
      const int flow = index - first_mode_ - problem_.modes;
      return flow >= 0 ? flow + bulk_ends_[rank_of(flow_starts_, flow) - 1]
                       : index + flow_starts_[rank_of(bulk_ends_, index)];
    };
    for (std::size_t k = first; k < entries_.size(); ++k)
      entries_[k] = {place(entries_[k].row), place(entries_[k].column), entries_[k].value};
  }

  double weight(int point) const { return problem_.areas[point] * problem_.stiffnesses[point]; }

  void add_point_entries(const std::vector<Equation>& equations) {
    const int dimension = problem_.dimension;
    for (const auto& [unknown, column, value] : force_map_) {
      if (takes_part_[column / dimension])
        entries_.push_back({unknown, traction(0, column), -weight(column / dimension) * value});
    }
    for (const auto& [unknown, column, value] : gap_jacobian_) {
      const int point = column / dimension;
      for (int i = 0; i < dimension; ++i) {
        const double slope = equations[point].by_jump[i][column % dimension];
        if (slope != 0 || (takes_part_[point] && !problem_.nonlinear))
          entries_.push_back(
              {traction(point, i), unknown, problem_.nominal_area(point) * slope * value});
      }
    }
    for (int point = 0; point < problem_.points(); ++point) {
      const double scale = problem_.nominal_area(point) * problem_.stiffnesses[point];
      for (int i = 0; i < dimension; ++i) {
        for (int k = 0; k < dimension; ++k)
          entries_.push_back(
              {traction(point, i), traction(point, k), scale * equations[point].by_traction[i][k]});
      }
    }
  }

  /// The balance of the rigid-body modes of a linear model, and their part in the jumps.
  void add_mode_entries(const Linearisation& linearisation) {
    for (int point = 0; point < problem_.points(); ++point) {
      if (!takes_part_[point]) continue;
      const Mat3& by_jump = linearisation.equations[point].by_jump;
      for (const auto& [mode, jump] : problem_.mode_shares[point]) {
        for (int i = 0; i < problem_.dimension; ++i) {
          entries_.push_back({first_mode_ + mode, traction(point, i), -weight(point) * jump[i]});
          entries_.push_back({traction(point, i), first_mode_ + mode,
                              problem_.areas[point] * dot(by_jump[i], jump)});
        }
      }
    }
    if (!is_last_) return;
    for (const auto& [m, k] : spring_places_)
      entries_.push_back({first_mode_ + m, first_mode_ + k, linearisation.springs(m, k)});
  }

  /// A full block of springs would be most of the factor of a model with many free bodies. So it
  /// has a band, and the other places that have had a spring. True if there are new ones.
  bool make_room_for(const Dense& springs) {
    constexpr int band = 12;
    const std::size_t before = spring_places_.size();
    for (int k = 0; k < problem_.modes; ++k) {
      for (int m = 0; m < problem_.modes; ++m) {
        if (springs(m, k) != 0 || (before == 0 && std::abs(m - k) < band))
          spring_places_.insert({m, k});
      }
    }
    return spring_places_.size() > before;
  }

  /// In a nonlinear model an amplitude is a mean of q. Its row and column are dense, so only those
  /// with a spring are entered.
  void add_mean_entries(const Dense& springs) {
    if (problem_.modes == 0) return;
    problem_.nonlinear->mode_means.for_each([&](const Entry& mean) {
      const int m = mean.column;
      if (springs(m, m) == 0 || mean.value == 0) return;
      entries_.push_back({first_mode_ + m, mean.row, springs(m, m) * mean.value});
      for (int k = 0; k < problem_.modes; ++k) {
        if (springs(m, k) != 0)
          entries_.push_back({mean.row, first_mode_ + k, mean.value * springs(m, k)});
      }
    });
    for (int m = 0; is_last_ && m < problem_.modes; ++m)
      entries_.push_back(
          {first_mode_ + m, first_mode_ + m, springs(m, m) > 0 ? -springs(m, m) : 1});
  }

  Vector right_side(const Linearisation& linearisation, const Iterate& iterate) const {
    Vector values = load_->forces;
    if (load_->flow) {
      for (const double volume : products(flow_scales_, load_->flow->volumes))
        values.push_back(-volume);
    }
    Vector laws;
    for (int point = 0; point < problem_.points(); ++point) {
      const Equation& equation = linearisation.equations[point];
      const Vec3 value = problem_.nominal_area(point) *
                         (equation.value - equation.by_jump * load_->offsets[point]);
      laws.insert(laws.end(), value.entries.begin(), value.entries.begin() + problem_.dimension);
    }
    laws = in_other_runs(comm_, laws, is_last_ ? first_mode_ - first_traction_ : 0);
    if (!is_last_) return values;
    values.insert(values.end(), laws.begin(), laws.end());
    Vector mode_forces(problem_.modes);
    if (!problem_.nonlinear) {
      mode_forces = linearisation.springs * iterate.amplitudes;
      add(mode_forces, 1, load_->mode_forces);
    }
    values.insert(values.end(), mode_forces.begin(), mode_forces.end());
    return values;
  }

  const NewtonSystem& problem_;
  Timings& timings_;
  Costs& costs_;
  Comm comm_;
  int first_traction_;
  int first_mode_;
  bool is_last_;
  const Load* load_ = nullptr;
  int version_ = -1;  ///< of the constant entries
  std::vector<Entry> force_map_;
  std::vector<Entry> gap_jacobian_;
  std::vector<Entry> pattern_;    ///< of the symbolic factorisation, in a nonlinear model
  std::vector<bool> takes_part_;  ///< by constraint point
  std::set<std::pair<int, int>> spring_places_;
  std::vector<Entry> entries_;
  std::size_t constant_entries_ = 0;
  std::optional<SparseLu> lu_;
  Vector unknowns_;
  FlowStep flow_;  ///< that of the entries, without its volumes
  Vector flow_scales_;
  std::vector<int> bulk_ends_;  ///< by rank
  std::vector<int> flow_starts_;
};

}  // namespace

std::unique_ptr<LinearPath> direct_path(const NewtonSystem& problem, LinearLog& log, Costs& costs) {
  return std::make_unique<DirectPath>(problem, log.timings, costs);
}

}  // namespace stickslip

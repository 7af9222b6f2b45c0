#include "stickslip/linear/dense_step.h"

#include <algorithm>

#include "stickslip/core/blas.h"

namespace stickslip {
namespace {

/// A row whose diagonal entry times that of the inverse exceeds this all but repeats others.
constexpr double most_dependence = 1e4;

/// Fewer rows are eliminated afresh in a millisecond, and that rounds less than releasing them.
constexpr int least_worth_keeping = 250;
/// Fewer take no memory to speak of.
constexpr int least_worth_checking = 3000;

Vec3 off_diagonal(const Mat3& matrix, int row) {
  Vec3 entries = matrix[row];
  entries[row] = 0;
  return entries;
}

bool is_zero(const Vec3& row) {
  return row[0] == 0 && row[1] == 0 && row[2] == 0;
}

struct Terms {
  std::array<int, 3> places{};
  Vec3 factors;

  double operator()(const double* entries) const {
    return factors[0] * entries[places[0]] + factors[1] * entries[places[1]] +
           factors[2] * entries[places[2]];
  }
};

}  // namespace

bool is_coupled(const Equation& equation, int component) {
  return !is_zero(equation.by_jump[component]) ||
         !is_zero(off_diagonal(equation.by_traction, component)) || equation.value[component] != 0;
}

bool is_constraint(const Equation& equation, int component) {
  return equation.by_jump[component][component] > 0 &&
         is_zero(off_diagonal(equation.by_jump, component)) &&
         norm(equation.by_traction[component]) < 1e-15;
}

bool is_closed(const Equation& equation) {
  return is_coupled(equation, 0) || is_coupled(equation, 1);
}

std::vector<int> closed_points(const Linearisation& linearisation) {
  std::vector<int> closed;
  for (int point = 0; point < count(linearisation.equations); ++point) {
    if (is_closed(linearisation.equations[point])) closed.push_back(point);
  }
  return closed;
}

// Constraints that are not eliminated cost at each iteration, and so do eliminated rows that have
// opened. Once that adds up to the price of a new elimination, it is time for one.
bool DenseStep::still_serves(const Linearisation& linearisation, const std::vector<int>& coupled) {
  if (places_.empty()) return false;
  const auto constrains = [&](int row) {
    return is_constraint(linearisation.equations[row / problem_.dimension],
                         row % problem_.dimension);
  };
  int unknowns = 0;
  int others = 0;
  for (const int row : coupled) {
    if (places_[row] < 0) return false;
    unknowns += places_[row] >= eliminated_ ? 1 : 0;
    others += constrains(row) ? 0 : 1;
  }
  std::vector<int> fresh;
  for (int k = 0; k < eliminated_; ++k) {
    if (constrains(rows_[k])) continue;
    ++unknowns;
    if (released_[k].empty()) fresh.push_back(k);
  }
  wasted_flops_ +=
      std::pow(unknowns, 3) - std::pow(others, 3) + 3 * std::pow(eliminated_, 2) * count(fresh);
  return wasted_flops_ <= 2 * std::pow(count(rows_), 3) && release(fresh);
}

// With the matrix [A B; Bᵀ C], the column for the jump at place k is -A⁻¹e, and below it BᵀA⁻¹e.
bool DenseStep::release(const std::vector<int>& places) {
  const int n = matrix_.rows();
  const int columns = count(places);
  if (columns == 0) return true;
  if (eliminated_ < least_worth_keeping) return false;
  Dense solved(eliminated_, columns);
  for (int c = 0; c < columns; ++c) solved(places[c], c) = -1;
  int info = 0;
  dpotrs_("L", &eliminated_, &columns, matrix_.data(), &n, solved.data(), &eliminated_, &info, 1);
  for (int c = 0; c < columns; ++c) {
    const int k = places[c];
    const int source = compliance_.place(rows_[k]);
    if (!(-solved(k, c) * compliance_.matrix()(source, source) < most_dependence)) return false;
    released_[k].assign(solved.column(c), solved.column(c) + eliminated_);
    for (int r = eliminated_; r < n; ++r) released_[k].push_back(matrix_(k, r));
  }
  return true;
}

void DenseStep::choose_rows(const Linearisation& linearisation, const std::vector<int>& coupled,
                            const Iterate& iterate) {
  const int dimension = problem_.dimension;
  double peak_pressure = 0;
  double sliding_ratio = 1e30;  // the least ratio of shear to pressure at which a point slides
  for (int point = 0; point < problem_.points(); ++point) {
    const Equation& equation = linearisation.equations[point];
    if (!is_constraint(equation, 0) || equation.lasts.has_value()) continue;
    const double friction = std::hypot(equation.by_traction[1][0], equation.by_traction[2][0]);
    if (friction > 0) sliding_ratio = std::min(sliding_ratio, friction);
    peak_pressure = std::max(peak_pressure, iterate.tractions[point][0]);
  }
  const auto lasts = [&](int row) {
    const Vec3& traction = iterate.tractions[row / dimension];
    const Equation& equation = linearisation.equations[row / dimension];
    if (!is_constraint(equation, row % dimension)) return false;
    if (equation.lasts) return *equation.lasts;
    return traction[0] >= 0.05 * peak_pressure &&
           (row % dimension == 0 || shear_of(traction) <= 0.8 * sliding_ratio * traction[0]);
  };
  rows_ = coupled;
  eliminated_ =
      static_cast<int>(std::stable_partition(rows_.begin(), rows_.end(), lasts) - rows_.begin());

  std::vector<int> open;
  for (int point = 0; point < problem_.points(); ++point) {
    if (compliance_.place(dimension * point) >= 0 && !is_coupled(linearisation.equations[point], 0))
      open.push_back(point);
  }
  std::stable_sort(open.begin(), open.end(),
                   [&](int a, int b) { return iterate.jumps[a][0] < iterate.jumps[b][0]; });
  open.resize(std::min(open.size(), coupled.size() / 16));
  for (const int point : open) {
    for (int i = 0; i < dimension; ++i) {
      if (!is_coupled(linearisation.equations[point], i)) rows_.push_back(dimension * point + i);
    }
  }
  places_.assign(problem_.jumps(), -1);
  for (int k = 0; k < count(rows_); ++k) places_[rows_[k]] = k;
  released_.assign(eliminated_, {});
  wasted_flops_ = 0;
}

void DenseStep::gather() {
  const int n = count(rows_);
  if (n > std::max(least_worth_checking, matrix_.rows()))
    require_memory("the dense solve", 16e-6 * n * n, available_memory_mb(Comm::self()));
  std::vector<int> sources(n);
  for (int k = 0; k < n; ++k) sources[k] = compliance_.place(rows_[k]);
  matrix_.reset(n + problem_.modes, n + problem_.modes);
  for (int c = 0; c < n; ++c) {
    const double* from = compliance_.matrix().column(sources[c]);
    double* to = matrix_.column(c);
    for (int r = 0; r < n; ++r) {
      if (sources[r] >= sources[c]) matrix_(c, r) = to[r] = from[sources[r]];
    }
    for (const auto& [mode, jump] : problem_.mode_shares[rows_[c] / problem_.dimension]) {
      to[n + mode] = matrix_(c, n + mode) = jump[rows_[c] % problem_.dimension];
    }
  }
}

bool DenseStep::solve(const Linearisation& linearisation, const std::vector<Vec3>& free_jumps,
                      const Vector& mode_forces, Iterate& iterate) {
  const int dimension = problem_.dimension;
  const int modes = problem_.modes;
  std::vector<int> coupled;
  for (int row = 0; row < problem_.jumps(); ++row) {
    if (is_coupled(linearisation.equations[row / dimension], row % dimension))
      coupled.push_back(row);
  }
  if (!still_serves(linearisation, coupled)) {
    choose_rows(linearisation, coupled, iterate);
    gather();
    if (!eliminate(matrix_, eliminated_)) {  // LU may still cope with a nearly singular block
      eliminated_ = 0;
      gather();
    }
  }

  // `response` holds, with all else zero, minus the forces in the eliminated rows, the jumps in the
  // other rows, and the forces on the modes. A column of the matrix holds the change of the same.
  const int first_mode = count(rows_);
  Vector response(matrix_.rows());
  std::vector<Vec3> known_jumps(problem_.points());
  for (int k = 0; k < first_mode; ++k) {
    const int point = rows_[k] / dimension;
    const int i = rows_[k] % dimension;
    if (k < eliminated_ && is_constraint(linearisation.equations[point], i))
      known_jumps[point][i] =
          linearisation.equations[point].value[i] / linearisation.equations[point].by_jump[i][i];
    response[k] = free_jumps[point][i] - known_jumps[point][i];
  }
  eliminate(matrix_, eliminated_, response);

  // Each remaining law is a combination of up to three such entries.
  std::vector<int> unknowns;
  std::vector<Terms> laws;
  Vector values;
  double area = 0;  // brings the modes' equations to units of traction, for the sake of pivoting
  for (int row = 0; row < problem_.jumps(); ++row) {
    if (places_[row] < 0) continue;
    const int point = row / dimension;
    const Equation& equation = linearisation.equations[point];
    area = std::max(area, problem_.areas[point]);
    if (places_[row] < eliminated_ ? is_constraint(equation, row % dimension)
                                   : !is_coupled(equation, row % dimension))
      continue;
    Terms& law = laws.emplace_back();
    for (int i = 0; i < dimension; ++i) {
      const int place = places_[dimension * point + i];
      if (place < 0) continue;
      law.places[i] = place;
      law.factors[i] = place < eliminated_
                           ? -equation.by_traction[row % dimension][i] / problem_.areas[point]
                           : equation.by_jump[row % dimension][i];
    }
    unknowns.push_back(row);
    values.push_back(equation.value[row % dimension] -
                     dot(equation.by_jump[row % dimension], known_jumps[point]) -
                     law(response.data()));
  }
  if (area == 0) area = 1;
  const int n = count(unknowns);
  const Vector anchors = linearisation.springs * iterate.amplitudes;
  for (int m = 0; m < modes; ++m) {
    const Terms& law = laws.emplace_back(Terms{{first_mode + m, 0, 0}, {-1 / area, 0, 0}});
    values.push_back((mode_forces[m] + anchors[m]) / area - law(response.data()));
  }

  const auto is_jump = [&](int c) { return c < n && places_[unknowns[c]] < eliminated_; };
  const auto column_of = [&](int c) -> const double* {
    const int place = c < n ? places_[unknowns[c]] : first_mode + c - n;
    return is_jump(c) ? released_[place].data() : matrix_.column(place);
  };
  const auto scale_of = [&](int c) {
    return c < n && !is_jump(c) ? problem_.areas[unknowns[c] / dimension] : 1.0;
  };
  jacobian_.reset(n + modes, n + modes);
  for (int c = 0; c < n + modes; ++c) {
    const double* from = column_of(c);
    const double scale = scale_of(c);
    double* to = jacobian_.column(c);
    for (int r = 0; r < n + modes; ++r) to[r] = scale * laws[r](from);
    for (int m = 0; c >= n && m < modes; ++m) to[n + m] += linearisation.springs(m, c - n) / area;
    for (int r = std::max(0, c - 2); c < n && r < std::min(n, c + 3); ++r) {
      const int point = unknowns[c] / dimension;
      if (unknowns[r] / dimension != point) continue;
      const Equation& equation = linearisation.equations[point];
      to[r] +=
          (is_jump(c) ? equation.by_jump
                      : equation.by_traction)[unknowns[r] % dimension][unknowns[c] % dimension];
    }
  }
  if (!solve_in_place(jacobian_, values.data())) return false;

  iterate.tractions.assign(problem_.points(), {});
  iterate.amplitudes.assign(values.begin() + n, values.end());
  for (int c = 0; c < n + modes; ++c) {
    const double* from = column_of(c);
    const double amount = scale_of(c) * values[c];
    for (int k = 0; k < eliminated_; ++k) response[k] += amount * from[k];
    if (c < n && !is_jump(c))
      iterate.tractions[unknowns[c] / dimension][unknowns[c] % dimension] = values[c];
  }
  for (const int row : coupled) {
    if (places_[row] < eliminated_)
      iterate.tractions[row / dimension][row % dimension] =
          -response[places_[row]] / problem_.areas[row / dimension];
  }
  return true;
}

}  // namespace stickslip

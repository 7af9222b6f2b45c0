#include "stickslip/linear/closed_points.h"

#include <algorithm>
#include <array>
#include <utility>

#include "stickslip/algebra/krylov.h"
#include "stickslip/linear/dense_step.h"

namespace stickslip {
namespace {

constexpr int most_iterations = 150;
/// The points of the matrix over the closed ones, up to which it serves as it is.
constexpr double most_surplus = 1.15;

/// The bounds of `rounding_`, and the least that a round of rounded products must gain.
constexpr double least_rounding = 1e-7;
constexpr double most_rounding = 1e-3;
constexpr double least_gain = 30;

/// A thin part bends many million times as far as it is dented, and a compliance in single
/// precision may have lost the dents. It is given up if GMRES takes more iterations for a decade.
constexpr double slowest_rounded_rate = 6;

/// Beyond this relative change of the tractions, the forcing grows no further.
constexpr double longest_step = 0.1;

double length(const Vector& vector) {
  return std::sqrt(dot(vector, vector));
}

bool are_alike(const Equation& a, const Equation& b) {
  constexpr double most_change = 0.3;
  for (int i = 0; i < 3; ++i) {
    if (norm(a.by_traction[i] - b.by_traction[i]) > most_change * norm(a.by_traction[i]) ||
        norm(a.by_jump[i] - b.by_jump[i]) > most_change * norm(a.by_jump[i]))
      return false;
  }
  return true;
}

/// A point in a part of the matrix.
struct Member {
  int source;  ///< its first row in the compliance
  int row;     ///< and in the part
  double area;
  const Equation* equation;
};

/// For the compliance without its `negative` part. The members are sorted by their sources.
template <int d>
Dense laws_with(const Triangle& compliance, const Dense& negative,
                const std::vector<Member>& members) {
  const int n = count(members);
  Dense made(d * n, d * n);
  // The entries lie far apart, and a loop that does nothing else waits for many of them at once.
  for (int b = 0; b < n; ++b) {
    for (int k = 0; k < d; ++k) {
      const double* from = compliance.column(members[b].source + k);
      const int column = members[b].row + k;
      for (int a = b; a < n; ++a) {
        for (int i = a == b ? k : 0; i < d; ++i)
          made(column, members[a].row + i) = made(members[a].row + i, column) =
              from[members[a].source + i];
      }
    }
  }
  if (negative.rows() > 0) {
    Dense part(negative.rows(), d * n);
    for (const Member& member : members)
      std::copy_n(negative.column(member.source), d * part.rows(), part.column(member.row));
    const Dense square = transposed_times(part, part);
    for (int j = 0; j < d * n; ++j) {
      for (int i = 0; i < d * n; ++i) made(i, j) += square(i, j);
    }
  }
  for (const Member& own : members) {
    const Mat3 by_jump = own.equation->by_jump;
    for (const Member& other : members) {
      for (int k = 0; k < d; ++k) {
        double* entries = made.column(other.row + k) + own.row;
        std::array<double, d> law{};
        for (int i = 0; i < d; ++i) {
          for (int j = 0; j < d; ++j) law[i] += by_jump[i][j] * entries[j];
        }
        for (int i = 0; i < d; ++i) entries[i] = other.area * law[i];
      }
    }
    for (int k = 0; k < d; ++k) {
      for (int i = 0; i < d; ++i) made(own.row + i, own.row + k) += own.equation->by_traction[i][k];
    }
  }
  return made;
}

}  // namespace

bool ClosedPoints::linearise(const Linearisation& linearisation) {
  linearisation_ = &linearisation;
  products_ = 0;
  std::vector<int> closed = closed_points(linearisation);
  const bool has_same_points =
      closed == points_ && inverse_ && !inverse_->is_exact() && inverse_->is_regular();
  points_ = std::move(closed);
  rows_ = problem_.dimension * count(points_);
  if (has_same_points) {
    follow_laws();
  } else {
    invert();
  }
  follow_compliance();
  return inverse_->is_regular() && couple_modes();
}

// A part keeps points that have opened, as they may close again.
void ClosedPoints::follow_compliance() {
  const int d = problem_.dimension;
  const auto place_of = [&](int point) { return compliance_.place(d * point); };
  const auto by_place = [&](int a, int b) { return place_of(a) < place_of(b); };
  std::vector<int> wanted = points_;
  wanted.insert(wanted.end(), part_points_.begin(), part_points_.end());
  std::sort(wanted.begin(), wanted.end(), by_place);
  wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
  if (count(wanted) > most_surplus * count(points_)) {
    wanted = points_;
    std::sort(wanted.begin(), wanted.end(), by_place);
  }
  const int size = compliance_.matrix().size();
  if (std::exchange(known_size_, size) != size) {
    may_round_ = 3e-6 * size * size < available_memory_mb(Comm::self());
    has_part_ = false;
  }
  std::vector<int> rows(d * wanted.size());
  for (int row = 0; row < count(rows); ++row) rows[row] = place_of(wanted[row / d]) + row % d;
  const bool is_current = has_part_ && rows == part_rows_;
  has_part_ = may_round_ && !inverse_->is_exact();
  if (has_part_ && !is_current) part_.take(compliance_.matrix(), rows, compliance_.team());
  part_points_ = wanted;
  part_rows_ = std::move(rows);
  places_.clear();
  for (const int point : points_) {
    const auto in_part = std::lower_bound(wanted.begin(), wanted.end(), point, by_place);
    places_.push_back(d * static_cast<int>(in_part - wanted.begin()));
  }
}

void ClosedPoints::invert() {
  inverted_ = linearisation_->equations;
  std::vector<Vec3> positions;
  for (const int point : points_) {
    if (point < count(problem_.places)) positions.push_back(problem_.places[point]);
  }
  inverse_.emplace(
      problem_.dimension, count(points_), positions,
      [&](const std::vector<int>& members) { return submatrix(members); }, compliance_.team());
}

void ClosedPoints::follow_laws() {
  std::vector<bool> has_changed(points_.size());
  for (int k = 0; k < count(points_); ++k) {
    const Equation& equation = linearisation_->equations[points_[k]];
    has_changed[k] = !are_alike(equation, inverted_[points_[k]]);
    if (has_changed[k]) inverted_[points_[k]] = equation;
  }
  inverse_->renew(
      has_changed, [&](const std::vector<int>& members) { return submatrix(members); },
      compliance_.team());
}

Dense ClosedPoints::submatrix(const std::vector<int>& members) const {
  std::vector<Member> sorted;
  sorted.reserve(members.size());
  for (const int member : members) {
    const int point = points_[member];
    sorted.push_back({compliance_.place(problem_.dimension * point),
                      problem_.dimension * count(sorted), problem_.areas[point],
                      &inverted_[point]});
  }
  std::sort(sorted.begin(), sorted.end(),
            [](const Member& a, const Member& b) { return a.source < b.source; });
  const Dense none;
  const Dense& negative = members.size() < points_.size() ? compliance_.negative_part() : none;
  return problem_.dimension == 2 ? laws_with<2>(compliance_.matrix(), negative, sorted)
                                 : laws_with<3>(compliance_.matrix(), negative, sorted);
}

// A sheet in compression would buckle but for the contact, and points do not screen each other
// through such a compliance. So an approximate inverse leaves out its negative part, each row of
// which comes back as one more mode, on a spring of -1.
bool ClosedPoints::couple_modes() {
  const int d = problem_.dimension;
  const Dense& negative = compliance_.negative_part();
  const int modes = problem_.modes + (inverse_->is_exact() ? 0 : negative.rows());
  by_modes_.reset(rows_, modes);
  on_modes_.reset(rows_, modes);
  for (int k = 0; k < count(points_); ++k) {
    const auto couple = [&](int mode, const Vec3& jump) {
      const Vec3 miss = linearisation_->equations[points_[k]].by_jump * jump;
      for (int i = 0; i < d; ++i) {
        by_modes_(d * k + i, mode) = miss[i];
        on_modes_(d * k + i, mode) = problem_.areas[points_[k]] * jump[i];
      }
    };
    for (const auto& [mode, jump] : problem_.mode_shares[points_[k]]) couple(mode, jump);
    for (int row = 0; row < modes - problem_.modes; ++row) {
      Vec3 jump;
      for (int i = 0; i < d; ++i) jump[i] = negative(row, compliance_.place(d * points_[k]) + i);
      couple(problem_.modes + row, jump);
    }
  }
  const DenseTeam& team = compliance_.team();
  team.share([&](int thread) {
    for (int mode = thread; mode < modes; mode += team.size()) {
      double* column = by_modes_.column(mode);
      const Vector tractions = *inverse_ * Vector(column, column + rows_);
      std::copy(tractions.begin(), tractions.end(), column);
    }
  });
  Dense stiffness = transposed_times(on_modes_, by_modes_);
  mode_compliance_.reset(modes, modes);
  for (int k = 0; k < modes; ++k) {
    mode_compliance_(k, k) = 1;
    if (k >= problem_.modes) {
      stiffness(k, k) -= 1;
      continue;
    }
    for (int m = 0; m < problem_.modes; ++m) stiffness(m, k) += linearisation_->springs(m, k);
  }
  on_modes_ = transposed(on_modes_);
  return solve_in_place(stiffness, mode_compliance_.data(), modes);
}

Vector ClosedPoints::times(const Vector& unknowns, bool is_rounded) {
  products_ += is_rounded ? 0.5 : 1;
  const int d = problem_.dimension;
  const Vector amplitudes(unknowns.begin() + rows_, unknowns.end());
  Vector forces(part_rows_.size());
  for (int k = 0; k < count(points_); ++k) {
    for (int i = 0; i < d; ++i)
      forces[places_[k] + i] = problem_.areas[points_[k]] * unknowns[d * k + i];
  }
  const Vector elastic =
      is_rounded ? part_.times(forces, compliance_.team()) : compliance_.times(part_rows_, forces);
  Vector result(unknowns.size());
  for (int k = 0; k < count(points_); ++k) {
    Vec3 traction;
    Vec3 jump = problem_.mode_jump(points_[k], amplitudes);
    for (int i = 0; i < d; ++i) {
      traction[i] = unknowns[d * k + i];
      jump[i] += elastic[places_[k] + i];
    }
    const Equation& equation = linearisation_->equations[points_[k]];
    const Vec3 law = equation.by_traction * traction + equation.by_jump * jump;
    std::copy_n(law.entries.begin(), d, &result[d * k]);
  }
  return result;
}

Vector ClosedPoints::precondition(const Vector& residual) const {
  Vector tractions =
      inverse_->times({residual.begin(), residual.begin() + rows_}, compliance_.team());
  Vector forces(residual.begin() + rows_, residual.end());
  forces.resize(on_modes_.rows());
  add(forces, 1, on_modes_ * tractions);
  const Vector amplitudes = mode_compliance_ * forces;
  add(tractions, -1, by_modes_ * amplitudes);
  tractions.insert(tractions.end(), amplitudes.begin(), amplitudes.begin() + problem_.modes);
  return tractions;
}

Vector ClosedPoints::residual_of(const Vector& laws, const Vector& unknowns) {
  Vector residual = laws;
  if (largest(unknowns) > 0) add(residual, -1, times(unknowns, false));
  return residual;
}

// Iterative refinement: GMRES takes rounded products, and an exact one says what it has left. If
// that gains too little, all the rest are exact.
bool ClosedPoints::iterate_to(double target, const Vector& laws, Vector residual, double size,
                              Vector& unknowns) {
  for (bool is_rounded = has_part_;;) {
    const double aim = is_rounded ? std::max(target, rounding_ * size) : target;
    bool is_reached = length(residual) <= aim;
    if (!is_reached) {
      const double most_rounded = slowest_rounded_rate * (2 + std::log10(length(residual) / aim));
      const KrylovResult result = gmres(
          Comm::self(), [&](const Vector& x) { return times(x, is_rounded); },
          [&](const Vector& r) { return precondition(r); }, residual, aim,
          static_cast<int>(is_rounded ? std::min<double>(most_rounded, most_iterations)
                                      : most_iterations));
      is_reached = result.residual <= aim;
      if (is_reached) add(unknowns, 1, result.solution);
    }
    if (is_rounded && !is_reached) {
      is_rounded = may_round_ = has_part_ = false;
      residual = residual_of(laws, unknowns);
      continue;
    }
    if (!is_rounded || least_gain * rounding_ * size < target) return is_reached;
    residual = residual_of(laws, unknowns);
    const double left = length(residual);
    rounding_ =
        std::clamp(left > 2 * aim ? left / size : rounding_ / 2, least_rounding, most_rounding);
    if (left <= 2 * target) return true;
    is_rounded = least_gain * left < size;
    size = left;
  }
}

bool ClosedPoints::solve(const std::vector<Vec3>& lacks, const Vector& mode_forces, const Aim& aim,
                         Iterate& iterate) {
  const int d = problem_.dimension;
  Vector unknowns(rows_);
  Vector laws(rows_ + problem_.modes);
  for (int row = 0; row < rows_; ++row) {
    unknowns[row] = iterate.tractions[points_[row / d]][row % d];
    laws[row] = lacks[points_[row / d]][row % d];
  }
  Vector surplus = on_modes_ * unknowns;
  surplus.resize(problem_.modes);
  add(surplus, 1, mode_forces);
  add(surplus, -1, linearisation_->springs * iterate.amplitudes);
  unknowns.insert(unknowns.end(), iterate.amplitudes.begin(), iterate.amplitudes.end());
  Vector residual = residual_of(laws, unknowns);
  const double size = length(residual);
  std::copy(surplus.begin(), surplus.end(), residual.begin() + rows_);
  const Vector change = precondition(residual);
  add(unknowns, 1, change);

  if (!inverse_->is_exact()) {
    add(residual, -1, times(change, has_part_));
    std::fill(residual.begin() + rows_, residual.end(), 0);
    const Vector tractions(unknowns.begin(), unknowns.begin() + rows_);
    const double target =
        std::max({std::min(aim.reduction * length(residual), aim.residual), 1e-16 * length(laws),
                  0.5 * problem_.tolerance * largest(tractions)});
    const double step =
        std::min(length({change.begin(), change.begin() + rows_}), length(tractions));
    const double forced =
        step > 0 ? aim.forcing * step * std::min(longest_step, step / length(tractions)) : 0;
    iterate.in_balance = forced <= target;
    if (!iterate_to(std::max(target, forced), laws, residual, std::max(size, length(residual)),
                    unknowns))
      return false;
  }
  if (!std::isfinite(dot(unknowns, unknowns))) return false;
  iterate.tractions.assign(problem_.points(), {});
  for (int row = 0; row < rows_; ++row) {
    if (is_coupled(linearisation_->equations[points_[row / d]], row % d) || problem_.nonlinear)
      iterate.tractions[points_[row / d]][row % d] = unknowns[row];
  }
  iterate.amplitudes.assign(unknowns.begin() + rows_, unknowns.end());
  return true;
}

}  // namespace stickslip

#include "stickslip/linear/closed_points.h"

#include <algorithm>
#include <utility>

#include "stickslip/algebra/krylov.h"
#include "stickslip/linear/dense_step.h"

namespace stickslip {
namespace {

constexpr int most_iterations = 150;
/// The points of the matrix over the closed ones, up to which it serves as it is.
constexpr double most_surplus = 1.15;

bool are_alike(const Equation& a, const Equation& b) {
  constexpr double most_change = 0.1;
  for (int i = 0; i < 3; ++i) {
    if (norm(a.by_traction[i] - b.by_traction[i]) > most_change * norm(a.by_traction[i]) ||
        norm(a.by_jump[i] - b.by_jump[i]) > most_change * norm(a.by_jump[i]))
      return false;
  }
  return true;
}

}  // namespace

bool ClosedPoints::linearise(const Linearisation& linearisation) {
  linearisation_ = &linearisation;
  products_ = 0;
  const std::vector<Equation>& equations = linearisation.equations;
  const bool has_settled =
      std::equal(equations.begin(), equations.end(), inverted_.begin(), inverted_.end(), are_alike);
  points_ = closed_points(linearisation);
  rows_ = problem_.dimension * count(points_);
  follow_compliance();
  if (!has_settled || !inverse_ || inverse_->is_exact()) invert();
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
  if (std::exchange(known_size_, size) != size)
    has_room_ = 6e-6 * size * size < available_memory_mb(Comm::self());
  has_part_ = has_room_ && most_surplus * d * count(wanted) < size;
  if (has_part_ && (!part_ || wanted != part_points_)) {
    std::vector<int> rows(d * wanted.size());
    for (int row = 0; row < count(rows); ++row) rows[row] = place_of(wanted[row / d]) + row % d;
    if (!part_) part_.emplace(0, compliance_.team());
    part_->take(compliance_.matrix(), rows, compliance_.team());
    part_points_ = wanted;
  }
  places_.clear();
  for (const int point : points_) {
    const auto in_part = std::lower_bound(wanted.begin(), wanted.end(), point, by_place);
    places_.push_back(has_part_ ? d * static_cast<int>(in_part - wanted.begin()) : place_of(point));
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

Dense ClosedPoints::submatrix(const std::vector<int>& members) const {
  const int d = problem_.dimension;
  const Triangle& compliance = matrix();
  std::vector<int> places(members.size());
  for (int a = 0; a < count(members); ++a) places[a] = places_[members[a]];
  Dense made(d * count(members), d * count(members));
  const auto put = [&](int a, int b, const Mat3& jumps) {
    const Equation& equation = linearisation_->equations[points_[members[a]]];
    Mat3 block = problem_.areas[points_[members[b]]] * (equation.by_jump * jumps);
    if (a == b) block += equation.by_traction;
    for (int k = 0; k < d; ++k) {
      for (int i = 0; i < d; ++i) made(d * a + i, d * b + k) = block[i][k];
    }
  };
  for (int b = 0; b < count(members); ++b) {
    for (int a = 0; a < count(members); ++a) {
      if (places[a] < places[b]) continue;
      Mat3 jumps;
      for (int k = 0; k < d; ++k) {
        for (int i = 0; i < d; ++i) jumps[i][k] = compliance.column(places[b] + k)[places[a] + i];
      }
      put(a, b, jumps);
      if (a != b) put(b, a, transpose(jumps));
    }
  }
  return made;
}

bool ClosedPoints::couple_modes() {
  const int d = problem_.dimension;
  const int modes = problem_.modes;
  by_modes_.reset(rows_, modes);
  on_modes_.reset(rows_, modes);
  for (int k = 0; k < count(points_); ++k) {
    for (const auto& [mode, jump] : problem_.mode_shares[points_[k]]) {
      const Vec3 miss = linearisation_->equations[points_[k]].by_jump * jump;
      for (int i = 0; i < d; ++i) {
        by_modes_(d * k + i, mode) = miss[i];
        on_modes_(d * k + i, mode) = problem_.areas[points_[k]] * jump[i];
      }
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
    for (int m = 0; m < modes; ++m) stiffness(m, k) += linearisation_->springs(m, k);
  }
  on_modes_ = transposed(on_modes_);
  return solve_in_place(stiffness, mode_compliance_.data(), modes);
}

Vector ClosedPoints::times(const Vector& unknowns) {
  ++products_;
  const int d = problem_.dimension;
  const Vector amplitudes(unknowns.begin() + rows_, unknowns.end());
  Vector forces(matrix().size());
  for (int k = 0; k < count(points_); ++k) {
    for (int i = 0; i < d; ++i)
      forces[places_[k] + i] = problem_.areas[points_[k]] * unknowns[d * k + i];
  }
  const Vector elastic = matrix().times(forces, compliance_.team());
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
  Vector tractions = *inverse_ * Vector(residual.begin(), residual.begin() + rows_);
  Vector forces(residual.begin() + rows_, residual.end());
  add(forces, 1, on_modes_ * tractions);
  const Vector amplitudes = mode_compliance_ * forces;
  add(tractions, -1, by_modes_ * amplitudes);
  tractions.insert(tractions.end(), amplitudes.begin(), amplitudes.end());
  return tractions;
}

bool ClosedPoints::solve(const std::vector<Vec3>& lacks, const Vector& mode_forces,
                         double reduction, Iterate& iterate) {
  const int d = problem_.dimension;
  Vector unknowns(rows_);
  Vector laws(rows_ + problem_.modes);
  for (int row = 0; row < rows_; ++row) {
    unknowns[row] = iterate.tractions[points_[row / d]][row % d];
    laws[row] = lacks[points_[row / d]][row % d];
  }
  Vector surplus = on_modes_ * unknowns;
  add(surplus, 1, mode_forces);
  add(surplus, -1, linearisation_->springs * iterate.amplitudes);
  unknowns.insert(unknowns.end(), iterate.amplitudes.begin(), iterate.amplitudes.end());
  const auto residual_of = [&](const Vector& x) {
    Vector residual = laws;
    if (largest(x) > 0) add(residual, -1, times(x));
    return residual;
  };
  Vector residual = residual_of(unknowns);
  std::copy(surplus.begin(), surplus.end(), residual.begin() + rows_);
  add(unknowns, 1, precondition(residual));

  if (!inverse_->is_exact()) {
    residual = residual_of(unknowns);
    const double size = std::sqrt(dot(residual, residual));
    const double target = std::max(
        {reduction * size, 1e-16 * std::sqrt(dot(laws, laws)),
         0.5 * problem_.tolerance * largest({unknowns.begin(), unknowns.begin() + rows_})});
    if (size > target) {
      const KrylovResult result = gmres(
          Comm::self(), [&](const Vector& x) { return times(x); },
          [&](const Vector& r) { return precondition(r); }, residual, target, most_iterations);
      if (!(result.residual <= target)) return false;
      add(unknowns, 1, result.solution);
    }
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

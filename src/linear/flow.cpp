#include "stickslip/linear/flow.h"

#include <cmath>

#include "stickslip/algebra/boomer_amg.h"
#include "stickslip/core/errors.h"

namespace stickslip {
namespace {

constexpr int most_factorised = 50000;

/// Puts the geometric mean of the positive entries in place of the others.
Vector filled(const Comm& comm, Vector values) {
  Vector sums(2);
  for (const double value : values) {
    if (value <= 0) continue;
    sums[0] += std::log(value);
    sums[1] += 1;
  }
  comm.sum(sums);
  for (double& value : values) {
    if (value <= 0) value = std::exp(sums[0] / std::max(1.0, sums[1]));
  }
  return values;
}

void append(std::vector<Entry>& entries, const Matrix& matrix, double factor = 1) {
  matrix.for_each([&](const Entry& entry) {
    if (entry.value != 0) entries.push_back({entry.row, entry.column, factor * entry.value});
  });
}

/// The resistance that the cells around each link have to a flow through it.
Vector resistances(const Matrix& links, Vector diagonal) {
  std::vector<Entry> squares = links.own_entries();
  for (Entry& entry : squares) entry.value *= entry.value;
  for (double& value : diagonal) value = 1 / value;
  return Matrix(links.comm(), links.own_rows(), links.own_rows(), squares) * diagonal;
}

}  // namespace

FlowBlock::FlowBlock(const FlowOperators& operators, double duration)
    : comm_(operators.links.comm()),
      links_(operators.links),
      is_free_(operators.is_free),
      leaks_(is_free_.size()) {
  const int own = count(is_free_);
  Vector diagonal = operators.capacities;
  add(diagonal, duration, operators.conductance.diagonal());
  diagonal = filled(comm_, std::move(diagonal));
  const Vector resistance = resistances(links_, diagonal);

  std::vector<Entry> exact;
  append(exact, operators.conductance, duration);
  std::vector<Entry> approximate = exact;
  append(exact, operators.storage);
  append(exact, links_);
  append(exact, links_.transposed());
  for (int i = 0, row = links_.first_row(); i < own; ++i, ++row) {
    const bool is_link = operators.regularisations[i] > 0;
    const double idle = is_free_[i] > 0 ? 0 : diagonal[i];
    if (is_link) leaks_[i] = 1 / resistance[i];
    roots_.push_back(std::sqrt(is_link ? resistance[i] : diagonal[i]));
    exact.push_back({row, row, is_link ? -operators.regularisations[i] * resistance[i] : idle});
    approximate.push_back({row, row, operators.capacities[i] + idle});
  }
  append(approximate, links_.transposed_times(Matrix::with_diagonal(comm_, leaks_) * links_));
  fixed_stress_ = Matrix(comm_, own, own, approximate);
  const Matrix scaling = Matrix::with_diagonal(comm_, over_roots(Vector(own, 1)));
  scaled_ = scaling * Matrix(comm_, own, own, exact) * scaling;
}

Vector FlowBlock::over_roots(Vector values) const {
  for (int i = 0; i < count(values); ++i) values[i] /= roots_[i];
  return values;
}

Vector FlowBlock::times_roots(Vector values) const {
  return products(roots_, std::move(values));
}

Vector FlowBlock::precondition(const Vector& residual) const {
  if (!cycle_) cycle_ = scalar_multigrid(fixed_stress_);
  const Vector lacks = times_roots(residual);
  Vector volumes = links_.transposed_times(products(leaks_, lacks));
  add(volumes, 1, products(is_free_, lacks));
  Vector changes = products(is_free_, cycle_(volumes));
  Vector drops = links_ * changes;
  add(drops, -1, lacks);
  add(changes, 1, products(leaks_, drops));
  return times_roots(std::move(changes));
}

Vector FlowBlock::solve(const Vector& volumes, bool always_iterate) {
  Vector values = over_roots(volumes);
  const double target = 1e-11 * std::sqrt(comm_.sum(dot(values, values)));
  if (target == 0) return values;
  if (!lu_ && (always_iterate || scaled_.rows() > most_factorised)) {
    const KrylovResult result = gmres(
        comm_, [&](const Vector& x) { return scaled_ * x; },
        [&](const Vector& r) { return precondition(r); }, values, target, 300);
    if (result.residual <= target) return over_roots(result.solution);
  }
  const std::vector<Entry> entries = scaled_.own_entries();
  if (!lu_) lu_.emplace(comm_, count(values), entries);
  if (!lu_->solve(entries, values))
    throw SystemError("the equations of steady flow could not be factorised.");
  return over_roots(std::move(values));
}

}  // namespace stickslip

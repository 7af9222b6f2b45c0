#include "stickslip/linear/bulk_factor.h"

#include <numeric>

#include "stickslip/core/errors.h"
#include "stickslip/core/exchange.h"
#include "stickslip/linear/costs.h"

namespace stickslip {
namespace {

/// Below this, starting threads takes as long as they save in a solve.
constexpr double least_shared_mb = 20;
/// A tangent that buckles in more ways is that of a wild iterate.
constexpr int most_negative_pivots = 100;

/// Hands the root the entries of all ranks that are `wanted`, in batches of some rows.
template <class Wanted, class Take>
void send_to_root(const Matrix& matrix, const Wanted& wanted, const Take& take) {
  constexpr int batch = 2048;
  const Comm comm = matrix.comm();
  const int rows = matrix.own_rows();
  const int first = matrix.first_row();
  std::vector<Entry> entries;
  for (int done = 0, most = static_cast<int>(comm.max(rows)); done < most; done += batch) {
    entries.clear();
    for (int k = done; k < std::min(rows, done + batch); ++k) {
      matrix.visit_row(first + k, [&](int row, Span<int> columns, const double* values) {
        for (int i = 0; i < columns.size(); ++i) {
          if (values[i] != 0 && wanted(row, columns[i]))
            entries.push_back({row, columns[i], values[i]});
        }
      });
    }
    for (const Entry& entry : comm.gather(entries)) take(entry);
  }
}

}  // namespace

double factor_mb(const Comm& comm, const std::optional<Elimination>& plan) {
  if (!plan) return comm.max(0);
  const Fill fill = plan->fill();
  const double columns = plan->dimension * (plan->size - count(plan->places));
  return comm.max(8e-6 * (fill.entries + fill.border_entries + columns * columns / 2));
}

BulkFactor::BulkFactor(const NewtonSystem& problem, std::optional<Elimination> plan,
                       DenseTeam& team)
    : comm_(problem.stiffness.comm()),
      dimension_(problem.dimension),
      team_(team),
      megabytes_(factor_mb(comm_, plan)) {
  is_large_ = megabytes_ > least_shared_mb;
  team.lead(is_large_, [&] {
    for (const int place : plan->column_places)
      column_places_.push_back(place < 0 ? -1 : place - count(plan->places));
    factor_.emplace(std::move(*plan), team);
  });
  comm_.broadcast(column_places_);
  enter(problem);
  bool is_regular = true;
  team.lead(is_large_, [&] {
    is_regular = factor_->factorise();
    negative_part_ = factor_->negative_part(most_negative_pivots);
    if (problem.nonlinear && is_large_) factor_->round();
  });
  if (comm_.min(is_regular ? 1 : 0) > 0) return;
  if (problem.nonlinear) throw PathTooSlow("the tangent of the bulk is singular");
  throw InputError(
      "the stiffness matrix is singular to working precision. Look for cells that are all but "
      "flat, or for moduli that differ by more than 1e12.");
}

int BulkFactor::row_of(int unknown) const {
  return dimension_ * factor_->elimination().places[unknown / dimension_] + unknown % dimension_;
}

int BulkFactor::place(int column) const {
  const int block = column_places_[column / dimension_];
  return block < 0 ? -1 : dimension_ * block + column % dimension_;
}

void BulkFactor::enter(const NewtonSystem& problem) {
  const bool is_tangent = problem.nonlinear.has_value();
  const auto add = [&](const Entry& entry) {
    factor_->add(row_of(entry.row), row_of(entry.column),
                 is_tangent && entry.row != entry.column ? entry.value / 2 : entry.value);
  };
  send_to_root(
      problem.stiffness, [&](int row, int column) { return is_tangent || column >= row; }, add);
  const int rows = dimension_ * blocks_of(problem.stiffness.rows(), dimension_);
  send_to_root(
      problem.columns, [&](int /*row*/, int column) { return place(column) >= 0; },
      [&](const Entry& entry) {
        factor_->add(rows + place(entry.column), row_of(entry.row), entry.value);
      });
  if (!comm_.root()) return;
  for (int row = problem.stiffness.rows(); row < rows; ++row) add({row, row, 1});
  for (int pin = 0; is_tangent && pin < count(problem.pins); ++pin) add(problem.pins[pin]);
}

Vector BulkFactor::solve(const Vector& forces, const Response& respond) {
  Vector all = comm_.gather(forces);
  team_.lead(is_large_, [&] {
    const int rows = dimension_ * blocks_of(count(all), dimension_);
    Vector values(rows + (respond ? compliance().size() : 0));
    for (int i = 0; i < count(all); ++i) values[row_of(i)] = all[i];
    factor_->forward(values);
    if (respond) {
      Vector border(compliance().size());
      for (int i = 0; i < count(border); ++i) border[i] = -values[rows + i];
      respond(border);
      for (int i = 0; i < count(border); ++i) values[rows + i] = -border[i];
    }
    factor_->backward(values);
    for (int i = 0; i < count(all); ++i) all[i] = values[row_of(i)];
  });
  return in_other_runs(comm_, all, count(forces));
}

}  // namespace stickslip

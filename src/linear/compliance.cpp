#include "stickslip/linear/compliance.h"
#include "stickslip/linear/dense_step.h"

#include <algorithm>
#include <numeric>

namespace stickslip {

Compliance::Compliance(const NewtonSystem& problem, Timings& timings, Costs& costs)
    : problem_(problem),
      timings_(timings),
      costs_(costs),
      team_(std::make_unique<DenseTeam>(problem.stiffness.comm())),
      patterns_(problem, [this](const Vector& forces) { return solve(forces); }) {}

void Compliance::cover(const Linearisation& linearisation, const std::vector<Vec3>& jumps) {
  const Comm comm = problem_.comm();
  std::vector<int> points = closed_points(linearisation);
  if (factor_ &&
      comm.all(std::all_of(points.begin(), points.end(), [&](int point) { return covers(point); })))
    return;

  for (int& point : points) point += problem_.point_runs.first();
  const std::vector<Vec3> all_jumps = comm.all_gather(jumps);
  const Vector areas = comm.all_gather(problem_.areas);
  std::vector<bool> is_needed(areas.size());
  for (const int point : comm.all_gather(points)) is_needed[point] = true;
  for (const int point : candidates_) is_needed[point] = true;
  std::vector<int> ranking(areas.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  const auto others = std::stable_partition(ranking.begin(), ranking.end(),
                                            [&](int point) { return is_needed[point]; });
  std::stable_sort(others, ranking.end(),
                   [&](int a, int b) { return all_jumps[a][0] < all_jumps[b][0]; });
  const int needed = static_cast<int>(others - ranking.begin());
  // A sliding point with nothing opposite has no column.
  ranking.erase(std::remove_if(others, ranking.end(), [&](int point) { return areas[point] == 0; }),
                ranking.end());
  ranking.resize(std::min(count(ranking), costs_.candidates(needed)));

  std::optional<Elimination> plan = costs_.survey().plan(ranking);
  // Two factors need not fit. Until it is sure that the new one does, the old one stays for the
  // solutions that were given out.
  require_memory("the factor with its compliance",
                 factor_mb(comm, plan) - (factor_ ? factor_->megabytes() : 0),
                 root_memory_mb(comm));
  const Timed timed(timings_, "factorisation");
  factor_.reset();
  last_ = {};
  factor_ = std::make_unique<BulkFactor>(problem_, std::move(plan), *team_);
  candidates_ = std::move(ranking);
}

// A solve starts from the tractions of the one before, less those of the points that have opened.
Vector Compliance::product(const Vector& x) const {
  const auto entries = [](const Vector& values) { return count(SparseVector(values).places); };
  Vector change = x;
  add(change, -1, last_.factor);
  if (4 * entries(change) < entries(x) && largest(change) <= largest(x)) {
    Vector result = matrix().times(change, *team_);
    add(result, 1, last_.product);
    return result;
  }
  last_ = {x, matrix().times(x, *team_)};
  return last_.product;
}

// A linear model that has all its points here needs the whole product in the end.
Vector Compliance::times(const std::vector<int>& rows, const Vector& x) const {
  Vector all(matrix().size());
  for (int i = 0; i < count(rows); ++i) all[rows[i]] = x[i];
  all = covers_all() && !problem_.nonlinear ? product(all) : matrix().times(all, rows, *team_);
  Vector result(rows.size());
  for (int i = 0; i < count(rows); ++i) result[i] = all[rows[i]];
  return result;
}

Vector Compliance::times(const Vector& weights) const {
  Vector chosen(matrix().size());
  for (int column = 0; column < count(weights); ++column) {
    if (weights[column] != 0) chosen[place(column)] = weights[column];
  }
  chosen = product(chosen);
  Vector result(weights.size());
  for (int column = 0; column < count(weights); ++column) {
    if (place(column) >= 0) result[column] = chosen[place(column)];
  }
  return result;
}

Vector Compliance::solve(const Vector& forces, const BulkFactor::Response& respond) {
  const Timed timed(timings_, "substitution");
  return factor_->solve(forces, respond);
}

}  // namespace stickslip

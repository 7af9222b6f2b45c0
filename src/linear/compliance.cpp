#include "stickslip/linear/compliance.h"
#include "stickslip/linear/dense_step.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace stickslip {

Compliance::Compliance(const NewtonSystem& problem, Timings& timings, Costs& costs)
    : problem_(problem),
      timings_(timings),
      costs_(costs),
      team_(std::make_unique<DenseTeam>(problem.stiffness.comm())) {}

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
  factor_ = std::make_unique<BulkFactor>(problem_, std::move(plan), *team_);
  candidates_ = std::move(ranking);
}

Vector Compliance::times(const Vector& weights) const {
  Vector chosen(matrix().size());
  for (int column = 0; column < count(weights); ++column) {
    if (weights[column] != 0) chosen[place(column)] = weights[column];
  }
  chosen = matrix().times(chosen, *team_);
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

const Vector& Compliance::recall(const Vector& forces) {
  constexpr int most_recent = 6;
  Vector differences;
  const double square = dot(forces, forces);
  const std::size_t bytes = forces.size() * sizeof(double);
  for (const Recent& known : recent_) {
    const bool is_same =
        known.square == square &&
        (square == 0 || std::memcmp(known.forces.data(), forces.data(), bytes) == 0);
    differences.push_back(is_same ? 0 : 1);
  }
  problem_.stiffness.comm().sum(differences);
  for (int k = 0; k < count(differences); ++k) {
    if (differences[k] == 0) return recent_[k].answer;
  }
  if (count(recent_) == most_recent) recent_.pop_back();
  return recent_.emplace_front(Recent{square, forces, from_patterns(forces)}).answer;
}

Vector Compliance::from_patterns(Vector forces) {
  const Comm comm = problem_.stiffness.comm();
  const auto length = [&] { return std::sqrt(comm.sum(dot(forces, forces))); };
  const double negligible = 1e-13 * length();
  Vector result(forces.size());
  if (negligible == 0) return result;
  // The second pass of Gram-Schmidt removes what rounding left of the first.
  for (int pass = 0; pass < 2; ++pass) {
    Vector parts(patterns_.size());
    for (int k = 0; k < count(parts); ++k) parts[k] = dot(patterns_[k], forces);
    comm.sum(parts);
    for (int k = 0; k < count(parts); ++k) {
      add(forces, -parts[k], patterns_[k]);
      add(result, parts[k], answers_[k]);
    }
    if (length() <= negligible) return result;
  }
  if (count(patterns_) == 16) {  // a load that keeps changing its shape: keep the first few
    patterns_.resize(8);
    answers_.resize(8);
  }
  const double size = length();
  for (double& force : forces) force /= size;
  answers_.push_back(solve(forces));
  patterns_.push_back(std::move(forces));
  add(result, size, answers_.back());
  return result;
}

}  // namespace stickslip

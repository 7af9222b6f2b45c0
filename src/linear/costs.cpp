#include "stickslip/linear/costs.h"

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/linear/dense_step.h"

namespace stickslip {
namespace {

constexpr double flops_a_second = 3e10;
constexpr double bytes_a_second = 2e10;

/// A compliance that takes no more operations than this is not worth saving on.
constexpr double cheap_flops = 4e10;
/// Nor is one of so many columns, or of no more entries than the factor.
constexpr double cheap_columns = 2000;

double machines_of(const Comm& comm) {
  bool is_first = false;
  comm.on_machine([&](const Comm& machine) { is_first = machine.root(); });
  return comm.sum(is_first ? 1 : 0);
}

}  // namespace

Closure closure_of(const NewtonSystem& problem, const Linearisation& linearisation) {
  Closure closure;
  for (const Equation& equation : linearisation.equations) {
    if (!is_closed(equation)) continue;
    ++closure.points;
    closure.bonded += equation.lasts.value_or(false) ? 1 : 0;
    for (int i = 0; i < problem.dimension; ++i) {
      const bool lasts = is_constraint(equation, i) && equation.lasts.value_or(true);
      closure.unknowns += is_coupled(equation, i) && !lasts ? 1 : 0;
    }
  }
  problem.comm().sum_each(closure.points, closure.unknowns, closure.bonded);
  return closure;
}

Costs::Costs(const NewtonSystem& problem, Timings& timings)
    : problem_(problem),
      survey_(problem, timings),
      machines_(machines_of(problem.comm())),
      entries_(problem.comm().sum(static_cast<double>(problem.stiffness.own_entry_count()))) {}

// While a linear model has other points, each iteration pays for a solve of the bulk.
int Costs::candidates(int needed) {
  const Fill& all = survey_.fill();
  const double spare = problem_.nonlinear ? 0.3 * all.flops : std::max(all.flops, cheap_flops);
  const double share = std::min({std::sqrt(spare / all.compliance_flops), spare / all.border_flops,
                                 std::max(cheap_columns, std::sqrt(all.entries)) /
                                     (problem_.dimension * problem_.point_runs.total())});
  const double wanted =
      std::max(1.5 * needed + 20, std::min(1.0, share) * problem_.point_runs.total());
  if (wanted >= problem_.point_runs.total()) return problem_.point_runs.total();
  const double most_waste = problem_.nonlinear ? 1.1 : 2.5;
  const int some = static_cast<int>(wanted);
  return factorisation(problem_.point_runs.total()) < most_waste * factorisation(some)
             ? problem_.point_runs.total()
             : some;
}

Fill Costs::fill_for(int candidates) {
  Fill part = survey_.fill();
  const double share = (candidates + 1.0) / (problem_.point_runs.total() + 1);
  part.entries += share * part.border_entries;
  part.flops += share * (part.border_flops + share * part.compliance_flops);
  return part;
}

double Costs::factorisation(int candidates) {
  return 4e-8 * entries_ + 1e-3 * factor_mb(candidates) +
         fill_for(candidates).flops / flops_a_second;
}

double Costs::factor_mb(int candidates) {
  return 8e-6 * (fill_for(candidates).entries + std::pow(problem_.dimension * candidates, 2) / 2);
}

double Costs::substitution() {
  return 5e-8 * problem_.stiffness.rows() + 16 * survey_.fill().entries / bytes_a_second;
}

// An elimination serves for some iterations, in which a twentieth of its rows give way. It runs on
// one core, and the factor of the sliding points is a third of an iteration's work.
double Costs::elimination(const Closure& closure) const {
  const double rows = problem_.dimension * closure.points;
  const double life = 2 * closure.bonded > closure.points ? 100 : 6;
  const double flops =
      2 * std::pow(closure.unknowns + rows / 20, 3) + 0.6 * std::pow(rows, 3) / life;
  return flops / flops_a_second + 16 * rows * rows / bytes_a_second;
}

double Costs::dense_iteration(const Closure& closure, double products) const {
  const double rows = problem_.dimension * closure.points;
  return (problem_.dimension == 3 ? 3.5e-5 : 6e-6) * closure.points +
         products * (1e-4 + 3 * rows * rows / bytes_a_second) +
         std::pow(problem_.modes, 2) * rows / flops_a_second + 1e-7 * problem_.modes * rows;
}

// Closed points join the bodies, which about doubles the operations.
double Costs::sparse_lu(const Closure& closure) {
  return 1e-3 + (problem_.nonlinear ? 3e-7 : 1e-7) * entries_ +
         (problem_.dimension == 3 ? 2e-5 : 6e-6) * closure.points +
         5 * survey_.fill().flops / flops_a_second;
}

double Costs::sparse_lu_mb() {
  return 8e-6 * (4 * survey_.fill().entries + 8 * entries_);
}

double Costs::product() const {
  return 1e-4 + (2e-8 * problem_.stiffness.rows() + 12 * entries_ / bytes_a_second) / machines_;
}

double Costs::cycle() const {
  // A plane node has a block of 3 by 3 too, and its levels shrink more slowly.
  const double work =
      problem_.dimension == 3 ? 1.1e-9 * entries_ : 2e-7 * problem_.stiffness.rows();
  return 1e-3 + work / machines_;
}

double least_memory_mb(int dimension, double unknowns) {
  return (dimension == 3 ? 3e-3 : 1e-3) * unknowns;
}

double root_memory_mb(const Comm& comm) {
  return comm.max(comm.root() ? available_memory_mb(Comm::self()) : 0);
}

void require_memory(const std::string& what, double megabytes, double available) {
  if (megabytes > available)
    throw PathFailure(fmt::format("{} needs about {:.1f} GB more memory, and {:.1f} GB are free",
                                  what, megabytes / 1024, available / 1024));
}

}  // namespace stickslip

#include "stickslip/linear/survey.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace stickslip {

std::optional<Elimination> Survey::plan(const std::vector<int>& points) {
  const Timed timed(timings_, "ordering");
  const int dimension = problem_.dimension;
  if (std::exchange(version_, problem_.version) != problem_.version) {
    graph_ = block_graph(problem_.stiffness, dimension, true);
    links_ = block_graph(problem_.columns, dimension, false);
  }
  std::vector<bool> chosen(blocks_of(problem_.columns.columns(), dimension), true);
  std::fill_n(chosen.begin(), problem_.point_runs.total(), false);
  for (const int point : points) chosen[point] = true;
  const Comm comm = problem_.comm();
  std::optional<Elimination> made;
  const auto flops_of_plan = [&] {
    comm.on_root([&] { made.emplace(dimension, graph_, order_, links_, chosen); });
    return comm.max(made ? made->fill().flops : 0);
  };
  // The stiffness of a sliding contact joins nodes that an old order has kept apart. An order that
  // was made for those is as bad once they have parted.
  if (ordered_flops_ > 0) {
    const double flops = flops_of_plan();
    const bool has_parted = flops < 0.9 * ordered_flops_;
    if (flops < 1.3 * (has_parted ? least_flops_ : ordered_flops_)) return made;
  }
  order_ = elimination_order(comm, graph_,
                             (problem_.stiffness.rows() - count(problem_.border)) / dimension);
  ordered_flops_ = flops_of_plan();
  least_flops_ = std::min(least_flops_, ordered_flops_);
  return made;
}

const Fill& Survey::fill() {
  if (fill_) return *fill_;
  std::vector<int> all(problem_.point_runs.total());
  std::iota(all.begin(), all.end(), 0);
  const std::optional<Elimination> whole = plan(all);
  std::vector<Fill> found{whole ? whole->fill() : Fill()};
  problem_.stiffness.comm().broadcast(found);
  return fill_.emplace(found.front());
}

}  // namespace stickslip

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
  std::optional<Elimination> made;
  problem_.stiffness.comm().on_root([&] {
    std::vector<bool> chosen(blocks_of(problem_.columns.columns(), dimension), true);
    std::fill_n(chosen.begin(), problem_.point_runs.total(), false);
    for (const int point : points) chosen[point] = true;
    // The stiffness of a sliding contact joins nodes that an old order has kept apart.
    if (!order_.empty() &&
        made.emplace(dimension, graph_, order_, links_, chosen).fill().flops < 1.3 * ordered_flops_)
      return;
    order_ =
        elimination_order(graph_, (problem_.stiffness.rows() - count(problem_.border)) / dimension);
    ordered_flops_ = made.emplace(dimension, graph_, order_, links_, chosen).fill().flops;
  });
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

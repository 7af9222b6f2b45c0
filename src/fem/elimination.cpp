#include "elimination.h"

#include <set>

namespace stickslip {
namespace {

/// Of the greatest weight in a row. Below it a weight is what rounding has left of none.
constexpr double negligible = 1e-13;
/// A pivot of the preferred node needs this part of the greatest weight.
constexpr double preferred_share = 0.3;

}  // namespace

// Gram-Schmidt on the axes, so that a node whose supports follow those keeps them.
NodeFrame::NodeFrame(const Mat3& given, int dimension) {
  int found = 0;
  for (Mat3 room : {Mat3::identity() - given, given}) {
    free = found;
    while (found < dimension) {
      int best = 0;
      for (int d = 1; d < dimension; ++d) {
        if (room[d][d] > 1.001 * room[best][best]) best = d;
      }
      if (room[best][best] < 0.1) break;
      directions[found] = normalized(room[best]);
      room = room - outer(directions[found], directions[found]);
      ++found;
    }
  }
}

const NodeFrame& RelationEliminator::frame(int node) {
  const auto known = frames_.find(node);
  return known != frames_.end()
             ? known->second
             : frames_.emplace(node, NodeFrame(given_(node), dimension_)).first->second;
}

// In the order of elimination, as a row may hold variables that went after its own.
void RelationEliminator::substitute(Row& row) const {
  std::set<int> pending;
  const auto note = [&](int variable) {
    if (const auto place = order_.find(variable); place != order_.end())
      pending.insert(place->second);
  };
  for (const auto& [variable, weight] : row) note(variable);
  while (!pending.empty()) {
    const auto& [variable, terms] = eliminated_[pending.extract(pending.begin()).value()];
    const double factor = row.extract(variable).mapped();
    for (const auto& [other, weight] : terms) {
      row[other] += factor * weight;
      note(other);
    }
  }
}

std::optional<std::pair<MotionSum, double>> RelationEliminator::add(const MotionSum& relation,
                                                                    int preferred, double least) {
  double scale = 0;
  for (const auto& [node, weights] : relation.nodes) scale = std::max(scale, norm(weights));
  Row row;
  for (const auto& [node, weights] : relation.nodes) {
    for (int k = 0; k < dimension_; ++k)
      row[3 * node + k] += dot(weights, frame(node).directions[k]) / scale;
  }
  for (const auto& [control, weight] : relation.controls) row[-1 - control] = weight / scale;
  substitute(row);

  int pivot = -1;
  double claim = 0;
  double greatest = 0;
  for (auto term = row.begin(); term != row.end();) {
    const auto [variable, weight] = *term;
    term = variable >= 0 && std::abs(weight) < negligible ? row.erase(term) : std::next(term);
    if (variable < 0 || variable % 3 >= frame(variable / 3).free) continue;
    greatest = std::max(greatest, std::abs(weight));
    const double own = std::abs(weight) / (variable / 3 == preferred ? preferred_share : 1);
    if (own <= 1.001 * claim) continue;
    claim = own;
    pivot = variable;
  }
  if (greatest < least) return std::pair(sum_of(row), greatest);
  const double factor = -1 / row.extract(pivot).mapped();
  for (auto& [variable, weight] : row) weight *= factor;
  order_[pivot] = count(eliminated_);
  eliminated_.emplace_back(pivot, std::move(row));
  return std::nullopt;
}

MotionSum RelationEliminator::sum_of(const Row& row) {
  MotionSum sum;
  for (const auto& [variable, weight] : row) {
    if (variable < 0) {
      sum.controls.emplace_back(-1 - variable, weight);
    } else if (std::abs(weight) >= negligible) {
      if (sum.nodes.empty() || sum.nodes.back().first != variable / 3)
        sum.nodes.emplace_back(variable / 3, Vec3{});
      sum.nodes.back().second += weight * frame(variable / 3).directions[variable % 3];
    }
  }
  return sum;
}

std::vector<Dependent> RelationEliminator::finish() {
  std::vector<Dependent> dependents;
  for (auto last = eliminated_.rbegin(); last != eliminated_.rend(); ++last) {
    auto& [variable, row] = *last;
    substitute(row);
    dependents.push_back({variable / 3, frame(variable / 3).directions[variable % 3], sum_of(row)});
  }
  return dependents;
}

}  // namespace stickslip

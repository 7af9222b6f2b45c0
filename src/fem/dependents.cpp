#include "stickslip/fem/dependents.h"

#include <numeric>

#include "elimination.h"
#include "stickslip/fem/face.h"

namespace stickslip {
namespace {

/// The least pivots. The normals of curved supports differ a little between two periodic faces.
constexpr double least_periodic_weight = 1e-3;
constexpr double least_equation_weight = 1e-9;

/// A tie, in the directions that it keeps.
struct Tie {
  std::vector<NodeTerm> terms;
  Mat3 dropped;           ///< the projector on the others
  bool is_taken = false;  ///< an earlier table has tied its node
};

MotionSum along(const Vec3& direction, const std::vector<NodeTerm>& terms) {
  MotionSum sum;
  for (const auto& [node, factor] : terms) sum.nodes.emplace_back(node, direction * factor);
  return sum;
}

// Where faces do not match, a node that is already held on both would tie the other face's nodes to
// each other. So its test function goes to its neighbours, which keeps the patch test (Wohlmuth
// 2000).
std::vector<Tie> without_crosspoints(const Model& model, const std::function<Mat3(int)>& given,
                                     RelationEliminator& eliminator) {
  const std::vector<PeriodicTie>& all = model.periodic_ties;
  std::vector<Tie> ties;
  std::map<std::pair<int, int>, int> places;  // by node and table
  for (const PeriodicTie& about : all) {
    Tie& tie = ties.emplace_back(Tie{about.terms, {}});
    const auto first = places.lower_bound({about.node, 0});
    tie.is_taken = first != places.end() && first->first.first == about.node;
    places[{about.node, about.table}] = count(ties) - 1;
    if (about.neighbours.empty()) continue;
    const auto& [facing, turn] = about.facing;
    const NodeFrame& frame = eliminator.frame(about.node);
    for (int k = 0; k < model.dimension; ++k) {
      const Vec3& direction = frame.directions[k];
      if (tie.is_taken || facing == about.node ||
          (k >= frame.free && norm(given(facing) * (direction * turn)) > 0.9))
        tie.dropped += outer(direction, direction);
    }
  }
  for (int t = 0; t < count(all); ++t) {
    for (const Vec3& direction : eliminator.frame(all[t].node).directions.rows) {
      if (norm(ties[t].dropped * direction) < 0.5) continue;
      std::vector<int> heirs;
      for (const int neighbour : all[t].neighbours) {
        const int other = places.at({neighbour, all[t].table});
        if (norm(ties[other].dropped * direction) < 0.5) heirs.push_back(other);
      }
      for (const int heir : heirs) {
        for (const auto& [node, factor] : all[t].terms)
          ties[heir].terms.push_back(
              {node, 1.0 / count(heirs) * outer(direction, direction) * factor});
      }
    }
  }
  return ties;
}

std::vector<MotionSum> relations_of(const Solid& solid, int index) {
  const EquationInput& equation = solid.input().equations[index];
  std::vector<MotionSum> relations(equation.terms.back().relation + 1,
                                   {{}, {{equation.control, -1}}});
  for (int term = 0; term < count(equation.terms); ++term) {
    const Region& region = solid.model().equations[index][term];
    const Vector shares = node_shares(solid.model(), region, solid.section());
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (int i = 0; i < count(shares); ++i)
      relations[equation.terms[term].relation].nodes.emplace_back(
          region.nodes[i], shares[i] / total * equation.terms[term].factors);
  }
  return relations;
}

}  // namespace

Dependents::Dependents(const Solid& solid, const std::function<Mat3(int)>& given) {
  const Case& input = solid.input();
  const Model& model = solid.model();
  RelationEliminator eliminator(solid.dimension(), given);
  const std::vector<Tie> ties = without_crosspoints(model, given, eliminator);
  for (int t = 0; t < count(ties); ++t) {
    const PeriodicTie& about = model.periodic_ties[t];
    const std::vector<NodeTerm> pair{{about.node, Mat3::identity()},
                                     {about.facing.node, -1 * about.facing.factor}};
    for (int k = 0; k < solid.dimension(); ++k) {
      const Vec3 direction = eliminator.frame(about.node).directions[k];
      const bool is_dropped = norm(ties[t].dropped * direction) > 0.5;
      if (is_dropped && (!about.coincides || ties[t].is_taken)) continue;
      if (auto rest = eliminator.add(along(direction, is_dropped ? pair : ties[t].terms),
                                     about.node, least_periodic_weight))
        conditions_.push_back(
            {&input.periodics[about.table].origin, true, std::move(rest->first), rest->second});
    }
  }
  for (int equation = 0; equation < count(input.equations); ++equation) {
    for (const MotionSum& relation : relations_of(solid, equation)) {
      if (auto rest = eliminator.add(relation, -1, least_equation_weight))
        conditions_.push_back(
            {&input.equations[equation].origin, false, std::move(rest->first), rest->second});
    }
  }
  all_ = eliminator.finish();
  for (int place = 0; place < count(all_); ++place) {
    projectors_[all_[place].node] += outer(all_[place].direction, all_[place].direction);
    for (const auto& [node, weights] : all_[place].sum.nodes)
      followers_[node].emplace_back(place, weights);
  }
}

Mat3 Dependents::projector(int node) const {
  const auto found = projectors_.find(node);
  return found == projectors_.end() ? Mat3{} : found->second;
}

void Dependents::follow(int node, const Vec3& motion,
                        const std::function<void(int, const Vec3&)>& visit) const {
  const auto found = followers_.find(node);
  if (found == followers_.end()) return;
  for (const auto& [place, weights] : found->second)
    visit(all_[place].node, dot(weights, motion) * all_[place].direction);
}

}  // namespace stickslip

#include "stickslip/solid/probes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "stickslip/solid/element.h"

namespace stickslip {
namespace {

/// An output functional spares the condensed path a solve of the bulk in each increment, but is a
/// row and a column of its dense matrix. Beyond so many probes, the one solve is cheaper.
constexpr int most_probe_functionals = 16;

struct Spot {
  int cell = -1;
  Vec3 xi;
};

/// The cell that holds a probe; of several, the first in the mesh. One rank gets it. A probe on a
/// curved surface may lie a little outside the faceted mesh.
Spot locate_probe(const Solid& solid, int probe) {
  const ProbeInput& input = solid.input().probes[probe];
  const Model& model = solid.model();
  constexpr double none = std::numeric_limits<double>::max();
  std::pair<double, double> best{none, none};
  Spot spot;
  for (const int cell : model.probe_cells[probe]) {
    const std::optional<Vec3> xi = solid.cell(cell).locate(input.at);
    if (!xi) continue;
    const std::pair<double, double> rank{
        std::round(1e6 * excess_over(model.cells.shapes[cell], *xi)) / 1e6,
        model.cell_indices[cell]};
    if (rank < best) {
      best = rank;
      spot = {cell, *xi};
    }
  }
  const double least = solid.comm().min(best.first);
  if (least > 0.2) {
    throw InputError(input.origin,
                     fmt::format("the point ({:g}) lies outside the mesh. Move it into a body.",
                                 fmt::join(input.at.entries.begin(),
                                           input.at.entries.begin() + solid.dimension(), ", ")));
  }
  const double first = solid.comm().min(best.first == least ? best.second : none);
  return best.second == first ? spot : Spot{};
}

Symmetric weighted_sum(const Vector& weights, const std::vector<Symmetric>& stresses) {
  Symmetric sum{};
  for (int i = 0; i < count(weights); ++i) {
    for (int c = 0; c < 6; ++c) sum[c] += weights[i] * stresses[i][c];
  }
  return sum;
}

}  // namespace

Probes::Probes(const Solid& solid) : solid_(solid) {
  const Model& model = solid.model();
  std::vector<Spot> spots;
  std::vector<bool> is_used(model.nodes.size());
  for (int probe = 0; probe < count(solid.input().probes); ++probe) {
    const int cell = spots.emplace_back(locate_probe(solid, probe)).cell;
    const int body = cell < 0 ? -1 : model.nodes[model.cells.nodes(cell)[0]].body;
    bodies_.push_back(static_cast<int>(solid.comm().max(body)));
    if (cell < 0) continue;
    for (const int node : model.cells.nodes(cell)) is_used[node] = true;
  }
  std::multimap<int, int> cells_at;
  for (int cell = 0; cell < model.cells.size(); ++cell) {
    for (const int node : model.cells.nodes(cell)) {
      if (is_used[node]) cells_at.emplace(node, cell);
    }
  }
  for (int probe = 0; probe < count(spots); ++probe) {
    if (spots[probe].cell >= 0) add_shares(probe, spots[probe].cell, spots[probe].xi, cells_at);
  }
  std::stable_sort(shares_.begin(), shares_.end(),
                   [](const Share& a, const Share& b) { return a.cell < b.cell; });
  int cell = 0;
  int points = 0;
  for (Share& share : shares_) {
    for (; cell < share.cell; ++cell)
      points += count(reference_element(model.cells.shapes[cell]).rule);
    share.first_point = points;
  }
}

void Probes::add_shares(int probe, int home, const Vec3& xi,
                        const std::multimap<int, int>& cells_at) {
  const Model& model = solid_.model();
  const Vector values = cell_shape_values(model.cells.shapes[home], xi).values;
  std::map<int, double> weights;
  for (int i = 0; i < count(values); ++i) weights[model.cells.nodes(home)[i]] += values[i];

  std::set<int> patch;
  std::map<int, int> cells_around;
  for (const auto& [node, weight] : weights) {
    for (auto [use, end] = cells_at.equal_range(node); use != end; ++use) {
      if (model.cell_settings[use->second].zone != model.cell_settings[home].zone) continue;
      ++cells_around[node];
      patch.insert(use->second);
    }
  }
  for (const int cell : patch) {
    Share& share = shares_.emplace_back(Share{probe, cell, {}});
    for (const int node : model.cells.nodes(cell))
      share.weights.push_back(weights.count(node) > 0 ? weights[node] / cells_around[node] : 0);
  }
}

int Probes::functionals() const {
  return count(bodies_) <= most_probe_functionals ? probe_readings * count(bodies_) : 0;
}

std::vector<Entry> Probes::columns() const {
  if (functionals() == 0) return {};
  const int dimension = solid_.dimension();
  std::vector<Entry> entries;
  for (const Share& share : shares_) {
    const int first = probe_readings * share.probe;
    const Span<int> nodes = solid_.model().cells.nodes(share.cell);
    const Element element = elastic_element_of(solid_, share.cell);
    const auto add_row = [&](int unknown, const Vector& displacements) {
      const Symmetric stress = weighted_sum(share.weights, element.stresses(displacements));
      for (int c = 0; c < 6; ++c) entries.push_back({unknown, first + 3 + c, stress[c]});
    };
    for (int k = 0; k < dimension * nodes.size(); ++k) {
      const int unknown = solid_.unknown(nodes[k / dimension], k % dimension);
      entries.push_back({unknown, first + k % dimension, share.weights[k / dimension]});
      Vector unit(dimension * nodes.size());
      unit[k] = 1;
      add_row(unknown, unit);
    }
    for (const auto& [scalar, offset] : solid_.bolt_offsets(share.cell))
      add_row(solid_.scalar_unknown(scalar), offset);
  }
  return entries;
}

Vector Probes::interpolate(const LocalValues& field) const {
  Vector values(3 * solid_.input().probes.size());
  for (const Share& share : shares_) {
    const Span<int> nodes = solid_.model().cells.nodes(share.cell);
    for (int i = 0; i < nodes.size(); ++i) {
      for (int d = 0; d < 3; ++d)
        values[3 * share.probe + d] += share.weights[i] * field.nodes[nodes[i]][d];
    }
  }
  solid_.comm().sum(values);
  return values;
}

Vector Probes::pore_pressures(const ConditionSource& conditions) const {
  Vector values(bodies_.size());
  if (!conditions) return values;
  for (const Share& share : shares_) {
    const Vector pressures = conditions(share.cell).pressures;
    if (!pressures.empty()) values[share.probe] += dot(share.weights, pressures);
  }
  solid_.comm().sum(values);
  return values;
}

Vector Probes::stress_readings(
    const std::function<std::vector<Symmetric>(const Share&)>& of_cell) const {
  Vector values(probe_readings * bodies_.size());
  int last_cell = -1;
  std::vector<Symmetric> stresses;
  for (const Share& share : shares_) {
    if (std::exchange(last_cell, share.cell) != share.cell) stresses = of_cell(share);
    const Symmetric stress = weighted_sum(share.weights, stresses);
    for (int c = 0; c < 6; ++c) values[probe_readings * share.probe + 3 + c] += stress[c];
  }
  solid_.comm().sum(values);
  return values;
}

Vector Probes::offsets(const ConditionSource& conditions) const {
  if (!conditions && !solid_.input().has_initial_stress())
    return Vector(probe_readings * bodies_.size());
  return stress_readings([&](const Share& share) {
    return total_stresses(solid_, share.cell, Vector(solid_.dimension() * share.weights.size()),
                          conditions ? conditions(share.cell) : CellConditions{}, nullptr);
  });
}

Vector Probes::readings(const LocalValues& displacements, const History& material,
                        const ConditionSource& conditions) const {
  Vector values = stress_readings([&](const Share& share) {
    return total_stresses(solid_, share.cell, solid_.cell_displacements(share.cell, displacements),
                          conditions ? conditions(share.cell) : CellConditions{},
                          material.at(share.first_point));
  });
  const Vector motions = interpolate(displacements);
  for (int i = 0; i < count(motions); ++i) values[probe_readings * (i / 3) + i % 3] = motions[i];
  return values;
}

}  // namespace stickslip

#include "stickslip/mesh/refinement/plies.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "stickslip/core/dense.h"
#include "stickslip/core/disjoint_sets.h"
#include "stickslip/mesh/geometry.h"
#include "stickslip/mesh/refinement/mesh_limits.h"
#include "stickslip/mesh/refinement/subdivide.h"

namespace stickslip {
namespace {

/// Cuts of neighbouring stacks that are closer than this part of their edge are one.
constexpr double least_slice = 1e-4;

using Edge = std::array<int, 2>;

/// The directed edges of the cells, in bundles that face each other through cells and so are cut
/// alike.
class Bundles {
 public:
  explicit Bundles(const Mesh& mesh) : mesh_(mesh), bundles_(2 * 12 * mesh.cells.size()) {
    for (int cell = 0; cell < mesh.cells.size(); ++cell) {
      const Span<int> nodes = mesh.cells.nodes(cell);
      for (int axis = 0; axis < 3; ++axis) {
        const std::vector<Edge> edges = edges_along(mesh.cells.shapes[cell], axis);
        for (const auto& [a, b] : edges) {
          const int first = enter(nodes[edges[0][0]], nodes[edges[0][1]]);
          const int own = enter(nodes[a], nodes[b]);
          bundles_.join(first, own);
          bundles_.join(first ^ 1, own ^ 1);
        }
      }
    }
  }

  void cut(int from, int to, double place) {
    place = std::round(place / cut_resolution) * cut_resolution;
    const int edge = enter(from, to);
    for (const auto& [directed, at] : {std::pair(edge, place), std::pair(edge ^ 1, 1 - place)}) {
      std::set<double>& places = cuts_[bundles_.find(directed)];
      const auto near = places.lower_bound(at - least_slice);
      if (near == places.end() || *near > at + least_slice) places.insert(at);
    }
  }

  /// Null for an edge that stays whole.
  const std::set<double>* of_edge(int from, int to) {
    const auto edge = edges_.find(key_of(from, to));
    if (edge == edges_.end()) return nullptr;
    const auto found = cuts_.find(bundles_.find(edge->second + (from > to ? 1 : 0)));
    return found == cuts_.end() ? nullptr : &found->second;
  }

  Cuts of_element(Shape shape, Span<int> nodes) {
    Cuts cuts;
    for (int axis = 0; axis < 3; ++axis) {
      const std::vector<Edge> edges = edges_along(shape, axis);
      if (const auto* places =
              edges.empty() ? nullptr : of_edge(nodes[edges[0][0]], nodes[edges[0][1]]))
        cuts[axis].assign(places->begin(), places->end());
    }
    return cuts;
  }

  /// Whether all the edges of a cell that are cut lie along its axes.
  bool can_cut(int cell) {
    const Shape shape = mesh_.cells.shapes[cell];
    const Span<int> nodes = mesh_.cells.nodes(cell);
    int others = 0;
    for (int a = 0; a < info(shape).corners; ++a) {
      for (int b = 0; b < a; ++b) others += of_edge(nodes[a], nodes[b]) != nullptr ? 1 : 0;
    }
    const Cuts cuts = of_element(shape, nodes);
    for (const std::vector<double>& places : cuts)
      others -= places.empty() ? 0 : info(shape).corners / 2;
    return others == 0;
  }

 private:
  static long key_of(int a, int b) {
    return static_cast<long>(std::min(a, b)) << 32 | std::max(a, b);
  }
  /// The same edge the other way round differs in the last bit.
  int enter(int from, int to) {
    return edges_.try_emplace(key_of(from, to), 2 * count(edges_)).first->second +
           (from > to ? 1 : 0);
  }

  const Mesh& mesh_;
  std::unordered_map<long, int> edges_;
  DisjointSets bundles_;
  std::map<int, std::set<double>> cuts_;  ///< by bundle
};

/// How a stack lies in a cell.
struct Seat {
  int cell = 0;
  int axis = 0;
  Edge edge{};  ///< its nodes at the first and the last ply
  bool is_reversed = false;
};

std::vector<Seat> seats_of(const Mesh& mesh, const std::unordered_map<long, int>& cells,
                           const Stack& stack) {
  std::vector<Seat> seats;
  for (const auto& [number, bottom, top] : stack.members) {
    const int cell = cells.at(number);
    const Span<int> nodes = mesh.cells.nodes(cell);
    for (int axis = 0; axis < 3; ++axis) {
      for (const auto& [a, b] : edges_along(mesh.cells.shapes[cell], axis)) {
        const std::pair ends(mesh.node_numbers[nodes[a]], mesh.node_numbers[nodes[b]]);
        if (ends == std::pair(bottom, top)) seats.push_back({cell, axis, {nodes[a], nodes[b]}});
        if (ends == std::pair(top, bottom))
          seats.push_back({cell, axis, {nodes[b], nodes[a]}, true});
      }
    }
  }
  return seats;
}

/// Where each ply but the last ends.
Vector ends_of(const Stack& stack) {
  Vector ends;
  for (int ply = 0; ply + 1 < count(stack.plies); ++ply)
    ends.push_back((ply == 0 ? 0 : ends.back()) + stack.plies[ply].share);
  return ends;
}

double slices_of(const Cuts& cuts, int axes = 3) {
  double slices = 1;
  for (int axis = 0; axis < axes; ++axis) slices *= count(cuts[axis]) + 1;
  return slices;
}

int ply_of(int slice, const Cuts& cuts, const Seat& seat, const Vector& ends) {
  const std::vector<double>& places = cuts[seat.axis];
  const int k = slice / static_cast<int>(slices_of(cuts, seat.axis)) % (count(places) + 1);
  const double middle = ((k == 0 ? 0 : places[k - 1]) + (k == count(places) ? 1 : places[k])) / 2;
  return static_cast<int>(
      std::lower_bound(ends.begin(), ends.end(), seat.is_reversed ? 1 - middle : middle) -
      ends.begin());
}

}  // namespace

std::vector<Edge> edges_along(Shape shape, int axis) {
  const std::vector<Vec3>& corners = info(info(shape).linear).positions;
  std::vector<Edge> edges;
  for (int a = 0; a < count(corners); ++a) {
    for (int b = 0; b < count(corners); ++b) {
      if (norm(corners[b] - corners[a] - Vec3::axis(axis)) == 0) edges.push_back({a, b});
    }
  }
  return 2 * count(edges) == count(corners) ? edges : std::vector<Edge>();
}

void cut_into_plies(Mesh& mesh, const std::vector<Stack>& stacks, const MeshOptions& options) {
  if (stacks.empty()) return;
  std::unordered_map<long, int> cells;
  for (int cell = 0; cell < mesh.cells.size(); ++cell) cells[mesh.cell_numbers[cell]] = cell;
  Bundles bundles(mesh);
  std::vector<std::vector<Seat>> seats;
  for (const Stack& stack : stacks) {
    const Vector ends = ends_of(stack);
    for (const Seat& seat : seats.emplace_back(seats_of(mesh, cells, stack))) {
      for (const double end : ends) bundles.cut(seat.edge[0], seat.edge[1], end);
    }
  }
  const auto cuts_of = [&](int cell) {
    return bundles.of_element(mesh.cells.shapes[cell], mesh.cells.nodes(cell));
  };
  Vector first_slices{0};
  for (int cell = 0; cell < mesh.cells.size(); ++cell) {
    if (!bundles.can_cut(cell))
      throw InputError(
          stacks[0].origin,
          fmt::format("the plies of a composite section run into {}, which cannot be "
                      "cut. Mesh that with hexahedra, or tie it on as a part of its own.",
                      cell_text(mesh, cell)));
    first_slices.push_back(first_slices.back() + slices_of(cuts_of(cell)));
  }
  if (first_slices.back() > most_made_cells(options))
    refuse_made_cells(stacks[0].origin, "a cell for each ply would make", first_slices.back(),
                      options, "Use fewer plies");

  std::vector<Group> groups;
  int number = 0;
  for (const Group& group : mesh.groups) number = std::max(number, group.number);
  for (int s = 0; s < count(stacks); ++s) {
    const int first = count(groups);
    for (const Stack::Ply& ply : stacks[s].plies) groups.push_back({ply.group, ++number, 3, {}});
    const Vector ends = ends_of(stacks[s]);
    for (const Seat& seat : seats[s]) {
      const Cuts cuts = cuts_of(seat.cell);
      for (int k = 0; k < slices_of(cuts); ++k)
        groups[first + ply_of(k, cuts, seat, ends)].members.push_back(
            static_cast<int>(first_slices[seat.cell]) + k);
    }
  }
  slice(mesh, [&](Shape shape, Span<int> nodes) { return bundles.of_element(shape, nodes); });
  mesh.groups.insert(mesh.groups.end(), groups.begin(), groups.end());
}

}  // namespace stickslip

#include "stickslip/mesh/cut.h"

#include <algorithm>
#include <map>
#include <set>

#include "stickslip/core/disjoint_sets.h"

namespace stickslip {
namespace {

/// The place of a value in a list, or the list's size.
int place_of(Span<int> values, int value) {
  return static_cast<int>(std::find(values.begin(), values.end(), value) - values.begin());
}

class Knife {
 public:
  Knife(Mesh& mesh, const Adjacency& adjacency, const std::vector<CellSide>& sides)
      : mesh_(mesh),
        adjacency_(adjacency),
        whole_(mesh.cells),
        around_(mesh.cells, count(mesh.points)),
        last_number_(*std::max_element(mesh.node_numbers.begin(), mesh.node_numbers.end())) {
    for (const CellSide side : sides) {
      cut_.insert({side, adjacency.across(side).value_or(side)});
      const SideNodes face(whole_, side);
      for (const int node : face.nodes()) keepers_.emplace(node, side.cell);
    }
  }

  void split_nodes() {
    for (const auto& [node, keeper] : keepers_) {
      const Span<int> cells = around_[node];
      DisjointSets fans = fans_around(node);
      std::map<int, int> copies{{fans.find(place_of(cells, keeper)), node}};
      for (int i = 0; i < cells.size(); ++i) {
        const auto [copy, fresh] = copies.emplace(fans.find(i), count(mesh_.points));
        if (fresh) {
          mesh_.points.push_back(Vec3(mesh_.points[node]));
          mesh_.node_numbers.push_back(++last_number_);
          if (mesh_.is_added(node)) mesh_.added_numbers.emplace_back(last_number_, last_number_);
        }
        mesh_.cells.connectivity[slot(cells[i], node)] = copy->second;
      }
    }
  }

  void split_facets() {
    std::map<int, std::vector<int>> further;  // by facet
    for (int facet = mesh_.facets.size() - 1; facet >= 0; --facet) {
      const std::set<std::vector<int>> versions = versions_of(mesh_.facets.nodes(facet));
      for (auto version = versions.begin(); version != versions.end(); ++version) {
        if (version == versions.begin()) {
          std::copy(version->begin(), version->end(),
                    &mesh_.facets.connectivity[mesh_.facets.starts[facet]]);
        } else {
          further[facet].push_back(mesh_.facets.size());
          mesh_.facets.add(mesh_.facets.shapes[facet], *version);
        }
      }
    }
    for (Group& group : mesh_.groups) {
      if (group.dimension == mesh_.dimension) continue;
      for (int i = count(group.members) - 1; i >= 0; --i) {
        const auto found = further.find(group.members[i]);
        if (found != further.end())
          group.members.insert(group.members.end(), found->second.begin(), found->second.end());
      }
    }
  }

 private:
  /// Where the connectivity has a cell's node.
  int slot(int cell, int node) const {
    return whole_.starts[cell] + place_of(whole_.nodes(cell), node);
  }

  /// Joins the cells around a node that meet in a face which is not cut.
  DisjointSets fans_around(int node) const {
    const Span<int> cells = around_[node];
    DisjointSets fans(cells.size());
    for (int i = 0; i < cells.size(); ++i) {
      for (int side = 0; side < adjacency_.sides(cells[i]); ++side) {
        const std::optional<CellSide> other = adjacency_.across({cells[i], side});
        if (!other || cut_.count(*other) > 0) continue;
        const int neighbour = place_of(cells, other->cell);
        if (neighbour < cells.size()) fans.join(i, neighbour);
      }
    }
    return fans;
  }

  /// The nodes of a facet as each cell that has it now knows them. Empty if it is off the cut.
  std::set<std::vector<int>> versions_of(Span<int> nodes) const {
    std::set<std::vector<int>> versions;
    const auto* const on_cut = std::find_if(nodes.begin(), nodes.end(),
                                            [&](int node) { return keepers_.count(node) > 0; });
    if (on_cut == nodes.end()) return versions;
    for (const int cell : around_[*on_cut]) {
      std::vector<int> version;
      for (const int node : nodes) {
        if (slot(cell, node) < whole_.starts[cell + 1])
          version.push_back(mesh_.cells.connectivity[slot(cell, node)]);
      }
      if (count(version) == nodes.size()) versions.insert(version);
    }
    return versions;
  }

  Mesh& mesh_;
  const Adjacency& adjacency_;
  Elements whole_;  ///< the cells before the cut
  CellsAtNodes around_;
  long last_number_;
  std::set<CellSide> cut_;
  std::map<int, int> keepers_;  ///< for each node on the cut, a cell that keeps it
};

}  // namespace

void cut_open(Mesh& mesh, const Adjacency& adjacency, const std::vector<CellSide>& sides) {
  Knife knife(mesh, adjacency, sides);
  knife.split_nodes();
  knife.split_facets();
}

}  // namespace stickslip

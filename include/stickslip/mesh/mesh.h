#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "stickslip/mesh/elements.h"

namespace stickslip {

/// Faces that lie on no cell, with nodes of their own.
struct LooseSurface {
  std::vector<Vec3> points;
  std::vector<long> node_numbers;  ///< the file's, of the nodes that it has
  Elements faces;
};

struct Group {
  std::string name;  ///< may be empty
  int number = 0;    ///< unique only within a dimension
  int dimension = 0;
  /// Indices of cells if the group has the mesh's dimension, else of facets.
  std::vector<int> members;
  int lost = 0;                         ///< faces or lines of the file that had a node in no cell
  std::optional<LooseSurface> loose{};  ///< those, if they are all of a surface
};

/// How far the middle of an edge lies off its chord, by the numbers of its ends, the lower first.
/// Straight edges are left out.
using EdgeBulges = std::map<std::pair<long, long>, Vec3>;

/// A whole mesh, free of any file format. Every node belongs to a cell, and every cell has a
/// positive Jacobian. In 2D, z is zero.
struct Mesh {
  std::string file;
  int dimension = 0;
  std::vector<Vec3> points;
  std::vector<long> node_numbers;  ///< the file's; nodes added later continue the count
  Elements cells;
  std::vector<long> cell_numbers;  ///< the file's; a refined cell has its parent's
  Elements facets;                 ///< faces, lines and points of groups, in any orientation
  std::vector<Group> groups;
  /// Of a first-order mesh whose true geometry is known.
  std::optional<EdgeBulges> bulges{};
  /// By cell: whether raise_simplices gave it its mid-side nodes. Empty if none.
  std::vector<bool> raised{};
  int backing_cells = 0;  ///< so many of the last cells only carry a rigid surface
  /// The first and the last of each run of node numbers that lie between the file's nodes.
  std::vector<std::pair<long, long>> added_numbers{};

  bool is_added(int node) const {
    const auto run =
        std::lower_bound(added_numbers.begin(), added_numbers.end(), node_numbers[node],
                         [](const auto& some, long number) { return some.second < number; });
    return run != added_numbers.end() && run->first <= node_numbers[node];
  }
  bool is_backing(int cell) const { return cell >= cells.size() - backing_cells; }
};

}  // namespace stickslip

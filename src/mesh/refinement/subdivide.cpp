#include "stickslip/mesh/refinement/subdivide.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <functional>
#include <set>

#include "stickslip/mesh/assembly/mesh_parts.h"
#include "stickslip/mesh/cells/interpolation.h"
#include "stickslip/mesh/formats.h"

namespace stickslip {
namespace {

/// A child by its corners on its parent's reference cell.
using Child = std::vector<Vec3>;

/// A node by the corners of the edge, face or cell that it lies in, each packed with its
/// first-order weight there. All the elements around a node give it the same key.
using NodeKey = std::array<long, 8>;

/// Weights are multiples of the inverse of this: nodes lie at quarters in each direction, or at the
/// halves between cuts.
constexpr long weight_unit = 1L << 30;
constexpr long node_unit = 2 * weight_unit;

/// How one shape is replaced.
struct Pattern {
  struct Site {
    Vec3 reference;
    Interpolation geometry;
    Interpolation corners;
  };

  Pattern(Shape parent, Shape child_shape, const std::vector<Child>& child_corners)
      : shape(child_shape) {
    for (const Child& corners : child_corners) {
      children.emplace_back();
      for (const std::vector<int>& parents : info(shape).parents) {
        Vec3 sum;
        for (const int corner : parents) sum += corners[corner];
        children.back().push_back(site_at(parent, sum / count(parents)));
      }
    }
  }

  int site_at(Shape parent, const Vec3& reference) {
    for (int site = 0; site < count(sites); ++site) {
      if (norm(sites[site].reference - reference) == 0) return site;
    }
    sites.push_back({reference, {parent, reference}, {info(parent).linear, reference}});
    return count(sites) - 1;
  }

  Shape shape;
  std::vector<Site> sites;
  std::vector<std::vector<int>> children;  ///< by their sites
};

using PatternOf = std::function<const Pattern&(Shape, Span<int>)>;

Child whole(Shape shape) {
  return info(info(shape).linear).positions;
}

/// The inner octahedron of a tetrahedron has three diagonals. Each row has the ends of one and the
/// ring around it, as nodes of a tet10.
constexpr std::array<std::array<int, 6>, 3> octahedron{
    {{4, 8, 5, 6, 7, 9}, {5, 7, 6, 4, 9, 8}, {6, 9, 4, 5, 8, 7}}};

std::vector<Child> halves(Shape shape, int diagonal) {
  std::vector<Child> children;
  for (const Vec3& corner : whole(shape)) {
    children.push_back(whole(shape));
    for (Vec3& position : children.back()) position = 0.5 * (position + corner);
  }
  const Shape linear = info(shape).linear;
  if (linear == Shape::tri3) children.push_back({{0.5, 0, 0}, {0.5, 0.5, 0}, {0, 0.5, 0}});
  if (linear == Shape::wedge6) {
    for (const double z : {0.0, 0.5}) {
      children.push_back({{0.5, 0, z},
                          {0.5, 0.5, z},
                          {0, 0.5, z},
                          {0.5, 0, z + 0.5},
                          {0.5, 0.5, z + 0.5},
                          {0, 0.5, z + 0.5}});
    }
  }
  if (linear == Shape::tet4) {
    const auto at = [&](int i) { return info(Shape::tet10).positions[octahedron[diagonal][i]]; };
    for (int i = 0; i < 4; ++i) children.push_back({at(0), at(1), at(2 + i), at(2 + (i + 1) % 4)});
  }
  return children;
}

std::vector<Child> slices(Shape shape, const Cuts& cuts) {
  std::vector<Child> children{whole(shape)};
  for (int axis = 2; axis >= 0; --axis) {
    if (cuts[axis].empty()) continue;
    std::vector<Child> thinner;
    for (const Child& child : children) {
      for (int k = 0; k <= count(cuts[axis]); ++k) {
        const double low = k == 0 ? 0 : cuts[axis][k - 1];
        const double high = k == count(cuts[axis]) ? 1 : cuts[axis][k];
        for (Vec3& corner : thinner.emplace_back(child))
          corner[axis] = corner[axis] == 0 ? low : high;
      }
    }
    children = std::move(thinner);
  }
  return children;
}

/// Cutting along the shortest keeps the children's quality. Rounding does not break ties.
int shortest_diagonal(const std::vector<Vec3>& points, Span<int> nodes) {
  const auto middle = [&](int node) {
    const std::vector<int>& ends = info(Shape::tet10).parents[node];
    return 0.5 * (points[nodes[ends[0]]] + points[nodes[ends[1]]]);
  };
  const auto length = [&](int i) {
    return norm(middle(octahedron[i][0]) - middle(octahedron[i][1]));
  };
  int best = 0;
  for (const int other : {1, 2}) {
    if (length(other) < (1 - 1e-6) * length(best)) best = other;
  }
  return best;
}

/// Replaces every cell and facet by the children of its pattern.
class Replacement {
 public:
  Replacement(Mesh& mesh, PatternOf pattern_of)
      : mesh_(mesh),
        pattern_of_(std::move(pattern_of)),
        last_number_(*std::max_element(mesh.node_numbers.begin(), mesh.node_numbers.end())) {}

  void apply(bool extends_node_sets) {
    remember_old_nodes();
    const int old_nodes = count(mesh_.points);
    const long first_number = last_number_ + 1;
    const std::vector<int> first_cells = replace(mesh_.cells);
    const std::vector<int> first_facets = replace(mesh_.facets);
    pass_to_children(mesh_, first_cells, first_facets);
    if (extends_node_sets) extend_node_sets(old_nodes);
    drop_unused_nodes(mesh_);
    note_added_numbers(first_number);
  }

 private:
  /// The numbers of nodes that were dropped may be given out again.
  void note_added_numbers(long first) {
    const long last = *std::max_element(mesh_.node_numbers.begin(), mesh_.node_numbers.end());
    auto& runs = mesh_.added_numbers;
    runs.emplace_back(first, last);
    while (!runs.empty() && runs.back().first > last) runs.pop_back();
    if (!runs.empty()) runs.back().second = std::min(runs.back().second, last);
  }

  static NodeKey key_of(const Interpolation& corners, Span<int> nodes) {
    NodeKey key{};
    for (int corner = 0; corner < count(corners.values); ++corner) {
      const long weight = std::lround(weight_unit * corners.values[corner]);
      if (weight > 0) key[corner] = node_unit * nodes[corner] + weight;
    }
    std::sort(key.begin(), key.end(), std::greater<>());
    return key;
  }

  void remember_old_nodes() {
    static const auto selves =
        for_all_shapes([](Shape shape) { return Pattern(shape, shape, {whole(shape)}); });
    for (int cell = 0; cell < mesh_.cells.size(); ++cell) {
      const Shape shape = mesh_.cells.shapes[cell];
      const Span<int> nodes = mesh_.cells.nodes(cell);
      for (int i = info(shape).corners; i < nodes.size(); ++i)
        known_.emplace(key_of(selves[static_cast<int>(shape)].sites[i].corners, nodes), nodes[i]);
    }
  }

  int node_at(const Pattern::Site& site, Span<int> nodes) {
    const NodeKey key = key_of(site.corners, nodes);
    if (key[1] == 0) return static_cast<int>(key[0] / node_unit);
    const auto [entry, is_new] = known_.try_emplace(key, count(mesh_.points));
    if (is_new) {
      mesh_.points.push_back(site.geometry.position(mesh_.points, nodes));
      mesh_.node_numbers.push_back(++last_number_);
    }
    return entry->second;
  }

  /// A new node joins a set that has all the corners of the edge, face or cell that it lies in.
  void extend_node_sets(int old_nodes) {
    std::vector<std::pair<NodeKey, int>> added;  // sorted by the highest corner
    std::copy_if(known_.begin(), known_.end(), std::back_inserter(added),
                 [&](const auto& entry) { return entry.second >= old_nodes; });
    std::sort(added.begin(), added.end());
    for (Group& group : mesh_.groups) {
      if (group.dimension > 0) continue;
      std::set<long> nodes;
      for (const int facet : group.members) nodes.insert(mesh_.facets.nodes(facet)[0]);
      const auto in_set = [&](long corner) {
        return corner == 0 || nodes.count(corner / node_unit) > 0;
      };
      for (const long node : nodes) {
        auto entry =
            std::lower_bound(added.begin(), added.end(), std::pair(NodeKey{node_unit * node}, 0));
        for (; entry != added.end() && entry->first[0] / node_unit == node; ++entry) {
          if (!std::all_of(entry->first.begin(), entry->first.end(), in_set)) continue;
          group.members.push_back(mesh_.facets.size());
          mesh_.facets.add(Shape::point, {&entry->second, 1});
        }
      }
    }
  }

  /// Returns where each old element's children start.
  std::vector<int> replace(Elements& elements) {
    Elements children;
    std::vector<int> first{0};
    std::vector<int> site_nodes;
    std::vector<int> nodes;
    for (int parent = 0; parent < elements.size(); ++parent) {
      const Pattern& pattern = pattern_of_(elements.shapes[parent], elements.nodes(parent));
      site_nodes.clear();
      for (const Pattern::Site& site : pattern.sites)
        site_nodes.push_back(node_at(site, elements.nodes(parent)));
      for (const std::vector<int>& sites : pattern.children) {
        nodes.clear();
        for (const int site : sites) nodes.push_back(site_nodes[site]);
        children.add(pattern.shape, nodes);
      }
      first.push_back(children.size());
    }
    elements = std::move(children);
    return first;
  }

  Mesh& mesh_;
  PatternOf pattern_of_;
  long last_number_;
  std::unordered_map<NodeKey, int, boost::hash<NodeKey>> known_;
};

/// The second-order shape with nodes on its edges only, if there is one.
Shape serendipity_shape(Shape shape) {
  if (shape == Shape::quad4) return Shape::quad8;
  if (shape == Shape::hex8) return Shape::hex20;
  return shape == Shape::wedge6 ? Shape::wedge15 : complete_shape(shape);
}

void change_shapes(Mesh& mesh, const std::function<Shape(Shape)>& new_shape) {
  const auto patterns =
      for_all_shapes([&](Shape shape) { return Pattern(shape, new_shape(shape), {whole(shape)}); });
  Replacement(mesh, [&](Shape shape, Span<int>) -> const Pattern& {
    return patterns[static_cast<int>(shape)];
  }).apply(has_node_sets(mesh.file));
}

}  // namespace

void pass_to_children(Mesh& mesh, const std::vector<int>& first_cells,
                      const std::vector<int>& first_facets) {
  std::vector<long> numbers;
  for (int cell = 0; cell < count(mesh.cell_numbers); ++cell)
    numbers.resize(first_cells[cell + 1], mesh.cell_numbers[cell]);
  mesh.cell_numbers = std::move(numbers);
  for (Group& group : mesh.groups) {
    const std::vector<int>& first = group.dimension == mesh.dimension ? first_cells : first_facets;
    std::vector<int> members;
    for (const int parent : group.members) {
      for (int child = first[parent]; child < first[parent + 1]; ++child) members.push_back(child);
    }
    group.members = std::move(members);
  }
}

void refine(Mesh& mesh) {
  static const auto patterns = for_all_shapes([](Shape shape) {
    std::vector<Pattern> choices;
    const int diagonals = info(shape).linear == Shape::tet4 ? 3 : 1;
    choices.reserve(diagonals);
    for (int diagonal = 0; diagonal < diagonals; ++diagonal)
      choices.emplace_back(shape, shape, halves(shape, diagonal));
    return choices;
  });
  Replacement(mesh, [&](Shape shape, Span<int> nodes) -> const Pattern& {
    const std::vector<Pattern>& choices = patterns[static_cast<int>(shape)];
    return choices[choices.size() == 1 ? 0 : shortest_diagonal(mesh.points, nodes)];
  }).apply(has_node_sets(mesh.file));
}

void raise_order(Mesh& mesh) {
  const std::vector<Shape>& shapes = mesh.cells.shapes;
  const bool has_wedges = std::find(shapes.begin(), shapes.end(), Shape::wedge6) != shapes.end();
  change_shapes(mesh, [&](Shape shape) {
    if (info(shape).order == 2) return shape;
    return has_wedges ? serendipity_shape(shape) : complete_shape(shape);
  });
}

void add_mid_side_nodes(Mesh& mesh, const std::vector<bool>& chosen) {
  static const auto patterns = for_all_shapes([](Shape shape) {
    return std::array{Pattern(shape, shape, {whole(shape)}),
                      Pattern(shape, serendipity_shape(shape), {whole(shape)})};
  });
  Replacement(mesh, [&](Shape shape, Span<int> nodes) -> const Pattern& {
    return patterns[static_cast<int>(shape)][chosen[nodes[0]] ? 1 : 0];
  }).apply(false);
}

void slice(Mesh& mesh, const std::function<Cuts(Shape, Span<int>)>& cuts_of) {
  std::map<std::pair<Shape, Cuts>, Pattern> patterns;
  Replacement(mesh, [&](Shape shape, Span<int> nodes) -> const Pattern& {
    const std::pair key(shape, cuts_of(shape, nodes));
    const auto known = patterns.find(key);
    if (known != patterns.end()) return known->second;
    return patterns.try_emplace(key, shape, shape, slices(shape, key.second)).first->second;
  }).apply(has_node_sets(mesh.file));
}

void lower_order(Mesh& mesh) {
  change_shapes(mesh, [](Shape shape) { return info(shape).linear; });
}

}  // namespace stickslip

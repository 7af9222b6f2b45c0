#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cut_loads.h"
#include "selector.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

/// Each once.
std::vector<CellSide> inner_sides(const Adjacency& adjacency, const CellSet& within) {
  std::vector<CellSide> sides;
  for (int cell = 0; cell < count(within); ++cell) {
    for (int side = 0; within[cell] && side < adjacency.sides(cell); ++side) {
      const std::optional<CellSide> other = adjacency.across({cell, side});
      if (other && (other->cell > cell || !within[other->cell])) sides.push_back({cell, side});
    }
  }
  return sides;
}

[[noreturn]] void refuse_empty(const Mesh& mesh, const GroupInput& input, const CellSet& within,
                               bool inner) {
  BoundingBox box;
  for (int cell = 0; cell < count(within); ++cell) {
    if (!within[cell]) continue;
    for (const int node : mesh.cells.nodes(cell)) box.add(mesh.points[node]);
  }
  const char* nothing = input.kind == GroupInput::Kind::points ? "no node has \"where\" true"
                        : input.kind == GroupInput::Kind::body
                            ? "no cell has \"where\" true at all its nodes"
                        : inner ? "no face between two cells has \"where\" true at all its nodes"
                                : "no boundary face has \"where\" true at all its nodes";
  throw InputError(
      input.origin,
      fmt::format("the group is empty: {}. {} reaches from {} to {}. Allow for "
                  "rounding, as in \"abs(y - 1) < 1e-6\".",
                  nothing, input.of.groups.empty() ? "The mesh" : quoted_list(input.of.groups),
                  point_text(box.low, mesh.dimension), point_text(box.high, mesh.dimension)));
}

/// Collects the members of `[[group]]`s. An expression is evaluated at most once a node.
class Collector {
 public:
  Collector(Mesh& mesh, const Selector& selector)
      : mesh_(mesh), selector_(selector), verdicts_(mesh.points.size()) {}

  Group collect(const GroupInput& input, bool inner, Fringe& fringe) {
    input_ = &input;
    fringe_ = &fringe;
    if (within_.empty() || input.of.groups != of_) {
      of_ = input.of.groups;
      within_ = selector_.bodies(input.of, "\"of\"");
      skin_ = selector_.skin(within_, false);
    }
    Group group{input.name, 0, mesh_.dimension - 1, {}};
    if (input.kind == GroupInput::Kind::points) {
      group.dimension = 0;
      group.members = points();
    } else if (input.kind == GroupInput::Kind::body) {
      group.dimension = mesh_.dimension;
      group.members = cells();
    } else if (inner) {
      // Without `where`, it is the border between `of` and the other cells.
      const Adjacency& adjacency = selector_.adjacency();
      std::vector<CellSide> sides = inner_sides(adjacency, within_);
      const auto is_inside = [&](CellSide side) {
        return !input.where && within_[adjacency.across(side).value_or(side).cell];
      };
      sides.erase(std::remove_if(sides.begin(), sides.end(), is_inside), sides.end());
      group.members = faces(sides);
    } else {
      group.members = faces(skin_);
      // Where `of` is joined to other cells: that is how a bolt's section can be selected.
      if (group.members.empty()) group.members = faces(selector_.skin(within_, true));
    }
    if (group.members.empty()) refuse_empty(mesh_, input, within_, inner);
    return group;
  }

 private:
  struct Verdict {
    const GroupInput* of = nullptr;
    bool holds = false;
  };

  std::vector<int> cells() {
    std::vector<int> members;
    for (int cell = 0; cell < count(within_); ++cell) {
      if (within_[cell] && takes(mesh_.cells.nodes(cell), {cell, -1})) members.push_back(cell);
    }
    return members;
  }

  std::vector<int> faces(const std::vector<CellSide>& sides) {
    std::vector<int> members;
    fringe_->clear();
    for (const CellSide side : sides) {
      const SideNodes face(mesh_.cells, side);
      if (takes(face.nodes(), side)) members.push_back(add_facet(face.shape, face.nodes()));
    }
    return members;
  }

  std::vector<int> points() {
    std::vector<int> members;
    std::vector<bool> seen(mesh_.points.size());
    for (int cell = 0; cell < count(within_); ++cell) {
      if (!within_[cell]) continue;
      for (const int node : mesh_.cells.nodes(cell)) {
        if (!seen[node] && holds(node)) members.push_back(add_facet(Shape::point, {&node, 1}));
        seen[node] = true;
      }
    }
    return members;
  }

  bool takes(Span<int> nodes, CellSide element) {
    const auto is_in = [&](int node) { return holds(node); };
    const auto held = std::count_if(nodes.begin(), nodes.end(), is_in);
    if (held > 0 && held < nodes.size()) fringe_->push_back(element);
    return held == nodes.size();
  }

  bool holds(int node) {
    Verdict& verdict = verdicts_[node];
    if (verdict.of != input_)
      verdict = {input_, !input_->where || (*input_->where)(mesh_.points[node]) != 0};
    return verdict.holds;
  }

  int add_facet(Shape shape, Span<int> nodes) {
    mesh_.facets.add(shape, nodes);
    return mesh_.facets.size() - 1;
  }

  Mesh& mesh_;
  const Selector& selector_;
  std::vector<Verdict> verdicts_;
  const GroupInput* input_ = nullptr;
  Fringe* fringe_ = nullptr;
  /// The last `of`, which many groups in a row may have, with its cells and their boundary.
  std::vector<std::string> of_;
  CellSet within_;
  std::vector<CellSide> skin_;
};

}  // namespace

void add_case_groups(const Case& input, Mesh& mesh, const Adjacency& adjacency) {
  std::set<std::string> cuts;
  for (const ContactInput& contact : input.contacts)
    cuts.insert(contact.along.groups.begin(), contact.along.groups.end());
  std::set<std::string> labels;
  for (const Group& group : mesh.groups) labels.insert(label_of(group));
  const Selector selector(mesh, adjacency);
  Collector collector(mesh, selector);
  std::vector<Fringe> fringes;
  for (const GroupInput& group : input.groups) {
    if (!labels.insert(group.name).second)
      throw InputError(
          group.origin,
          fmt::format("the mesh already has a group \"{}\". Choose another name.", group.name));
    mesh.groups.push_back(
        collector.collect(group, cuts.count(group.name) > 0, fringes.emplace_back()));
  }
  if (input.revision != Revision::first) refuse_cut_loads(input, selector, fringes);
}

}  // namespace stickslip

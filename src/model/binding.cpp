#include "binding.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "stickslip/mesh/geometry.h"
#include "stickslip/mesh/raise_simplices.h"

namespace stickslip {
namespace {

void check_dimension(const Case& input, const Mesh& mesh) {
  if (mesh.dimension == input.dimension()) return;
  throw InputError(
      input.mesh.origin,
      mesh.dimension == 3
          ? "the mesh is 3D, but the model's kind is 2D. Set kind = \"3d\" in [model], or give a "
            "2D mesh."
          : "the mesh is 2D, but the model's kind is \"3d\". Set kind to \"plane_strain\", "
            "\"plane_stress\" or \"axisymmetric\" in [model], or give a mesh with volumes.");
}

/// Nodes that miss the axis by rounding are put on it.
void check_radii(const Case& input, Mesh& mesh) {
  const double rounding = 1e-10 * bounding_box(mesh.points).diagonal();
  for (int node = 0; node < count(mesh.points); ++node) {
    Vec3& point = mesh.points[node];
    if (point[0] < -rounding) {
      throw InputError(input.mesh.origin,
                       fmt::format("node {} is at {}, but x is the radius of an axisymmetric model "
                                   "and cannot be negative. Mesh only the half with x >= 0.",
                                   mesh.node_numbers[node], point_text(point, 2)));
    }
    if (point[0] < rounding) point[0] = 0;
  }
}

BoundingBox widened(const BoundingBox& box) {
  const Vec3 margin = (box.high - box.low) / 4;
  return {box.low - margin, box.high + margin};
}

bool holds(const BoundingBox& box, const Vec3& point, int dimension) {
  for (int d = 0; d < dimension; ++d) {
    if (point[d] < box.low[d] || point[d] > box.high[d]) return false;
  }
  return true;
}

[[noreturn]] void refuse_outside(const ProbeInput& probe, const Mesh& mesh, const CellSet& cells) {
  BoundingBox searched;
  for (int cell = 0; cell < count(cells); ++cell) {
    if (!cells[cell]) continue;
    for (const int node : mesh.cells.nodes(cell)) searched.add(mesh.points[node]);
  }
  throw InputError(
      probe.origin,
      fmt::format("the point {} is outside {}, which reaches from {} to {}. Move it into a cell.",
                  point_text(probe.at, mesh.dimension),
                  probe.in.groups.empty() ? "the mesh" : quoted_list(probe.in.groups),
                  point_text(searched.low, mesh.dimension),
                  point_text(searched.high, mesh.dimension)));
}

void bind_probes(const Case& input, const Selector& selector, Binding& binding) {
  if (input.probes.empty()) return;
  const Mesh& mesh = selector.mesh();
  std::vector<std::pair<double, int>> by_x;
  for (const ProbeInput& probe : input.probes) by_x.emplace_back(probe.at[0], count(by_x));
  std::sort(by_x.begin(), by_x.end());
  binding.probe_cells.resize(input.probes.size());
  for (int cell = 0; cell < mesh.cells.size(); ++cell) {
    const BoundingBox box = widened(bounding_box(mesh.points, mesh.cells.nodes(cell)));
    for (auto probe = std::lower_bound(by_x.begin(), by_x.end(), std::pair{box.low[0], 0});
         probe != by_x.end() && probe->first <= box.high[0]; ++probe) {
      if (holds(box, input.probes[probe->second].at, mesh.dimension))
        binding.probe_cells[probe->second].push_back(cell);
    }
  }
  CellSet within;
  for (int p = 0; p < count(input.probes); ++p) {
    const ProbeInput& probe = input.probes[p];
    if (p == 0 || probe.in.groups != input.probes[p - 1].in.groups)
      within = selector.bodies(probe.in, "\"in\"");
    std::vector<int>& cells = binding.probe_cells[p];
    cells.erase(std::remove_if(cells.begin(), cells.end(), [&](int cell) { return !within[cell]; }),
                cells.end());
    if (cells.empty()) refuse_outside(probe, mesh, within);
  }
}

/// In the order of Selector::names. Of groups that share a name, those of the highest dimension
/// count.
std::vector<GroupSize> group_sizes(const Mesh& mesh) {
  std::vector<GroupSize> sizes;
  std::map<std::string, int> places;
  std::vector<double> volumes(mesh.cells.size(), NAN);
  for (const Group& group : mesh.groups) {
    const auto [place, fresh] = places.emplace(label_of(group), count(sizes));
    if (fresh) sizes.emplace_back();
    GroupSize& size = sizes[place->second];
    if (size.members > 0 && (group.members.empty() || group.dimension < size.dimension)) continue;
    if (group.dimension != size.dimension) size = {group.dimension, 0, 0};
    size.members += count(group.members);
    for (const int member : group.members) {
      if (group.dimension == mesh.dimension) {
        if (std::isnan(volumes[member]))
          volumes[member] =
              element_measure(mesh.points, mesh.cells.shapes[member], mesh.cells.nodes(member));
        size.measure += volumes[member];
      } else if (group.dimension > 0) {
        size.measure +=
            element_measure(mesh.points, mesh.facets.shapes[member], mesh.facets.nodes(member));
      }
    }
  }
  return sizes;
}

/// Every list of nodes in what the ranks have in common.
std::vector<std::vector<int>*> node_lists(Model& model) {
  std::vector<std::vector<int>*> lists;
  const auto add = [&](auto& regions) {
    for (Region& region : regions)
      lists.insert(lists.end(), {&region.nodes, &region.faces.connectivity,
                                 &region.lines.connectivity, &region.rim});
  };
  add(model.supports);
  add(model.loads);
  add(model.rigids);
  add(model.bolts);
  add(model.pores);
  for (std::array<Region, 2>& sides : model.contacts) add(sides);
  for (std::array<Region, 2>& sides : model.periodics) add(sides);
  for (std::array<Region, 2>& ends : model.penetrations) add(ends);
  for (std::vector<Region>& terms : model.equations) add(terms);
  for (Body& body : model.bodies) lists.push_back(&body.anchors);
  lists.push_back(&model.seams.nodes);
  return lists;
}

/// Makes the nodes that regions and anchors use the shared ones, and renumbers them so.
void share_nodes(const Mesh& mesh, Binding& binding) {
  Model& model = binding.common;
  const std::vector<std::vector<int>*> lists = node_lists(model);
  std::vector<int>& index = binding.shared_index;
  index.assign(mesh.points.size(), -1);
  for (const std::vector<int>* list : lists) {
    for (const int node : *list) index[node] = 0;
  }
  for (int node = 0; node < count(index); ++node) {
    if (index[node] < 0) continue;
    index[node] = model.shared_nodes++;
    model.nodes.push_back({mesh.points[node], mesh.node_numbers[node], binding.node_bodies[node], 0,
                           binding.node_pieces[node]});
  }
  for (std::vector<int>* list : lists) {
    for (int& node : *list) node = index[node];
  }
}

}  // namespace

Binding bind_case(const Case& input, Mesh& mesh, Adjacency& adjacency, bool raises) {
  check_dimension(input, mesh);
  if (input.kind == ModelKind::axisymmetric) check_radii(input, mesh);
  add_case_groups(input, mesh, adjacency);
  if (raises && raise_simplices(mesh)) adjacency = Adjacency(mesh.cells, count(mesh.points));
  Binding binding;
  bind_cuts(input, mesh, adjacency, binding);
  add_rigid_surfaces(input, mesh, adjacency);

  const Selector selector(mesh, adjacency);
  binding.common.dimension = mesh.dimension;
  binding.common.total_nodes = count(mesh.points);
  binding.common.total_cells = mesh.cells.size();
  binding.common.group_names = selector.names();
  binding.common.group_sizes = group_sizes(mesh);
  bind_bodies(selector, binding);
  bind_materials(input, selector, binding);
  bind_initials(input, selector, binding);
  bind_temperatures(input, selector, binding);
  bind_regions(input, selector, binding);
  bind_zones(input, mesh, binding);
  bind_pieces(selector, binding);
  bind_rims(selector, binding);
  bind_probes(input, selector, binding);
  for (const PathInput& path : input.paths)
    binding.path_cells.push_back(selector.bodies(path.in, "\"in\""));
  for (const FatigueInput& fatigue : input.fatigues)
    binding.fatigue_cells.push_back(selector.bodies(fatigue.on, "fatigue"));
  share_nodes(mesh, binding);
  return binding;
}

}  // namespace stickslip

#include <fmt/format.h>

#include <algorithm>

#include "binding.h"
#include "stickslip/materials/material.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

std::string where_is(const MaterialInput& material) {
  return material.origin.line > 0 ? fmt::format("the material on line {}", material.origin.line)
                                  : fmt::format("material \"{}\"", material.name);
}

/// The one without `on`, or -1.
int default_material(const Case& input) {
  int found = -1;
  for (int m = 0; m < count(input.materials); ++m) {
    if (!input.materials[m].on.groups.empty()) continue;
    if (found >= 0) {
      throw InputError(
          input.materials[m].origin,
          fmt::format("it applies everywhere, and so does {}. Give one of them \"on\".",
                      where_is(input.materials[found])));
    }
    found = m;
  }
  return found;
}

[[noreturn]] void refuse_bare_cell(const Case& input, const Mesh& mesh, const Binding& binding,
                                   int cell) {
  const Group* smallest = nullptr;
  for (const Group& group : mesh.groups) {
    if (group.dimension != mesh.dimension ||
        std::find(group.members.begin(), group.members.end(), cell) == group.members.end())
      continue;
    if (smallest == nullptr || group.members.size() < smallest->members.size()) smallest = &group;
  }
  const std::string& body =
      binding.common.bodies[binding.node_bodies[mesh.cells.nodes(cell)[0]]].name;
  const std::string holder = smallest == nullptr || label_of(*smallest) == body
                                 ? fmt::format("body \"{}\"", body)
                                 : fmt::format("group \"{}\"", label_of(*smallest));
  throw InputError({input.file.string(), 0, ""},
                   fmt::format("{} has no material in {}. Add a [[material]] on it, or one without "
                               "\"on\" for all that is left.",
                               holder, cell_text(mesh, cell)));
}

/// From here on, first-order cells without enhanced strains are too stiff by tens of percent.
constexpr double locking_poisson = 0.49;

void warn_of_locking(const Case& input, const Mesh& mesh, Binding& binding) {
  const std::vector<Shape>& shapes = mesh.cells.shapes;
  const auto left = std::find(shapes.begin(), shapes.end(), Shape::tet4);
  if (!mesh.raised.empty() && left != shapes.end()) {
    binding.common.warnings.push_back(input.mesh.origin.say(fmt::format(
        "the body of {} has pyramids, and cells too distorted to be split into tetrahedra. So it "
        "stays of first order, and will be too stiff in bending. Mesh it without pyramids.",
        cell_text(mesh, left - shapes.begin()))));
  }
  if (input.kind == ModelKind::plane_stress) return;
  std::vector<bool> warned(input.materials.size());
  for (int cell = 0; !mesh.is_backing(cell); ++cell) {
    const Shape shape = shapes[cell];
    const int m = binding.cell_materials[cell];
    const bool locks = info(shape).order == 1 && shape != Shape::quad4 && shape != Shape::hex8;
    const bool flows = input.materials[m].law->is_plastic();
    if (!locks || warned[m] || (input.materials[m].poisson < locking_poisson && !flows)) continue;
    warned[m] = true;
    binding.common.warnings.push_back(input.materials[m].origin.say(fmt::format(
        "{} cells lock {}, and the model will be too stiff. {} {}.", info(shape).name,
        flows ? "in plastic flow" : fmt::format("at poisson = {:g}", input.materials[m].poisson),
        shape == Shape::pyramid5 ? "Use tetrahedra or" : "Set order = 2 in [mesh], or use",
        mesh.dimension == 2 ? "quadrilaterals" : "hexahedra")));
  }
}

}  // namespace

void bind_materials(const Case& input, const Selector& selector, Binding& binding) {
  const Mesh& mesh = selector.mesh();
  const int fallback = default_material(input);
  std::vector<int>& materials = binding.cell_materials;
  materials.assign(mesh.cells.size(), fallback);
  for (int m = 0; m < count(input.materials); ++m) {
    for (const Group* group :
         selector.groups(input.materials[m].on, Wanted::bodies, "a material")) {
      for (const int cell : group->members) {
        if (materials[cell] != fallback && materials[cell] != m) {
          throw InputError(input.materials[m].origin,
                           fmt::format("{}, in group \"{}\", already has {}. Give each cell one "
                                       "material; one without \"on\" fills what the others leave.",
                                       cell_text(mesh, cell), label_of(*group),
                                       where_is(input.materials[materials[cell]])));
        }
        materials[cell] = m;
      }
    }
  }
  std::fill(materials.end() - mesh.backing_cells, materials.end(), count(input.materials));
  const auto bare = std::find(materials.begin(), materials.end(), -1);
  if (bare != materials.end()) refuse_bare_cell(input, mesh, binding, bare - materials.begin());
  warn_of_locking(input, mesh, binding);
}

}  // namespace stickslip

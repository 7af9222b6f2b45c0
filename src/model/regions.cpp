#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "binding.h"
#include "stickslip/mesh/assembly/backing.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

using Groups = std::vector<const Group*>;
using Sides = std::vector<CellSide>;

/// An equation fills the stiffness matrix between all its nodes.
constexpr int most_equation_nodes = 4000;

template <class T>
void sort_unique(std::vector<T>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Each control with each mode that it has in the tables or in some step.
std::set<std::pair<int, Control::Mode>> modes_of_controls(const Case& input) {
  std::set<std::pair<int, Control::Mode>> modes;
  for (int control = 0; control < count(input.controls); ++control)
    modes.emplace(control, input.controls[control].mode);
  for (const StepInput& step : input.steps) {
    for (const auto& [control, change] : step.changes) modes.emplace(control, change.mode);
  }
  return modes;
}

class RegionBinder {
 public:
  RegionBinder(const Case& input, const Selector& selector, Binding& binding)
      : input_(input),
        selector_(selector),
        mesh_(selector.mesh()),
        binding_(binding),
        model_(binding.common),
        modes_(modes_of_controls(input)) {}

  void add(const SupportInput& support) {
    const bool normal = ever_has(support.controls[3], Control::Mode::motion) ||
                        ever_has(support.controls[3], Control::Mode::hold);
    const Groups groups = selector_.groups(
        support.on, normal ? Wanted::surfaces_or_bodies : Wanted::anything, "\"normal\"");
    const Sides sides = sides_of(groups, support.on.origin, false);
    if (normal) require_some(sides, support.on);
    model_.supports.push_back(whole_region(groups, sides));
    add_nodes_between(groups, model_.supports.back());
  }

  void add(const LoadInput& load) {
    Region& region = model_.loads.emplace_back();
    CellSet& cells = binding_.load_cells.emplace_back();
    if (load.kind == LoadInput::Kind::gravity || load.kind == LoadInput::Kind::spin) {
      cells = selector_.bodies(load.on, load.kind == LoadInput::Kind::spin ? "spin" : "gravity");
      require_density(load, cells);
    } else if (load.kind == LoadInput::Kind::nodal_force) {
      region = meshed_nodes(selector_.groups(load.on, Wanted::anything, "a force"), load.on.origin);
    } else if (load.kind == LoadInput::Kind::force) {
      const Groups groups = selector_.groups(load.on, Wanted::anything, "a force");
      require_one_dimension(groups, load.on, "a force", "load");
      if (groups.empty() || groups.front()->dimension == mesh_.dimension) {
        cells = groups.empty() ? selector_.bodies({}, "") : selector_.cells(groups);
      } else {
        region = whole_region(groups, sides_of(groups, load.on.origin, false));
      }
    } else {
      region = loaded_surface(load);
    }
  }

  void add(const RigidInput& rigid) {
    const Groups groups = selector_.groups(rigid.on, Wanted::anything, "a rigid");
    const Sides sides = sides_of(groups, rigid.on.origin, true);
    std::vector<int>& nodes = model_.rigids.emplace_back(whole_region(groups, sides)).nodes;
    for (const CellSide side : sides) {
      if (mesh_.is_backing(side.cell))
        nodes.insert(nodes.end(), mesh_.cells.nodes(side.cell).begin(),
                     mesh_.cells.nodes(side.cell).end());
    }
    sort_unique(nodes);
    if (!rigid.flexible) add_nodes_between(groups, model_.rigids.back());
    node_rigids_.resize(mesh_.points.size(), nullptr);
    for (const int node : model_.rigids.back().nodes) {
      if (node_rigids_[node] != nullptr) {
        throw InputError(
            rigid.origin,
            fmt::format("it shares node {} at {} with rigid \"{}\". A node can follow only one: "
                        "part the two groups, or make them one rigid.",
                        mesh_.node_numbers[node], point_text(mesh_.points[node], mesh_.dimension),
                        node_rigids_[node]->name));
      }
      node_rigids_[node] = &rigid;
    }
  }

  void add(const ContactInput& contact) {
    const std::array<Sides, 2> sides = contact.is_cut()     ? add_cut()
                                       : contact.is_general ? add_general(contact)
                                                            : add_pair(contact);
    check_flow(contact, sides);
    model_.pore_sides.push_back(pore_side(contact, sides));
    model_.penetrations.emplace_back();
    if (contact.penetration) add(*contact.penetration);
  }

  void add(const PenetrationInput& fluid) {
    const auto meets = [](const Region& a, const Region& b) {
      return std::any_of(a.nodes.begin(), a.nodes.end(), [&](int node) {
        return std::binary_search(b.nodes.begin(), b.nodes.end(), node);
      });
    };
    const std::array<Region, 2>& sides = model_.contacts.back();
    std::array<Region, 2>& ends = model_.penetrations.back();
    for (int end = 0; end < 2; ++end) {
      const Selection& on = end == 0 ? fluid.from : fluid.to;
      if (on.groups.empty()) continue;
      const Groups groups = selector_.groups(on, Wanted::anything, "a fluid");
      if (top_dimension(groups) == mesh_.dimension)
        throw InputError(on.origin, fmt::format("{} is a body. Name a surface, a line or a point.",
                                                quoted_list(on.groups)));
      ends[end] = whole_region(groups, sides_of(groups, on.origin, false));
      if (!meets(ends[end], sides[0]) && !meets(ends[end], sides[1]))
        throw InputError(on.origin, fmt::format("{} shares no node with a side of the contact. "
                                                "Name a part of a side, or a face that meets one.",
                                                quoted_list(on.groups)));
    }
    if (meets(ends[0], ends[1]))
      throw InputError(fluid.to.origin,
                       "\"from\" and \"to\" share nodes, so nothing seals between them. Name "
                       "groups that lie apart.");
  }

  void add(const PoreInput& pore) {
    Groups groups = selector_.groups(pore.on, Wanted::anything, "a pore");
    if (ever_has(pore.control, Control::Mode::value))
      require_one_dimension(groups, pore.on, "an inflow", "pore");
    binding_.pore_cells.push_back(selector_.cells(groups));
    const auto is_body = [&](const Group* group) { return group->dimension == mesh_.dimension; };
    groups.erase(std::remove_if(groups.begin(), groups.end(), is_body), groups.end());
    model_.pores.push_back(whole_region(groups, sides_of(groups, pore.on.origin, false)));
  }

  void add(const BoltInput& bolt) {
    BoltSection section = bolt_section(bolt, selector_);
    model_.bolts.push_back(face_region(section.sides, mesh_.dimension - 1));
    binding_.bolt_cells.push_back(std::move(section.cells_ahead));
  }

  void add(const EquationInput& equation) {
    std::vector<Region>& regions = model_.equations.emplace_back();
    std::vector<int> sizes(equation.terms.back().relation + 1);
    for (const EquationInput::Term& term : equation.terms) {
      const Groups groups = selector_.groups(term.on, Wanted::anything, "an equation");
      require_one_dimension(groups, term.on, "a mean", "equation");
      regions.push_back(groups.empty()
                            ? numbered_node(term)
                            : whole_region(groups, sides_of(groups, term.on.origin, true)));
      sizes[term.relation] += count(regions.back().nodes);
    }
    const int nodes = *std::max_element(sizes.begin(), sizes.end());
    if (nodes <= most_equation_nodes) return;
    throw InputError(equation.origin,
                     fmt::format("its terms have {} nodes, and the limit is {}. Use smaller "
                                 "groups, or a flexible [[rigid]] to hold a mean motion.",
                                 nodes, most_equation_nodes));
  }

  /// Before the contacts, whose sides leave out these faces.
  void add(const PeriodicInput& periodic) {
    std::array<Region, 2>& regions = model_.periodics.emplace_back();
    for (int s = 0; s < 2; ++s) {
      const Selection& on = periodic.sides[s];
      const Sides sides =
          sides_of(selector_.groups(on, Wanted::surfaces, "a periodic face"), on.origin, false);
      require_boundary(sides, on, "A model repeats only at its boundary.");
      for (const CellSide side : sides) {
        if (input_.material(binding_.cell_materials[side.cell]).permeability > 0)
          throw InputError(
              periodic.origin,
              fmt::format("{} lies on a permeable material, and flow across periodic faces is not "
                          "available. Mesh the whole, or use mirror supports.",
                          quoted_list(on.groups)));
        if (!periodic_sides_.insert(side).second)
          throw InputError(
              periodic.origin,
              fmt::format("the face at {} is on two periodic sides. Give each its own faces.",
                          selector_.place(side)));
      }
      regions[s] = face_region(sides, mesh_.dimension - 1);
    }
  }

 private:
  bool ever_has(int control, Control::Mode mode) const { return modes_.count({control, mode}) > 0; }

  void drop_periodic(Sides& sides) const {
    sides.erase(std::remove_if(sides.begin(), sides.end(),
                               [&](CellSide side) { return periodic_sides_.count(side) > 0; }),
                sides.end());
  }

  std::array<Sides, 2> add_cut() {
    const std::array<Sides, 2>& sides = binding_.cuts[model_.contacts.size()];
    model_.contacts.push_back(
        {face_region(sides[0], mesh_.dimension - 1), face_region(sides[1], mesh_.dimension - 1)});
    return sides;
  }

  /// Against a shape, it leaves out the faces that another contact pairs with that.
  std::array<Sides, 2> add_general(const ContactInput& contact) {
    Sides skin = selector_.skin(selector_.bodies({}, ""), false);
    for (int cell = mesh_.cells.size() - mesh_.backing_cells;
         contact.is_self && cell < mesh_.cells.size(); ++cell)
      skin.push_back(front_of(mesh_, cell));
    drop_periodic(skin);
    if (input_.kind == ModelKind::axisymmetric) drop_axis(skin, {});
    const int shape = contact.sides[1].rigid;
    for (const ContactInput& other : input_.contacts) {
      for (int s = 0; s < 2 && shape >= 0 && !other.is_general; ++s) {
        if (other.sides[s].rigid != shape) continue;
        const Selection& on = other.sides[1 - s].on;
        const Sides taken = sides_of(selector_.groups(on, Wanted::surfaces_or_bodies, "a contact"),
                                     on.origin, false);
        const auto is_taken = [&](CellSide side) {
          return std::binary_search(taken.begin(), taken.end(), side);
        };
        skin.erase(std::remove_if(skin.begin(), skin.end(), is_taken), skin.end());
      }
    }
    const Region region = face_region(skin, mesh_.dimension);
    model_.contacts.push_back({region, shape < 0 ? region : Region()});
    return {skin, {}};
  }

  std::array<Sides, 2> add_pair(const ContactInput& contact) {
    std::array<Region, 2>& regions = model_.contacts.emplace_back();
    std::array<Groups, 2> groups;
    std::array<Sides, 2> sides;
    for (int s = 0; s < 2; ++s) {
      const Selection& on = contact.sides[s].on;
      if (on.groups.empty()) continue;
      groups[s] = selector_.groups(on, Wanted::surfaces_or_bodies, "a contact");
      sides[s] = sides_of(groups[s], on.origin, false);
      require_boundary(
          sides[s], on,
          "The cells on its two sides share their nodes, so they can neither part nor slide. Mesh "
          "the bodies apart: in Gmsh, without BooleanFragments or Coherence between them.");
      drop_periodic(sides[s]);
      if (sides[s].empty())
        throw InputError(
            on.origin,
            fmt::format("{} has only periodic faces, which cannot touch. Name other faces.",
                        quoted_list(on.groups)));
      if (input_.kind == ModelKind::axisymmetric) drop_axis(sides[s], on);
      regions[s] = face_region(sides[s], top_dimension(groups[s]));
    }
    if (contact.is_self) return sides;
    for (const CellSide side : sides[0]) {
      if (!std::binary_search(sides[1].begin(), sides[1].end(), side)) continue;
      throw InputError(contact.origin,
                       fmt::format("its two sides have the face at {} in common. Give two separate "
                                   "surfaces or bodies, or for self-contact the same name twice.",
                                   selector_.place(side)));
    }
    warn_if_joined(contact, selector_.cells(groups[0]), selector_.cells(groups[1]));
    return sides;
  }

  /// The axis bounds the section, but is no surface of the body.
  void drop_axis(Sides& sides, const Selection& on) const {
    const auto is_on_axis = [&](CellSide side) {
      const SideNodes face(mesh_.cells, side);
      return std::all_of(face.nodes().begin(), face.nodes().end(),
                         [&](int node) { return mesh_.points[node][0] == 0; });
    };
    sides.erase(std::remove_if(sides.begin(), sides.end(), is_on_axis), sides.end());
    if (!sides.empty()) return;
    throw InputError(on.origin, fmt::format("{} lies on the axis, so it has no area that could "
                                            "touch. Name a surface off the axis.",
                                            quoted_list(on.groups)));
  }

  bool is_porous(int cell) const { return input_.material(binding_.cell_materials[cell]).porous; }

  void check_flow(const ContactInput& contact, const std::array<Sides, 2>& sides) const {
    const char* key = contact.sealed                                     ? "sealed"
                      : contact.transmissivity > 0                       ? "transmissivity"
                      : contact.pore_side != ContactInput::PoreSide::max ? "pore_side"
                                                                         : nullptr;
    const auto has_pores = [&](const Sides& faces) {
      return std::any_of(faces.begin(), faces.end(),
                         [&](CellSide side) { return is_porous(side.cell); });
    };
    if (key == nullptr || has_pores(sides[0]) || has_pores(sides[1])) return;
    throw InputError(
        contact.origin,
        fmt::format("\"{}\" applies between porous bodies, but neither side is porous. Remove it.",
                    key));
  }

  int pore_side(const ContactInput& contact, const std::array<Sides, 2>& sides) const {
    if (contact.pore_side != ContactInput::PoreSide::body) return -1;
    const CellSet cells = selector_.bodies(contact.pore_body, "\"pore_side\"");
    const auto touches = [&](const Sides& faces) {
      return std::any_of(faces.begin(), faces.end(),
                         [&](CellSide side) { return cells[side.cell]; });
    };
    if (touches(sides[0]) != touches(sides[1])) return touches(sides[0]) ? 0 : 1;
    throw InputError(contact.pore_body.origin,
                     fmt::format("\"pore_side\" names {}, which lies on {} of the contact. Name a "
                                 "body on one side, \"max\", \"min\" or \"mean\".",
                                 quoted_list(contact.pore_body.groups),
                                 touches(sides[0]) ? "both sides" : "neither side"));
  }

  static int top_dimension(const Groups& groups) {
    int dimension = -1;
    for (const Group* group : groups) dimension = std::max(dimension, group->dimension);
    return dimension;
  }

  /// The faces of the surfaces, and the skin of the bodies.
  Sides sides_of(const Groups& groups, const Origin& origin, bool closed_skin) const {
    Sides sides;
    if (top_dimension(groups) == mesh_.dimension)
      sides = selector_.skin(selector_.cells(groups), closed_skin);
    const Sides skin = sides;
    for (const Group* group : groups) {
      if (group->dimension != mesh_.dimension - 1) continue;
      for (const CellSide side : selector_.sides(*group, origin)) {
        if (!std::binary_search(skin.begin(), skin.end(),
                                selector_.adjacency().across(side).value_or(side)))
          sides.push_back(side);
      }
    }
    sort_unique(sides);
    return sides;
  }

  Region face_region(const Sides& sides, int dimension) const {
    Region region;
    region.dimension = dimension;
    for (const CellSide side : sides) {
      const SideNodes face(mesh_.cells, side);
      region.faces.add(face.shape, face.nodes());
      region.face_materials.push_back(binding_.cell_materials[side.cell]);
      region.face_initials.push_back(binding_.cell_settings[side.cell].initials);
    }
    region.nodes = region.faces.connectivity;
    sort_unique(region.nodes);
    return region;
  }

  /// With the lines, the points and the inner nodes of bodies.
  Region whole_region(const Groups& groups, const Sides& sides) const {
    Region region = face_region(sides, top_dimension(groups));
    std::vector<int> lines;
    for (const Group* group : groups) {
      if (group->dimension == mesh_.dimension - 1) continue;
      const Elements& elements = group->dimension == mesh_.dimension ? mesh_.cells : mesh_.facets;
      for (const int member : group->members) {
        region.nodes.insert(region.nodes.end(), elements.nodes(member).begin(),
                            elements.nodes(member).end());
        if (group->dimension == 1) lines.push_back(member);
      }
    }
    sort_unique(region.nodes);
    sort_unique(lines);
    for (const int line : lines)
      region.lines.add(mesh_.facets.shapes[line], mesh_.facets.nodes(line));
    return region;
  }

  /// Without those that raise_simplices added.
  Region meshed_nodes(const Groups& groups, const Origin& origin) {
    Region region;
    region.dimension = 0;
    for (const int node : whole_region(groups, sides_of(groups, origin, false)).nodes) {
      if (!mesh_.is_added(node)) region.nodes.push_back(node);
    }
    return region;
  }

  Span<int> cells_at(int node) {
    if (!cells_at_) cells_at_.emplace(mesh_.cells, count(mesh_.points));
    return (*cells_at_)[node];
  }

  Region numbered_node(const EquationInput::Term& term) {
    for (int node = count(by_number_); node < count(mesh_.points); ++node)
      by_number_.emplace(mesh_.node_numbers[node], node);
    const std::size_t found = by_number_.count(term.node);
    if (found != 1)
      throw InputError(
          term.on.origin,
          fmt::format(found == 0 ? "no cell of the mesh has a node {}. Correct its number."
                                 : "node {} lies on a cut, and so is two nodes. Choose another.",
                      term.node));
    Region region;
    region.dimension = 0;
    region.nodes = {by_number_.find(term.node)->second};
    return region;
  }

  /// Points that are held take along the nodes that raise_simplices put between them, as they held
  /// those edges before.
  void add_nodes_between(const Groups& groups, Region& region) {
    std::vector<int> points;
    for (const Group* group : groups) {
      if (group->dimension > 0) continue;
      for (const int member : group->members) points.push_back(mesh_.facets.nodes(member)[0]);
    }
    if (points.empty() || mesh_.raised.empty()) return;
    sort_unique(points);
    for (const int point : points) {
      for (const int cell : cells_at(point)) {
        const Span<int> nodes = mesh_.cells.nodes(cell);
        const ShapeInfo& about = info(mesh_.cells.shapes[cell]);
        for (int i = about.corners; mesh_.raised[cell] && i < about.nodes; ++i) {
          if (nodes[about.parents[i][0]] == point &&
              std::binary_search(points.begin(), points.end(), nodes[about.parents[i][1]]))
            region.nodes.push_back(nodes[i]);
        }
      }
    }
    sort_unique(region.nodes);
  }

  Region loaded_surface(const LoadInput& load) const {
    const bool pressure = load.kind == LoadInput::Kind::pressure;
    const Groups groups = selector_.groups(load.on, Wanted::surfaces_or_bodies,
                                           pressure ? "a pressure" : "a traction");
    if (groups.empty())
      return face_region(selector_.skin(selector_.bodies({}, ""), false), mesh_.dimension);
    const Sides sides = sides_of(groups, load.on.origin, false);
    require_some(sides, load.on);
    if (pressure)
      require_boundary(sides, load.on,
                       "A pressure has no side to push from there. Use a traction, or a surface on "
                       "the boundary.");
    return face_region(sides, top_dimension(groups));
  }

  static void require_one_dimension(const Groups& groups, const Selection& on, const char* total,
                                    const char* table) {
    for (const Group* group : groups) {
      if (group->dimension == groups.front()->dimension) continue;
      throw InputError(on.origin,
                       fmt::format("{} cannot be spread evenly over \"{}\" and \"{}\", which "
                                   "differ in dimension. Give each its own [[{}]].",
                                   total, label_of(*groups.front()), label_of(*group), table));
    }
  }

  static void require_some(const Sides& sides, const Selection& on) {
    if (!sides.empty()) return;
    throw InputError(on.origin,
                     fmt::format("{} has no face on the boundary: it shares all its surface nodes "
                                 "with the cells around it. Mesh it apart from them.",
                                 quoted_list(on.groups)));
  }

  void require_boundary(const Sides& sides, const Selection& on, const std::string& remedy) const {
    require_some(sides, on);
    for (const CellSide side : sides) {
      if (!selector_.adjacency().across(side)) continue;
      throw InputError(on.origin,
                       fmt::format("{} has an inner face at {}. {}", quoted_list(on.groups),
                                   selector_.place(side), remedy));
    }
  }

  void require_density(const LoadInput& load, const CellSet& cells) const {
    for (int cell = 0; cell < count(cells); ++cell) {
      const MaterialInput& material = input_.material(binding_.cell_materials[cell]);
      if (!cells[cell] || material.density) continue;
      throw InputError(material.origin,
                       fmt::format("it has no density, which load \"{}\" needs in {}. Give "
                                   "\"density\", which may be 0, or limit the load with \"on\".",
                                   load.name, cell_text(mesh_, cell)));
    }
  }

  void warn_if_joined(const ContactInput& contact, const CellSet& a, const CellSet& b) {
    for (const CellSide side : selector_.skin(a, true)) {
      const std::optional<CellSide> other = selector_.adjacency().across(side);
      if (!other || !b[other->cell]) continue;
      model_.warnings.push_back(
          contact.origin.say(fmt::format("its two bodies share nodes, as at {}, and can neither "
                                         "part nor slide there. If they should, mesh them apart.",
                                         selector_.place(side))));
      return;
    }
  }

  const Case& input_;
  const Selector& selector_;
  const Mesh& mesh_;
  Binding& binding_;
  Model& model_;
  std::set<std::pair<int, Control::Mode>> modes_;
  std::vector<const RigidInput*> node_rigids_;
  std::set<CellSide> periodic_sides_;
  std::optional<CellsAtNodes> cells_at_;
  std::unordered_multimap<long, int> by_number_;
};

}  // namespace

void bind_regions(const Case& input, const Selector& selector, Binding& binding) {
  RegionBinder binder(input, selector, binding);
  for (const SupportInput& support : input.supports) binder.add(support);
  for (const LoadInput& load : input.loads) binder.add(load);
  for (const RigidInput& rigid : input.rigids) binder.add(rigid);
  for (const EquationInput& equation : input.equations) binder.add(equation);
  for (const PeriodicInput& periodic : input.periodics) binder.add(periodic);
  for (const ContactInput& contact : input.contacts) binder.add(contact);
  for (const BoltInput& bolt : input.bolts) binder.add(bolt);
  for (const PoreInput& pore : input.pores) binder.add(pore);
}

}  // namespace stickslip

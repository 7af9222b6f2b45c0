#include "stickslip/fluid/contact_flow.h"

#include <fmt/format.h>

#include <optional>

#include "stickslip/contact/initial_state.h"
#include "stickslip/contact/owners.h"

namespace stickslip {
namespace {

/// A side may have faces of several bodies, and so of both orders.
bool is_first_order(const Region& side) {
  return std::all_of(side.faces.shapes.begin(), side.faces.shapes.end(),
                     [](Shape shape) { return info(shape).order == 1; });
}

bool has_channel(const Case& input, int contact) {
  const auto feeds = [&](const PoreInput& pore) { return pore.contact == contact; };
  return input.contacts[contact].conducts() ||
         std::any_of(input.pores.begin(), input.pores.end(), feeds);
}

class Connector {
 public:
  Connector(const Solid& solid, const ConstraintSet& constraints, const PoreSpace& space)
      : solid_(solid), model_(solid.model()), constraints_(constraints), space_(space) {}

  void add(int contact, const Interface& interface, bool is_wet) {
    const Case& input = solid_.input();
    const ContactInput& about = input.contacts[contact];
    flow.channels.emplace_back();
    if (!is_wet) return;
    if (has_channel(input, contact)) open_channel(contact, interface);

    const std::vector<int>& across = model_.contacts[contact][1 - interface.side].nodes;
    const auto is_permeable = [&](int node) { return space_.is_permeable(node); };
    if (about.sealed || std::none_of(across.begin(), across.end(), is_permeable)) return;
    if (about.is_cut()) {
      link_twins(model_.contacts[contact]);
    } else if (is_first_order(model_.contacts[contact][0]) &&
               is_first_order(model_.contacts[contact][1])) {
      link_points(interface);
    } else {
      link_points(pair_corners(solid_, constraints_, contact, interface.side));
    }
  }

  ContactFlow flow;

 private:
  std::optional<PressureUnknown> in_body(int node) const {
    if (!space_.is_permeable(node)) return std::nullopt;
    return PressureUnknown{space_.unknown(node, permeable_compartment),
                           space_.permeable_flow_component(node)};
  }

  /// On the side of the present contact that carries the points.
  std::optional<PressureUnknown> on_nonmortar_side(int node) const {
    const std::map<int, PressureUnknown>& pressure_unknowns =
        flow.channels.back().pressure_unknowns;
    const auto found = pressure_unknowns.find(node);
    return found == pressure_unknowns.end() ? in_body(node) : found->second;
  }

  /// Cuts that cross have their nodes there in the same place, and so share an interface pressure
  /// node.
  PressureUnknown pressure_node_at(int contact, const Vec3& position, double pressure) {
    const auto [found, fresh] =
        pressure_nodes_.emplace(position.entries, count(flow.pressure_nodes));
    if (fresh) flow.pressure_nodes.push_back({contact, position, pressure});
    return {space_.unknowns() + found->second, model_.flow_components + found->second};
  }

  void open_channel(int contact, const Interface& interface) {
    const ContactInput& about = solid_.input().contacts[contact];
    const std::vector<PointStart> starts = point_starts(solid_, contact, interface);
    const Vector pressures =
        interface.owned.all_values([&](int p) { return starts[p].pore_pressure; });
    Channel& channel = flow.channels.back();
    for (int f = 0; f < interface.faces.size(); ++f) {
      const ShapeInfo& shape = info(interface.faces.shapes[f]);
      std::vector<int> corners;
      for (int i = 0; i < shape.corners; ++i) {
        const int vertex = interface.faces.nodes(f)[i];
        const int node = corners.emplace_back(interface.vertex_nodes[vertex]);
        const std::optional<PressureUnknown> body = about.sealed ? std::nullopt : in_body(node);
        const PressureUnknown pressure_unknown =
            body ? *body
                 : pressure_node_at(contact, model_.nodes[node].position,
                                    pressures[interface.vertex_points[vertex]]);
        channel.pressure_unknowns.emplace(node, pressure_unknown);
        if (about.conducts())
          flow.joined_flow_components.emplace_back(
              channel.pressure_unknowns.at(corners[0]).flow_component,
              pressure_unknown.flow_component);
      }
      channel.faces.add(shape.linear, corners);
      if (about.aperture) channel.apertures.push_back(mean_aperture(*about.aperture, corners));
    }
  }

  double mean_aperture(const Field& field, const std::vector<int>& corners) const {
    double sum = 0;
    for (const int node : corners) {
      const double aperture = field(model_.nodes[node].position);
      if (!(aperture > 0))
        throw InputError(field.origin(),
                         fmt::format("it is {:g} at node {}, but must be greater than 0.", aperture,
                                     model_.nodes[node].number));
      sum += aperture;
    }
    return sum / count(corners);
  }

  /// The copies of a node at a crossing need one link less than a ring of them has.
  bool closes_ring(int a, int b) {
    const auto root = [&](int unknown) {
      while (linked_to_.count(unknown) > 0) unknown = linked_to_[unknown];
      return unknown;
    };
    a = root(a);
    b = root(b);
    if (a != b) linked_to_[a] = b;
    return a == b;
  }

  void link_twins(const std::array<Region, 2>& sides) {
    for (int f = 0; f < sides[0].faces.size(); ++f) {
      const Span<int> twins = sides[1].faces.nodes(f);
      for (int i = 0; i < info(sides[0].faces.shapes[f]).corners; ++i) {
        const int node = sides[0].faces.nodes(f)[i];
        const int twin = *std::find_if(twins.begin(), twins.end(), [&](int other) {
          return model_.nodes[other].position.entries == model_.nodes[node].position.entries;
        });
        const std::optional<PressureUnknown> nonmortar = on_nonmortar_side(node);
        const std::optional<PressureUnknown> mortar = in_body(twin);
        if (!nonmortar || !mortar) continue;
        flow.channels.back().wetted_nodes.insert(twin);
        if (closes_ring(nonmortar->unknown, mortar->unknown)) continue;
        flow.joined_flow_components.emplace_back(nonmortar->flow_component, mortar->flow_component);
        flow.links.push_back({{{nonmortar->unknown, 1}}, {{mortar->unknown, 1}}});
      }
    }
  }

  void link_points(const Interface& interface) {
    for (const ContactPoint& point : with_all_points(solid_.comm(), interface).points) {
      const std::optional<PressureUnknown> here = on_nonmortar_side(point.node);
      const std::optional<PressureUnknown> there = in_body(point.facing());
      if (!here || !there) continue;
      // Where the permeable cells end, the nodes beyond them take the nearest one's pressure.
      Link link;
      for (const auto& [node, weight] : point.nonmortar)
        link.nonmortar.push_back({on_nonmortar_side(node).value_or(*here).unknown, weight});
      for (const auto& [node, weight] : point.mortar) {
        link.mortar.push_back({in_body(node).value_or(*there).unknown, weight});
        if (space_.is_permeable(node)) flow.channels.back().wetted_nodes.insert(node);
      }
      flow.joined_flow_components.emplace_back(here->flow_component, there->flow_component);
      flow.links.push_back(std::move(link));
    }
  }

  const Solid& solid_;
  const Model& model_;
  const ConstraintSet& constraints_;
  const PoreSpace& space_;
  std::map<std::array<double, 3>, int> pressure_nodes_;
  std::map<int, int> linked_to_;
};

}  // namespace

std::vector<bool> wet_contacts(const Solid& solid) {
  const Case& input = solid.input();
  const Model& model = solid.model();
  std::vector<int> grades(model.nodes.size());  // 1 if porous, 2 if permeable
  for (int cell = 0; cell < model.cells.size(); ++cell) {
    const int compartment = model.cell_settings[cell].compartment;
    if (compartment < 0) continue;
    for (const int node : model.cells.nodes(cell))
      grades[node] = std::max(grades[node], compartment == permeable_compartment ? 2 : 1);
  }
  const auto grade_of = [&](const Region& side) {
    int most = 0;
    for (const int node : side.nodes) most = std::max(most, grades[node]);
    return solid.comm().max(most);
  };
  std::vector<bool> wet;
  for (int contact = 0; contact < count(input.contacts); ++contact) {
    const ContactInput& about = input.contacts[contact];
    const auto first = grade_of(model.contacts[contact][0]);
    const auto second = grade_of(model.contacts[contact][1]);
    const bool is_crossed = first == 2 && second == 2 && !about.sealed;
    const bool is_given = input.controls[about.pore_pressure].mode != Control::Mode::free;
    wet.push_back(has_channel(input, contact) || is_crossed || (!is_given && first + second > 0));
    if (!wet.back() || !about.is_self) continue;
    throw InputError(about.origin,
                     "pore fluid needs faces that lie opposite each other in the mesh, which a "
                     "self-contact does not have. Give it sealed = true and a \"pore_pressure\", "
                     "and no flow along it.");
  }
  return wet;
}

ContactFlow connect_contacts(const Solid& solid, const ConstraintSet& constraints,
                             const std::vector<Interface>& interfaces, const PoreSpace& space) {
  Connector connector(solid, constraints, space);
  const std::vector<bool> wet = wet_contacts(solid);
  for (int contact = 0; contact < count(interfaces); ++contact)
    connector.add(contact, interfaces[contact], wet[contact]);
  return std::move(connector.flow);
}

}  // namespace stickslip

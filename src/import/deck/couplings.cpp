#include "couplings.h"

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/mesh/deck/inp_types.h"
#include "stickslip/mesh/formats/text.h"

namespace stickslip {
namespace {

using Placed = Importer::Placed;

class CouplingReader {
 public:
  explicit CouplingReader(Importer& importer) : importer_(importer), mesh_(importer.mesh) {}

  Couplings read() && {
    for (const Placed& placed : importer_.take_all("RIGIDBODY")) read_rigid_body(placed);
    for (const Placed& placed : importer_.take_all("COUPLING")) read_coupling(placed);
    for (const Placed& placed : importer_.take_all("KINEMATICCOUPLING"))
      read_kinematic_coupling(placed);
    for (const MultiPointConstraint& constraint : read_multi_point_constraints(importer_)) {
      if (constraint.type == "BEAM") add_beam(constraint);
      if (constraint.type == "MEANROT") add_mean_rotation(constraint);
    }
    return std::move(all_);
  }

 private:
  DeckRigid& add_body(const Card& card, int reference, const std::string& wish) {
    DeckRigid& body = all_.bodies.emplace_back();
    body.card = &card;
    body.wish = name_for(card, wish);
    body.reference = reference;
    if (reference >= 0) body.at = importer_.groups.position(reference);
    return body;
  }

  /// It is called after the set of its reference node, if that has a name.
  DeckRigid& add_body(const Placed& placed, const std::string& wish) {
    const Card& card = *placed.card;
    const DeckSets::Set* set = mesh_.nodes().find_set(placed.instance, card.option("REFNODE"));
    const bool has_reference = card.has("REFNODE") || card.keyword != "RIGIDBODY";
    return add_body(
        card, has_reference ? importer_.node_in(placed, "REFNODE") : -1,
        set != nullptr && set->name.find("RefPt_") == std::string::npos && set->name[0] != '_'
            ? set->name
            : wish);
  }

  void add_nodes(DeckRigid& body, const std::vector<int>& nodes) {
    for (const int node : nodes)
      (importer_.groups.is_in_cell(node) ? body.nodes : body.carried).insert(node);
  }

  void read_rigid_body(const Placed& placed) {
    const auto& [instance, card] = placed;
    std::string wish;
    for (const char* option : {"NSET", "TIENSET", "PINNSET", "ELSET", "ANALYTICALSURFACE"}) {
      if (card->has(option)) wish = card->option(option);
    }
    DeckRigid& body = add_body(placed, wish);
    if (card->has("ROTNODE")) body.rotation_node = importer_.node_in(placed, "ROTNODE");
    for (const char* option : {"NSET", "TIENSET", "PINNSET"}) {
      if (card->has(option))
        add_nodes(body, mesh_.nodes().find(instance, card->option(option), card->line));
    }
    if (card->has("ELSET")) {
      const std::vector<int> members =
          mesh_.elements().find(instance, card->option("ELSET"), card->line);
      for (const int member : members) add_nodes(body, mesh_.nodes_of(member));
      for (const int element : mesh_.meshed(members)) {
        if (!mesh_.is_cell(element)) body.facets.push_back(element);
      }
    }
    if (card->has("ANALYTICALSURFACE")) {
      const std::optional<Placed> shape =
          analytical_surface(importer_, instance, card->option("ANALYTICALSURFACE"));
      if (!shape)
        importer_.deck.fail(card->line,
                            fmt::format("the deck has no analytical surface \"{}\". Define it.",
                                        card->option("ANALYTICALSURFACE")));
      body.shapes.push_back(*shape);
    }
    if (card->choice("POSITION") == "CENTEROFMASS" && !body.nodes.empty())
      importer_.leave_out(*card, "POSITION=CENTER OF MASS of cells",
                          "put the reference node there");
    // The line gives rigid edges their depth.
    if (DataLines data(importer_.deck, *card);
        data.next() && importer_.dimension() == 3 && data.real(0) != 0)
      importer_.leave_out(*card, "a thickness");
  }

  /// From a first and a last degree of freedom. All if there are none.
  std::set<int> dofs_in(const DataLines& data, int field) const {
    const long first = data[field].empty() ? 1 : data.integer(field);
    const long last = data[field].empty()       ? 6
                      : data[field + 1].empty() ? first
                                                : data.integer(field + 1);
    if (first < 1 || last < first || last > 6)
      data.fail("the degrees of freedom must be from 1 to 6. Correct them.");
    std::set<int> dofs;
    for (long dof = first; dof <= last; ++dof) dofs.insert(static_cast<int>(dof) - 1);
    return dofs;
  }

  /// Returns null if the nodes follow in only some directions.
  DeckRigid* couple(const Placed& placed, const std::string& wish, const std::vector<int>& nodes,
                    std::set<int> dofs) {
    dofs.erase(dofs.lower_bound(importer_.dimension()), dofs.end());
    if (count(dofs) < importer_.dimension()) {
      all_.partial.push_back({placed.card, importer_.node_in(placed, "REFNODE"), nodes, dofs,
                              orientation_of(importer_, placed).value_or(LocalAxes())});
      return nullptr;
    }
    DeckRigid& body = add_body(placed, wish);
    add_nodes(body, nodes);
    return &body;
  }

  void read_coupling(const Placed& placed) {
    const Card& card = *placed.card;
    const Card* kind = &card == &importer_.deck.cards().back() ? &card : &card + 1;
    const bool distributes = importer_.take(*kind, "DISTRIBUTING");
    if (!distributes && !importer_.take(*kind, "KINEMATIC"))
      importer_.deck.fail(card.line, "*KINEMATIC or *DISTRIBUTING must follow *COUPLING. Add one.");
    std::set<int> dofs;
    for (DataLines data(importer_.deck, *kind); data.next();) dofs.merge(dofs_in(data, 0));
    if (dofs.empty()) dofs = {0, 1, 2, 3, 4, 5};
    const ImportGroups::Surface& surface = importer_.surface_called(
        placed.instance, importer_.deck.required(card, "SURFACE"), card.line);
    if (!surface.loose_facets.empty()) importer_.leave_out(card, "on what is no face of a cell");
    // A distributing coupling always passes forces on, and moments if it lists rotations.
    const int rotations = static_cast<int>(
        std::distance(dofs.lower_bound(importer_.dimension() == 3 ? 3 : 5), dofs.end()));
    if (distributes && rotations > 0 && rotations < 3 && importer_.dimension() == 3)
      importer_.leave_out(*kind, "only some of the rotations");
    DeckRigid* body =
        couple(placed, card.has("CONSTRAINTNAME") ? card.option("CONSTRAINTNAME") : surface.name,
               importer_.groups.nodes_of(surface), distributes ? std::set{0, 1, 2} : dofs);
    if (body == nullptr) return;
    if (!surface.sides.empty() && surface.stray_nodes.empty() && surface.nodes.empty())
      body->surface = &surface;
    body->is_flexible = distributes;
    body->turns = !distributes || rotations > 0;
  }

  void read_kinematic_coupling(const Placed& placed) {
    std::map<int, std::set<int>> dofs;
    for (DataLines data(importer_.deck, *placed.card); data.next();) {
      for (const int node : mesh_.nodes().find(placed.instance, data.name(0), data.line()))
        dofs[node].merge(dofs_in(data, 1));
    }
    std::map<std::set<int>, std::vector<int>> nodes;
    for (const auto& [node, own] : dofs) nodes[own].push_back(node);
    for (const auto& [own, members] : nodes) couple(placed, "", members, own);
  }

  void add_beam(const MultiPointConstraint& constraint) {
    if (constraint.nodes.size() != 2)
      importer_.deck.fail(constraint.card->line, "a BEAM joins two nodes. Correct it.");
    if (constraint.nodes[1].size() != 1)
      return importer_.leave_out(*constraint.card, "BEAM to a set of several nodes");
    add_nodes(add_body(*constraint.card, constraint.nodes[1][0], ""), constraint.nodes[0]);
  }

  /// The last node has the axis as its coordinates.
  void add_mean_rotation(const MultiPointConstraint& constraint) {
    std::vector<int> nodes;
    for (const std::vector<int>& field : constraint.nodes)
      nodes.insert(nodes.end(), field.begin(), field.end());
    if (nodes.size() < 2)
      importer_.deck.fail(constraint.card->line,
                          "MEANROT needs nodes and then one for its axis. Add them.");
    const Vec3 axis = normalized(importer_.groups.position(nodes.back()));
    const auto along = std::find_if(axis.entries.begin(), axis.entries.end(),
                                    [](double part) { return part > 1 - 1e-9; });
    if (along == axis.entries.end())
      return importer_.leave_out(*constraint.card, "MEANROT about another axis than +x, +y or +z");
    DeckRigid& body = add_body(*constraint.card, nodes.back(), "mean_rotation");
    nodes.pop_back();
    add_nodes(body, nodes);
    body.is_flexible = true;
    body.turn_axis = static_cast<int>(along - axis.entries.begin());
  }

  Importer& importer_;
  DeckMesh& mesh_;
  Couplings all_;
};

}  // namespace

Couplings read_couplings(Importer& importer) {
  return CouplingReader(importer).read();
}

std::vector<int> ordered_nodes(Importer& importer, int instance, const DataLines& data, int field) {
  DeckSets& all = importer.mesh.nodes();
  std::vector<int> nodes = all.find(instance, data.name(field), data.line());
  const DeckSets::Set* set = all.find_set(instance, data.name(field));
  if (set == nullptr || set->is_unsorted || importer.dialect != Dialect::abaqus) return nodes;
  const Numbering& numbers = importer.mesh.raw().node_numbers();
  std::sort(nodes.begin(), nodes.end(), [&](int a, int b) { return numbers[a] < numbers[b]; });
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

/// A line that starts with a number goes on with the constraint before it.
std::vector<MultiPointConstraint> read_multi_point_constraints(Importer& importer) {
  std::vector<MultiPointConstraint> all;
  for (const auto& [instance, card] : importer.take_all("MPC")) {
    for (DataLines data(importer.deck, *card); data.next();) {
      const bool goes_on = !all.empty() && all.back().card == card && number_in<long>(data[0]);
      if (!goes_on) all.push_back({card, as_keyword(data[0]), {}});
      for (int field = goes_on ? 0 : 1; field < data.size(); ++field) {
        if (!data[field].empty() && data[field] != "0")
          all.back().nodes.push_back(ordered_nodes(importer, instance, data, field));
      }
    }
  }
  return all;
}

std::optional<Placed> analytical_surface(Importer& importer, int instance,
                                         const std::string& word) {
  const auto [owner, name] = importer.mesh.nodes().qualified(instance, word);
  for (const Card* card : importer.mesh.instances()[owner].cards) {
    if (card->keyword == "SURFACE" && is_analytical(*card) && card->choice("NAME") == name)
      return Placed{owner, card};
  }
  return std::nullopt;
}

}  // namespace stickslip

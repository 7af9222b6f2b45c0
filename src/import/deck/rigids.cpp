#include "rigids.h"

#include <algorithm>

#include "profiles.h"
#include "stickslip/core/disjoint_sets.h"

namespace stickslip {

Rigids::Rigids(Importer& importer, Conditions& conditions)
    : importer_(importer), conditions_(conditions) {
  Couplings couplings = read_couplings(importer);
  partial_ = std::move(couplings.partial);
  join_bodies(std::move(couplings.bodies));
  for (DeckRigid& body : bodies_) choose_reference(body);
  add_masses_and_springs(importer, conditions, bodies_);
  for (int index = 0; index < count(bodies_); ++index) {
    const DeckRigid& body = bodies_[index];
    moved_.insert(body.carried.begin(), body.carried.end());
    moved_.insert({body.reference, body.rotation_node});
    for (const int facet : body.facets) facet_bodies_[facet] = index;
  }
  check_facets();
}

/// Bodies are one if they share a reference node, or one carries that of the other.
void Rigids::join_bodies(std::vector<DeckRigid> bodies) {
  DisjointSets sets(count(bodies));
  std::map<int, int> by_reference;
  for (int index = 0; index < count(bodies); ++index) {
    if (bodies[index].reference >= 0)
      sets.join(index, by_reference.try_emplace(bodies[index].reference, index).first->second);
  }
  for (int index = 0; index < count(bodies); ++index) {
    for (const std::set<int>* nodes : {&bodies[index].carried, &bodies[index].nodes}) {
      for (const int node : *nodes) {
        if (by_reference.count(node) > 0) sets.join(index, by_reference[node]);
      }
    }
  }
  std::map<int, int> places;
  for (int index = 0; index < count(bodies); ++index) {
    DeckRigid& part = bodies[index];
    if (part.reference >= 0)
      (importer_.groups.is_in_cell(part.reference) ? part.nodes : part.carried)
          .insert(part.reference);
    if (part.is_flexible && part.carried != std::set{part.reference})
      importer_.leave_out(*part.card,
                          "a mean motion of nodes in no cell, or a reference node in one");
    const auto [place, is_new] = places.try_emplace(sets.find(index), count(bodies_));
    if (is_new) {
      bodies_.push_back(std::move(part));
      continue;
    }
    DeckRigid& whole = bodies_[place->second];
    if (whole.is_flexible || part.is_flexible)
      importer_.leave_out(*part.card, "a distributing coupling that shares its reference node");
    if (part.rotation_node >= 0 && part.rotation_node != whole.rotation_node)
      importer_.leave_out(*part.card, "a second ROT NODE of one body");
    whole.surface = nullptr;
    whole.nodes.merge(part.nodes);
    whole.carried.merge(part.carried);
    whole.facets.insert(whole.facets.end(), part.facets.begin(), part.facets.end());
    whole.shapes.insert(whole.shapes.end(), part.shapes.begin(), part.shapes.end());
  }
}

/// A case prescribes motions at the reference point, so that goes to the node which has them.
void Rigids::choose_reference(DeckRigid& body) {
  const NodalControls& nodal = conditions_.nodal;
  std::vector<int> held;
  std::copy_if(body.carried.begin(), body.carried.end(), std::back_inserter(held),
               [&](int node) { return node != body.rotation_node && nodal.has_motions(node); });
  if (held.size() != 1 || nodal.has_motions(body.reference)) return;
  body.reference = held.front();
  body.at = importer_.groups.position(body.reference);
}

void Rigids::check_facets() {
  DeckMesh& mesh = importer_.mesh;
  for (int member = 0; member < mesh.members(); ++member) {
    const Card& card = mesh.card_of(member);
    if (card.choice("TYPE")[0] != 'R') continue;
    for (const int facet : mesh.meshed({member})) {
      if (facet_bodies_.count(facet) == 0)
        importer_.leave_out(card, "rigid elements in no *RIGID BODY");
    }
  }
}

std::string Rigids::side_of(const Importer::Placed& shape) {
  std::string& name = shape_names_[{shape.instance, shape.card}];
  const auto is_it = [&](const Importer::Placed& other) {
    return other.instance == shape.instance && other.card == shape.card;
  };
  for (int index = 0; index < count(bodies_) && name.empty() && is_understood(*shape.card);
       ++index) {
    const DeckRigid& body = bodies_[index];
    if (std::none_of(body.shapes.begin(), body.shapes.end(), is_it)) continue;
    const std::string& instance = importer_.mesh.instances()[shape.instance].name;
    Draft::Table& table = importer_.draft.add(
        "rigid", importer_.groups.new_name((instance.empty() ? "" : instance + '_') +
                                           shape.card->option("NAME")));
    const ImportedProfile profile = import_profile(importer_, shape, body.at);
    table.fixed = profile.keys;
    table.fixed.emplace_back("at", toml_vector(profile.at, importer_.dimension()));
    sides_[index].profiles.emplace_back(&table, profile.at);
    name = table.name;
  }
  return name;
}

std::string Rigids::side_of(const ImportGroups::Surface& facets) {
  std::string& name = facet_names_[&facets];
  std::set<int> owners;
  for (const int facet : facets.loose_facets)
    owners.insert(facet_bodies_.count(facet) > 0 ? facet_bodies_[facet] : -1);
  if (!name.empty() || !facets.sides.empty() || owners.size() != 1 || *owners.begin() < 0)
    return name;
  Sides& sides = sides_[*owners.begin()];
  name = sides.groups.emplace_back(
      importer_.groups.of_facets(facets.name, facets.loose_facets, "faces_of_" + facets.name));
  sides.facets.insert(facets.loose_facets.begin(), facets.loose_facets.end());
  return name;
}

void Rigids::expose_all() {
  for (int index = 0; index < count(bodies_); ++index) {
    const DeckRigid& body = bodies_[index];
    for (const Importer::Placed& shape : body.shapes) side_of(shape);
    Sides& sides = sides_[index];
    std::vector<int> rest;
    std::copy_if(body.facets.begin(), body.facets.end(), std::back_inserter(rest),
                 [&](int facet) { return sides.facets.insert(facet).second; });
    if (!rest.empty())
      sides.groups.push_back(importer_.groups.of_facets("", rest, "faces_of_" + body.wish));
  }
}

std::vector<std::string> Rigids::groups_of(int index) {
  const DeckRigid& body = bodies_[index];
  const ImportGroups::Surface* surface = body.surface;
  std::vector<std::string> groups = sides_[index].groups;
  if (surface != nullptr && importer_.groups.nodes_of(*surface).size() == body.nodes.size()) {
    groups.push_back(
        importer_.groups.of_faces(surface->name, surface->sides, "faces_of_" + body.wish));
  } else if (!body.nodes.empty()) {
    groups.push_back(
        importer_.groups.of_nodes("", {body.nodes.begin(), body.nodes.end()},
                                  "nodes_of_" + (body.wish.empty() ? "rigid" : body.wish)));
  }
  return groups;
}

/// Null for a body that acts on nothing.
Draft::Table* Rigids::add_table(int index) {
  const DeckRigid& body = bodies_[index];
  const std::vector<std::string> groups = groups_of(index);
  const auto& profiles = sides_[index].profiles;
  Draft::Table* table = profiles.empty() ? nullptr : profiles.front().first;
  if (!groups.empty()) {
    table = &importer_.draft.add("rigid", body.wish);
    table->fixed = {{"on", toml_groups(groups)}};
    if (body.is_flexible) table->fixed.emplace_back("flexible", "true");
    if (body.turn_axis < 0)
      table->fixed.emplace_back(
          "at", toml_vector(importer_.is_axisymmetric() ? Vec3{0, body.at[1], 0} : body.at,
                            importer_.dimension()));
  } else if (table != nullptr && importer_.dimension() == 3 &&
             norm(profiles.front().second - body.at) > 1e-6 * (1 + norm(body.at))) {
    for (int dof = 3; dof < 6; ++dof) {
      if (!conditions_.nodal.is_fixed({body.reference, dof}))
        importer_.leave_out(*body.card, "a reference node off the axis of a surface that turns");
    }
  }
  for (const auto& [profile, at] : profiles) {
    if (profile != table) profile->fixed.emplace_back("fixed_to", toml_string(table->name));
  }
  return table;
}

void Rigids::write(Formulas& formulas) {
  for (int index = 0; index < count(bodies_); ++index)
    add_rigid_controls(importer_, conditions_.nodal, bodies_[index], formulas, add_table(index));
}

}  // namespace stickslip

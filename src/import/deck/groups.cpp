#include "groups.h"
#include "stickslip/core/disjoint_sets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace stickslip {

ImportGroups::ImportGroups(DeckMesh& mesh) : mesh_(mesh), in_cell_(mesh.raw().points().size()) {
  for (int element = 0; element < mesh.raw().elements().size(); ++element) {
    if (!mesh.is_cell(element)) continue;
    for (const int node : mesh.raw().elements().nodes(element)) in_cell_[node] = true;
  }
  for (const Instance& instance : mesh.instances()) ++namesakes_[as_keyword(instance.name)].bodies;
  for (const auto& [key, set] : mesh.nodes().sets()) ++namesakes_[as_keyword(set.name)].others;
  for (const auto& [key, set] : mesh.elements().sets()) {
    const std::vector<int> elements = mesh.meshed(set.members);
    Namesakes& namesakes = namesakes_[as_keyword(set.name)];
    ++namesakes.bodies;
    if (!std::all_of(elements.begin(), elements.end(), [&](int e) { return mesh.is_cell(e); }))
      ++namesakes.others;
  }
  for (const auto& [key, surface] : mesh.surfaces()) {
    const bool has_faces =
        !surface.sides.empty() || !surface.facets.empty() || !surface.cells.empty();
    namesakes_[as_keyword(surface.name)].others += has_faces && !surface.nodes.empty() ? 2 : 1;
  }
  index_sets();
}

void ImportGroups::index_sets() {
  for (const auto& [key, set] : mesh_.nodes().sets()) {
    std::vector<int> nodes;
    for (const int node : std::set(set.members.begin(), set.members.end())) {
      if (in_cell_[node]) nodes.push_back(node);
    }
    if (serves(set.name, &Namesakes::others)) node_sets_.try_emplace(nodes, set.name);
  }
  for (const auto& [key, set] : mesh_.elements().sets()) {
    std::set<int> cells;
    for (const int element : mesh_.meshed(set.members)) {
      if (mesh_.is_cell(element)) cells.insert(element);
    }
    if (serves(set.name, &Namesakes::bodies))
      cell_sets_.try_emplace({cells.begin(), cells.end()}, set.name);
  }
}

const Adjacency& ImportGroups::adjacency() {
  if (!adjacency_) adjacency_.emplace(mesh_.raw().elements(), count(mesh_.raw().points()));
  return *adjacency_;
}

std::vector<CellSide> ImportGroups::outer_faces(const std::vector<int>& cells) {
  std::vector<CellSide> sides;
  for (const int cell : std::set(cells.begin(), cells.end())) {
    for (int side = 0; side < adjacency().sides(cell); ++side) {
      if (!adjacency().across({cell, side})) sides.push_back({cell, side});
    }
  }
  return sides;
}

std::vector<CellSide> ImportGroups::faces_at(const std::vector<int>& nodes) {
  const Elements& elements = mesh_.raw().elements();
  if (!cells_at_nodes_) cells_at_nodes_.emplace(elements, count(mesh_.raw().points()));
  const std::set<int> given(nodes.begin(), nodes.end());
  std::set<int> cells;
  for (const int node : given) {
    for (const int element : (*cells_at_nodes_)[node]) {
      if (mesh_.is_cell(element)) cells.insert(element);
    }
  }
  std::vector<CellSide> outer = outer_faces({cells.begin(), cells.end()});
  const auto misses = [&](CellSide side) {
    const SideNodes face(elements, side);
    return std::none_of(face.nodes().begin(), face.nodes().end(),
                        [&](int node) { return given.count(node) > 0; });
  };
  outer.erase(std::remove_if(outer.begin(), outer.end(), misses), outer.end());
  return outer;
}

std::vector<int> ImportGroups::nodes_of(const Surface& surface) const {
  std::set<int> nodes(surface.nodes.begin(), surface.nodes.end());
  for (const CellSide side : surface.sides) {
    const SideNodes face(mesh_.raw().elements(), side);
    nodes.insert(face.nodes().begin(), face.nodes().end());
  }
  return {nodes.begin(), nodes.end()};
}

std::vector<int> ImportGroups::nodes_of_cells(const std::vector<int>& cells) const {
  std::vector<int> nodes;
  for (const int cell : cells) {
    const Span<int> own = mesh_.raw().elements().nodes(cell);
    nodes.insert(nodes.end(), own.begin(), own.end());
  }
  std::sort(nodes.begin(), nodes.end());
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

std::vector<std::vector<int>> ImportGroups::connected_parts(const std::vector<int>& cells) const {
  const Elements& elements = mesh_.raw().elements();
  DisjointSets joined(count(mesh_.raw().points()));
  for (const int cell : cells) {
    for (const int node : elements.nodes(cell)) joined.join(elements.nodes(cell)[0], node);
  }
  std::map<int, int> places;
  std::vector<std::vector<int>> parts;
  for (const int cell : cells) {
    const auto [place, is_new] =
        places.try_emplace(joined.find(elements.nodes(cell)[0]), count(parts));
    if (is_new) parts.emplace_back();
    parts[place->second].push_back(cell);
  }
  return parts;
}

void ImportGroups::add_spanned_faces(const std::vector<int>& nodes, Surface& surface) {
  const Elements& elements = mesh_.raw().elements();
  const std::set<int> given(nodes.begin(), nodes.end());
  const std::vector<CellSide> outer = faces_at(nodes);
  std::set<int> on_boundary;
  std::set<int> covered;
  for (const CellSide side : outer) {
    const SideNodes face(elements, side);
    const Span<int> own = face.nodes();
    on_boundary.insert(own.begin(), own.end());
    if (!std::all_of(own.begin(), own.end(), [&](int node) { return given.count(node) > 0; }))
      continue;
    surface.sides.push_back(side);
    covered.insert(own.begin(), own.end());
  }
  surface.nodes.assign(given.begin(), given.end());
  std::copy_if(given.begin(), given.end(), std::back_inserter(surface.stray_nodes),
               [&](int node) { return on_boundary.count(node) > 0 && covered.count(node) == 0; });
}

const ImportGroups::Surface* ImportGroups::spanned_by(const DeckSets::Set* nodes) {
  if (nodes == nullptr) return nullptr;
  const auto [entry, is_new] = spanned_.try_emplace(nodes, Surface{nodes->name, {}});
  if (is_new) add_spanned_faces(nodes->members, entry->second);
  return &entry->second;
}

const ImportGroups::Surface* ImportGroups::surface(int instance, const std::string& word) {
  auto found = mesh_.surfaces().find({instance, as_keyword(word)});
  if (found == mesh_.surfaces().end())
    found = mesh_.surfaces().find(mesh_.nodes().qualified(instance, word));
  if (found == mesh_.surfaces().end()) return spanned_by(mesh_.nodes().find_set(instance, word));
  const DeckMesh::Surface& given = found->second;
  const auto [entry, is_new] = surfaces_.try_emplace(&given, Surface{given.name, given.sides});
  Surface& result = entry->second;
  if (!is_new) return &result;
  for (const CellSide side : outer_faces(given.cells)) result.sides.push_back(side);
  const Elements& elements = mesh_.raw().elements();
  for (const int facet : given.facets) {
    const auto side = adjacency().find(elements.shapes[facet], elements.nodes(facet));
    if (side && mesh_.is_cell(side->cell)) {
      result.sides.push_back(*side);
    } else {
      result.loose_facets.push_back(facet);
    }
  }
  if (result.sides.empty() && !given.nodes.empty()) add_spanned_faces(given.nodes, result);
  return &result;
}

/// A deck may be in any encoding, and a case is in UTF-8.
bool ImportGroups::serves(const std::string& name, int Namesakes::*kind) const {
  const auto found = namesakes_.find(as_keyword(name));
  return !name.empty() && found != namesakes_.end() && found->second.*kind == 1 &&
         std::all_of(name.begin(), name.end(), [](unsigned char c) { return c < 128; });
}

std::string ImportGroups::new_name(const std::string& wish) {
  constexpr int longest_wish = 80;
  std::string base = wish.substr(0, longest_wish);
  std::replace_if(
      base.begin(), base.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  std::string name = base;
  for (int n = 2; !namesakes_.try_emplace(as_keyword(name)).second; ++n)
    name = fmt::format("{}_{}", base, n);
  return name;
}

std::string ImportGroups::of_nodes(const std::string& name, const std::vector<int>& nodes,
                                   const std::string& wish) {
  if (serves(name, &Namesakes::others)) return name;
  std::string& group = node_sets_[nodes];
  if (!group.empty()) return group;
  group = new_name(wish);
  sets_ += fmt::format("*NSET, NSET={}\n", group);
  for (const int node : nodes) sets_ += mesh_.nodes().word_for(node) + '\n';
  return group;
}

std::string ImportGroups::of_faces(const std::string& name, const std::vector<CellSide>& sides,
                                   const std::string& wish) {
  if (serves(name, &Namesakes::others)) return name;
  std::string group = new_name(wish);
  sets_ += fmt::format("*SURFACE, NAME={}\n", group);
  for (const CellSide side : std::set(sides.begin(), sides.end()))
    sets_ += mesh_.words_for(side) + '\n';
  return group;
}

std::string ImportGroups::of_cells(const std::string& name, const std::vector<int>& cells,
                                   const std::string& wish) {
  if (serves(name, &Namesakes::bodies)) return name;
  std::string& group = cell_sets_[cells];
  if (!group.empty()) return group;
  group = new_name(wish);
  sets_ += fmt::format("*ELSET, ELSET={}\n", group);
  for (const int cell : cells) sets_ += mesh_.word_for(cell) + '\n';
  return group;
}

std::string ImportGroups::of_facets(const std::string& name, const std::vector<int>& facets,
                                    const std::string& wish) {
  if (serves(name, &Namesakes::others)) return name;
  std::string group = new_name(wish);
  sets_ += fmt::format("*ELSET, ELSET={}\n", group);
  for (const int facet : facets) sets_ += mesh_.word_for(facet) + '\n';
  return group;
}

const Vec3& ImportGroups::position(int node) const {
  const auto moved = moved_nodes_.find(node);
  return moved == moved_nodes_.end() ? mesh_.raw().points()[node] : moved->second;
}

void ImportGroups::move_node(int node, const Vec3& position) {
  moved_nodes_.try_emplace(node, position);
}

std::string ImportGroups::cards() const {
  if (moved_nodes_.empty()) return sets_;
  std::string text =
      sets_ + "** Ties and ADJUST move these nodes onto their master surfaces.\n*SYSTEM\n*NODE\n";
  for (const auto& [node, at] : moved_nodes_)
    text += fmt::format("{}, {}, {}, {}\n", mesh_.nodes().word_for(node), at[0], at[1], at[2]);
  return text;
}

}  // namespace stickslip

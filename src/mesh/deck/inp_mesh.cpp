#include "stickslip/mesh/deck/inp_mesh.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "inp_collapse.h"
#include "stickslip/mesh/deck/inp_layups.h"
#include "stickslip/mesh/deck/inp_types.h"
#include "stickslip/mesh/formats/readers.h"
#include "stickslip/mesh/formats/text.h"

namespace stickslip {
namespace {

constexpr int no_such_face = -2;

/// To skip these would give another body than the deck's.
void refuse_generators(const Deck& deck) {
  static const std::set<std::string> generators{"NGEN",  "NFILL",  "NCOPY", "NMAP",
                                                "ELGEN", "ELCOPY", "IMPORT"};
  for (const Card& card : deck.cards()) {
    if (generators.count(card.keyword) == 0) continue;
    deck.fail(card.line, fmt::format("*{} is not supported. List the nodes and elements one by "
                                     "one, as a preprocessor exports them.",
                                     card.keyword));
  }
}

/// A normal, which only shells use, may follow the coordinates. Decimal commas make as many fields.
void check_coordinates(const DataLines& data) {
  const auto has_point = [&](int field) { return data[field].find('.') != std::string_view::npos; };
  if (data.size() <= 4 || (data.size() <= 7 && (has_point(1) || has_point(2) || has_point(3))))
    return;
  data.fail(
      fmt::format("node {} has {} coordinates. Write at most three, with a decimal "
                  "point and not a decimal comma.",
                  data[0], data.size() - 1));
}

std::set<int> distinct(const std::vector<int>& members) {
  return {members.begin(), members.end()};
}

}  // namespace

void DeckMesh::for_cards(const char* keyword, void (DeckMesh::*read)(int, const Card&)) {
  for (int instance = 0; instance < count(instances_); ++instance) {
    for (const Card* card : instances_[instance].cards) {
      if (card->keyword == keyword) (this->*read)(instance, *card);
    }
  }
}

DeckMesh::DeckMesh(const Deck& deck)
    : deck_(deck),
      instances_(instances_of(deck)),
      raw_(deck.file(), [&deck](int line) { return deck.origin(line); }),
      nodes_(deck, instances_, raw_.node_numbers(), "node"),
      elements_(deck, instances_, element_numbers_, "element") {
  refuse_generators(deck);
  // A deck may have these in any order.
  for (int instance = 0; instance < count(instances_); ++instance) read_nodes(instance);
  for_cards("ELEMENT", &DeckMesh::read_elements);
  for_cards("ELSET", &DeckMesh::read_element_set);
  for_cards("NSET", &DeckMesh::read_node_set);
  for_cards("SURFACE", &DeckMesh::read_surface);
}

void DeckMesh::read_nodes(int instance) {
  Placement local;
  for (const Card* card : instances_[instance].cards) {
    if (card->keyword == "SYSTEM") local = local_system(deck_, *card);
    if (card->keyword != "NODE") continue;
    if (card->has("SYSTEM") && card->choice("SYSTEM") != "R")
      deck_.fail(card->line, "curvilinear coordinates are not supported. Give x, y and z.");
    DeckSets::Set* set = card->has("NSET") ? &nodes_.define(instance, *card, "NSET") : nullptr;
    for (DataLines data(deck_, *card); data.next();) {
      // A node that is given again moves. Outside the instances, INSTANCE.NUMBER does that too.
      const long number = data[0].find('.') == std::string_view::npos
                              ? nodes_.number(instance, data, 0)
                              : nodes_.qualified_number(instance, data, 0);
      check_coordinates(data);
      const Vec3 position =
          instances_[instance].placement(local({data.real(1), data.real(2), data.real(3)}));
      if (const int known = raw_.node_numbers().find(number); known >= 0) {
        raw_.move_node(known, position, data.line());
      } else {
        raw_.add_node(number, position, data.line());
      }
      if (set != nullptr) set->members.push_back(raw_.node_numbers().find(number));
    }
  }
}

void DeckMesh::read_elements(int instance, const Card& card) {
  const std::optional<Shape> shape = shape_of_elements(deck_, card);
  DeckSets::Set* set = card.has("ELSET") ? &elements_.define(instance, card, "ELSET") : nullptr;
  element_cards_[element_numbers_.size()] = &card;
  std::vector<long> nodes;
  for (DataLines data(deck_, card); data.next();) {
    const Source source{elements_.number(instance, data, 0), data.line()};
    if (set != nullptr) set->members.push_back(element_numbers_.size());
    if (!element_numbers_.add(source.number))
      data.fail(fmt::format("element {} is defined twice. Give each its own number.", data[0]));
    raw_elements_.push_back(-1);
    if (!shape) {
      for (int field = 1; field < data.size(); ++field) {
        if (!data[field].empty())
          discrete_nodes_[count(raw_elements_) - 1].push_back(
              nodes_.qualified_number(instance, data, field));
      }
      continue;
    }
    const ShapeInfo& about = info(*shape);
    nodes.clear();
    int field = 1;
    do {
      for (; field < data.size(); ++field) nodes.push_back(nodes_.number(instance, data, field));
      field = 0;
    } while (count(nodes) < about.nodes && data.next());
    if (count(nodes) != about.nodes) {
      deck_.fail(source.line, fmt::format("element {} does not have the {} nodes of a {}. Check "
                                          "TYPE, or export the mesh again.",
                                          source.number, about.nodes, card.option("TYPE")));
    }
    raw_elements_.back() = add_element(*shape, nodes, source);
    members_.push_back(count(raw_elements_) - 1);
  }
}

int DeckMesh::add_element(Shape shape, const std::vector<long>& nodes, const Source& source) {
  std::vector<long> ordered;
  ordered.reserve(nodes.size());
  for (const int place : node_places(Convention::abaqus, shape)) ordered.push_back(nodes[place]);
  const std::optional<Collapsed> collapsed = collapse(shape, ordered);
  if (!collapsed) return raw_.add_element(shape, ordered, source);
  const int element = raw_.add_element(collapsed->shape, collapsed->nodes, source);
  for (int face = 1; face <= count(collapsed->sides); ++face) {
    collapsed_sides_[element].push_back(
        collapsed->sides[side_of_number(Convention::abaqus, shape, face)]);
  }
  return element;
}

void DeckMesh::read_element_set(int instance, const Card& card) {
  elements_.read(instance, card);
}

void DeckMesh::read_node_set(int instance, const Card& card) {
  if (!card.has("ELSET")) return nodes_.read(instance, card);
  std::vector<int>& members = nodes_.define(instance, card, "NSET").members;
  const int owner = elements_.instance_of(card, instance);
  for (const int element :
       meshed(elements_.find(owner, deck_.required(card, "ELSET"), card.line))) {
    const Span<int> nodes = raw_.elements().nodes(element);
    members.insert(members.end(), nodes.begin(), nodes.end());
  }
  std::sort(members.begin(), members.end());
  members.erase(std::unique(members.begin(), members.end()), members.end());
}

void DeckMesh::read_surface(int instance, const Card& card) {
  const std::string name = deck_.required(card, "NAME");
  if (card.has("COMBINE") || card.has("CROP"))
    deck_.fail(card.line, "COMBINE and CROP are not supported. List the faces of the surface.");
  if (is_analytical(card)) return;
  Surface& surface = surfaces_[{instance, as_keyword(name)}];
  if (surface.name.empty()) surface.name = nodes_.group_name(instance, name);
  const bool of_nodes = card.choice("TYPE") == "NODE";
  for (DataLines data(deck_, card); data.next();) {
    const std::vector<int>& found =
        (of_nodes ? nodes_ : elements_).find(instance, data.name(0), data.line());
    if (of_nodes) {
      surface.nodes.insert(surface.nodes.end(), found.begin(), found.end());
      continue;
    }
    for (const int element : meshed(found)) {
      if (!is_cell(element)) {
        surface.facets.push_back(element);
      } else if (data.size() == 1) {
        surface.cells.push_back(element);
      } else if (const std::optional<CellSide> side = side_of(element, data)) {
        surface.sides.push_back(*side);
      }
    }
  }
}

bool DeckMesh::is_cell(int element) const {
  return info(raw_.elements().shapes[element]).dimension == raw_.dimension();
}

std::vector<int> DeckMesh::cells() const {
  std::vector<int> all;
  for (int element = 0; element < raw_.elements().size(); ++element) {
    if (is_cell(element)) all.push_back(element);
  }
  return all;
}

const Card& DeckMesh::card_of(int member) const {
  return *std::prev(element_cards_.upper_bound(member))->second;
}

std::vector<int> DeckMesh::nodes_of(int member) const {
  if (raw_elements_[member] >= 0) {
    const Span<int> own = raw_.elements().nodes(raw_elements_[member]);
    return {own.begin(), own.end()};
  }
  std::vector<int> nodes;
  const auto found = discrete_nodes_.find(member);
  for (const long number : found == discrete_nodes_.end() ? std::vector<long>() : found->second)
    nodes.push_back(raw_.node_numbers().find(number));
  if (nodes.empty() || std::count(nodes.begin(), nodes.end(), -1) > 0)
    deck_.fail(
        card_of(member).line,
        fmt::format(
            "element {} lacks a node, or uses one that the deck does not define. Correct it.",
            elements_.word_for(member)));
  return nodes;
}

int DeckMesh::side_with_number(int cell, int face) const {
  if (const auto found = collapsed_sides_.find(cell); found != collapsed_sides_.end())
    return face >= 1 && face <= count(found->second) ? found->second[face - 1] : no_such_face;
  const int side = side_of_number(Convention::abaqus, raw_.elements().shapes[cell], face);
  return side < 0 ? no_such_face : side;
}

std::optional<CellSide> DeckMesh::side_of(int cell, const DataLines& data) const {
  const std::string label = as_keyword(data[1]);
  const bool is_face =
      label.size() == 2 && label.find_first_of(raw_.dimension() == 2 ? "SEP" : "SP") == 0;
  const int side = is_face ? side_with_number(cell, label[1] - '0') : no_such_face;
  if (side == no_such_face) {
    const ShapeInfo& shape = info(raw_.elements().shapes[cell]);
    data.fail(fmt::format("a {0} has no face \"{1}\". Choose from {2}1 to {2}{3}.", shape.name,
                          printable(data[1]), is_face ? label[0] : 'S', shape.sides.size()));
  }
  if (side == Collapsed::no_area) return std::nullopt;
  return CellSide{cell, side};
}

std::string DeckMesh::words_for(CellSide side) const {
  int face = 1;
  while (side_with_number(side.cell, face) != side.side) ++face;
  return fmt::format("{}, S{}", word_for(side.cell), face);
}

void DeckMesh::refuse_structures() {
  static const std::set<std::string> sheets{"SHELLSECTION", "SHELLGENERALSECTION",
                                            "MEMBRANESECTION"};
  for (int instance = 0; instance < count(instances_); ++instance) {
    for (const Card* card : instances_[instance].cards) {
      // Cubit calls the cells of a flat mesh shells.
      if ((sheets.count(card->keyword) > 0 && raw_.dimension() != 2) ||
          card->keyword == "BEAMSECTION" || card->keyword == "BEAMGENERALSECTION") {
        deck_.fail(card->line, fmt::format("{}: shells, membranes and beams are not supported. "
                                           "Mesh the part with solid elements.",
                                           printable(card->written)));
      }
      const DeckSets::Set* set = card->keyword == "SOLIDSECTION"
                                     ? elements_.find_set(instance, card->option("ELSET"))
                                     : nullptr;
      if (set == nullptr) continue;
      for (const int element :
           meshed(elements_.find(instance, card->option("ELSET"), card->line))) {
        if (is_cell(element)) continue;
        deck_.fail(card->line, fmt::format("\"{}\" has trusses, or plane elements in a 3D model, "
                                           "which are not supported. Mesh the part as the others.",
                                           card->option("ELSET")));
      }
    }
  }
}

std::vector<int> DeckMesh::meshed(const std::vector<int>& elements) const {
  std::vector<int> found;
  for (const int element : elements) {
    if (raw_elements_[element] >= 0) found.push_back(raw_elements_[element]);
  }
  return found;
}

/// Surfaces and node sets have names of their own in a deck, and share those of the groups here.
void DeckMesh::add_surface(const Surface& surface, const DeckSets::Set* namesake) {
  std::vector<int> faces = surface.facets;
  for (const CellSide side : surface.sides) faces.push_back(raw_.add_side(side.cell, side.side));
  if (!faces.empty() || (surface.cells.empty() && surface.nodes.empty()))
    raw_.add_set(surface.name, 0, faces);
  if (!surface.cells.empty()) raw_.add_skin(surface.name, surface.cells);
  if (surface.nodes.empty()) return;
  const bool clashes =
      namesake != nullptr && distinct(namesake->members) != distinct(surface.nodes);
  raw_.add_node_set(clashes ? "surface:" + surface.name : surface.name, 0, surface.nodes);
}

Mesh DeckMesh::finish() && {
  if (instances_.size() > 2) {
    std::vector<std::vector<int>> cells(instances_.size());
    for (int element = 0; element < element_numbers_.size(); ++element) {
      const int own = raw_elements_[element];
      if (own >= 0 && is_cell(own))
        cells[element_numbers_[element] / DeckSets::stride].push_back(own);
    }
    for (int i = 0; i + 1 < count(instances_); ++i) raw_.add_set(instances_[i].name, 0, cells[i]);
  }
  for (const auto& [key, surface] : surfaces_) {
    const auto namesake = nodes_.sets().find(key);
    add_surface(surface, namesake == nodes_.sets().end() ? nullptr : &namesake->second);
  }
  for (const auto& [key, set] : elements_.sets()) raw_.add_set(set.name, 0, meshed(set.members));
  for (const auto& [key, set] : nodes_.sets()) {
    // Spelt like a surface of its name, the set does not become a second one.
    const auto surface = surfaces_.find(key);
    raw_.add_node_set(surface == surfaces_.end() ? set.name : surface->second.name, 0, set.members);
  }
  return std::move(raw_).finish();
}

Mesh parse_inp(const Deck& deck, const MeshOptions& options) {
  DeckMesh mesh(deck);
  mesh.refuse_structures();
  std::vector<Stack> stacks;
  for (int instance = 0; options.plies && instance < count(mesh.instances()); ++instance) {
    for (const Card* card : mesh.instances()[instance].cards) {
      if (is_layup(*card)) stacks.push_back(read_layup(deck, mesh, instance, *card).stack);
    }
  }
  Mesh finished = std::move(mesh).finish();
  cut_into_plies(finished, stacks, options);
  return finished;
}

}  // namespace stickslip

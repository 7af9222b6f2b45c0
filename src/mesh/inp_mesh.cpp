#include "inp_mesh.h"

#include <fmt/format.h>

#include <set>

#include "inp_types.h"
#include "readers.h"
#include "text.h"

namespace stickslip {
namespace {

/// To skip these would give another body than the deck's.
void refuse_unsupported(const Deck& deck) {
  static const std::set<std::string> generators{"NGEN",  "NFILL",  "NCOPY", "NMAP",
                                                "ELGEN", "ELCOPY", "IMPORT"};
  static const std::set<std::string> structures{"SHELLSECTION", "SHELLGENERALSECTION",
                                                "BEAMSECTION", "BEAMGENERALSECTION",
                                                "MEMBRANESECTION"};
  for (const Card& card : deck.cards()) {
    if (generators.count(card.keyword) > 0) {
      deck.fail(card.line, fmt::format("*{} is not supported. List the nodes and elements one by "
                                       "one, as a preprocessor exports them.",
                                       card.keyword));
    }
    if (structures.count(card.keyword) > 0) {
      deck.fail(card.line, fmt::format("{}: shells, membranes and beams are not supported. Mesh "
                                       "the part with solid elements.",
                                       printable(card.written)));
    }
  }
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
  refuse_unsupported(deck);
  // A deck may have these in any order.
  for (int instance = 0; instance < count(instances_); ++instance) read_nodes(instance);
  for_cards("ELEMENT", &DeckMesh::read_elements);
  for_cards("ELSET", &DeckMesh::read_element_set);
  for_cards("NSET", &DeckMesh::read_node_set);
  for_cards("SURFACE", &DeckMesh::read_surface);
  for_cards("SOLIDSECTION", &DeckMesh::check_solid);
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
      const long number = nodes_.number(instance, data, 0);
      if (data.size() > 4) {
        data.fail(
            fmt::format("node {} has {} coordinates. Write at most three, with a decimal "
                        "point and not a decimal comma.",
                        data[0], data.size() - 1));
      }
      if (set != nullptr) set->members.push_back(raw_.node_numbers().size());
      const Vec3 position{data.real(1), data.real(2), data.real(3)};
      raw_.add_node(number, instances_[instance].placement(local(position)), data.line());
    }
  }
}

void DeckMesh::read_elements(int instance, const Card& card) {
  const std::optional<Shape> shape = shape_of_elements(deck_, card);
  DeckSets::Set* set = card.has("ELSET") ? &elements_.define(instance, card, "ELSET") : nullptr;
  std::vector<long> nodes;
  for (DataLines data(deck_, card); data.next();) {
    const Source source{elements_.number(instance, data, 0), data.line()};
    if (set != nullptr) set->members.push_back(element_numbers_.size());
    if (!element_numbers_.add(source.number))
      data.fail(fmt::format("element {} is defined twice. Give each its own number.", data[0]));
    raw_elements_.push_back(-1);
    if (!shape) continue;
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
    raw_elements_.back() = raw_.add_element(*shape, Convention::abaqus, nodes, source);
  }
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
}

void DeckMesh::read_surface(int instance, const Card& card) {
  const std::string name = nodes_.group_name(instance, deck_.required(card, "NAME"));
  if (card.has("COMBINE") || card.has("CROP"))
    deck_.fail(card.line, "COMBINE and CROP are not supported. List the faces of the surface.");
  if (is_analytical(card)) return;
  const bool of_nodes = card.choice("TYPE") == "NODE";
  std::vector<int> members;
  std::vector<int> whole_cells;
  for (DataLines data(deck_, card); data.next();) {
    const std::vector<int>& found =
        (of_nodes ? nodes_ : elements_).find(instance, data.name(0), data.line());
    if (of_nodes) {
      members.insert(members.end(), found.begin(), found.end());
      continue;
    }
    for (const int element : meshed(found)) {
      if (data.size() == 1 && is_cell(element)) {
        whole_cells.push_back(element);
      } else {
        members.push_back(face_of(element, data));
      }
    }
  }
  if (of_nodes) return raw_.add_node_set(name, 0, members);
  if (!members.empty() || whole_cells.empty()) raw_.add_set(name, 0, members);
  if (!whole_cells.empty()) raw_.add_skin(name, std::move(whole_cells));
}

bool DeckMesh::is_cell(int element) const {
  return info(raw_.elements().shapes[element]).dimension == raw_.dimension();
}

int DeckMesh::face_of(int element, const DataLines& data) {
  if (!is_cell(element)) return element;
  const Shape shape = raw_.elements().shapes[element];
  const std::string label = as_keyword(data[1]);
  const int side = label.size() == 2 && (label[0] == 'S' || label[0] == 'E')
                       ? side_of_number(Convention::abaqus, shape, label[1] - '0')
                       : -1;
  if (side < 0) {
    data.fail(fmt::format("a {} has no face \"{}\". Choose from S1 to S{}.", info(shape).name,
                          printable(data[1]), info(shape).sides.size()));
  }
  return raw_.add_side(element, side);
}

/// Elements of a lower dimension only define groups, so none of them may have a material.
void DeckMesh::check_solid(int instance, const Card& section) {
  if (!section.has("ELSET")) return;
  const std::string name = deck_.required(section, "ELSET");
  if (elements_.find_set(instance, name) == nullptr) return;
  for (const int element : meshed(elements_.find(instance, name, section.line))) {
    if (is_cell(element)) continue;
    deck_.fail(section.line, fmt::format("\"{}\" has trusses, or plane elements in a 3D model, "
                                         "which are not supported. Mesh the part as the others.",
                                         name));
  }
}

std::vector<int> DeckMesh::meshed(const std::vector<int>& elements) const {
  std::vector<int> found;
  for (const int element : elements) {
    if (raw_elements_[element] >= 0) found.push_back(raw_elements_[element]);
  }
  return found;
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
  for (const auto& [key, set] : elements_.sets()) raw_.add_set(set.name, 0, meshed(set.members));
  for (const auto& [key, set] : nodes_.sets()) raw_.add_node_set(set.name, 0, set.members);
  return std::move(raw_).finish();
}

Mesh parse_inp(const Deck& deck) {
  return DeckMesh(deck).finish();
}

}  // namespace stickslip

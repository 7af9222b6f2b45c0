#pragma once

#include "inp_sets.h"
#include "raw_mesh.h"

namespace stickslip {

/// The nodes, elements, sets and surfaces of a deck. All other cards are left alone.
class DeckMesh {
 public:
  explicit DeckMesh(const Deck& deck);
  DeckMesh(const DeckMesh&) = delete;  // its members refer to each other
  DeckMesh& operator=(const DeckMesh&) = delete;

  const std::vector<Instance>& instances() const { return instances_; }
  const RawMesh& raw() const { return raw_; }
  DeckSets& nodes() { return nodes_; }
  DeckSets& elements() { return elements_; }
  /// Of a member of `elements()`. A spring or the like has none.
  std::optional<Shape> shape_of(int element) const {
    if (raw_elements_[element] < 0) return std::nullopt;
    return raw_.elements().shapes[raw_elements_[element]];
  }

  Mesh finish() &&;

 private:
  /// Calls `read` with the index of each instance and each of its cards with this keyword.
  void for_cards(const char* keyword, void (DeckMesh::*read)(int, const Card&));

  void read_nodes(int instance);
  void read_elements(int instance, const Card& card);
  void read_element_set(int instance, const Card& card);
  void read_node_set(int instance, const Card& card);
  void read_surface(int instance, const Card& card);
  bool is_cell(int element) const;
  int face_of(int element, const DataLines& data);
  void check_solid(int instance, const Card& section);
  /// The elements of the RawMesh that these elements of the deck are.
  std::vector<int> meshed(const std::vector<int>& elements) const;

  const Deck& deck_;
  std::vector<Instance> instances_;
  RawMesh raw_;
  Numbering element_numbers_;
  std::vector<int> raw_elements_;  ///< -1 for a spring or the like
  DeckSets nodes_;
  DeckSets elements_;
};

}  // namespace stickslip

#pragma once

#include "stickslip/mesh/assembly/raw_mesh.h"
#include "stickslip/mesh/deck/inp_sets.h"
#include "stickslip/mesh/topology.h"

namespace stickslip {

/// The nodes, elements, sets and surfaces of a deck. All other cards are left alone.
class DeckMesh {
 public:
  /// Its members are those of `raw()`, each as often as it is listed.
  struct Surface {
    std::string name;  ///< that of its group
    std::vector<CellSide> sides;
    std::vector<int> facets;  ///< elements of a lower dimension
    std::vector<int> cells;   ///< given without a face, for those that they have on the boundary
    std::vector<int> nodes;
  };

  explicit DeckMesh(const Deck& deck);
  DeckMesh(const DeckMesh&) = delete;  // its members refer to each other
  DeckMesh& operator=(const DeckMesh&) = delete;

  const std::vector<Instance>& instances() const { return instances_; }
  const RawMesh& raw() const { return raw_; }
  DeckSets& nodes() { return nodes_; }
  DeckSets& elements() { return elements_; }
  /// By instance, and by name in the form of a keyword.
  const std::map<std::pair<int, std::string>, Surface>& surfaces() const { return surfaces_; }

  /// The elements of `raw()` that these members of `elements()` are. A spring or the like is none.
  std::vector<int> meshed(const std::vector<int>& elements) const;
  bool is_cell(int element) const;
  std::vector<int> cells() const;
  /// How many `elements()` has.
  int members() const { return element_numbers_.size(); }
  /// The *ELEMENT of a member of `elements()`.
  const Card& card_of(int member) const;
  /// Those of a member of `elements()`, which may be a spring or the like.
  std::vector<int> nodes_of(int member) const;
  /// The side that a label such as S2 or P2 in the second field names. Nothing if it has collapsed.
  std::optional<CellSide> side_of(int cell, const DataLines& data) const;
  /// As Mesh::cell_numbers will have it.
  long number_of(int cell) const { return element_numbers_[members_[cell]]; }
  /// How a card outside the instances refers to a cell, and to a side.
  std::string word_for(int cell) const { return elements_.word_for(members_[cell]); }
  std::string words_for(CellSide side) const;

  /// Elements of a lower dimension only define groups, so none of them may have a section.
  void refuse_structures();
  Mesh finish() &&;

 private:
  /// Calls `read` with the index of each instance and each of its cards with this keyword.
  void for_cards(const char* keyword, void (DeckMesh::*read)(int, const Card&));

  void read_nodes(int instance);
  void read_elements(int instance, const Card& card);
  int add_element(Shape shape, const std::vector<long>& nodes, const Source& source);
  void read_element_set(int instance, const Card& card);
  void read_node_set(int instance, const Card& card);
  void read_surface(int instance, const Card& card);
  /// Of face number `face`, or `no_such_face`.
  int side_with_number(int cell, int face) const;
  void add_surface(const Surface& surface, const DeckSets::Set* namesake);

  const Deck& deck_;
  std::vector<Instance> instances_;
  RawMesh raw_;
  Numbering element_numbers_;
  std::vector<int> raw_elements_;                    ///< -1 for a spring or the like
  std::vector<int> members_;                         ///< the other way round
  std::map<int, const Card*> element_cards_;         ///< by their first member
  std::map<int, std::vector<int>> collapsed_sides_;  ///< by cell and face number less one
  std::map<int, std::vector<long>> discrete_nodes_;  ///< by member
  std::map<std::pair<int, std::string>, Surface> surfaces_;
  DeckSets nodes_;
  DeckSets elements_;
};

}  // namespace stickslip

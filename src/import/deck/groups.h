#pragma once

#include <optional>

#include "stickslip/mesh/deck/inp_mesh.h"

namespace stickslip {

/// The groups that an imported case names. A set or a surface of the deck serves where its name can
/// mean nothing else in a case. Otherwise cards are written that define a group.
class ImportGroups {
 public:
  /// The faces of a *SURFACE.
  struct Surface {
    std::string name;
    std::vector<CellSide> sides;      ///< each as often as it is listed
    std::vector<int> nodes{};         ///< if it lists those
    std::vector<int> stray_nodes{};   ///< on the boundary, but on none of those faces
    std::vector<int> loose_facets{};  ///< that lie on no cell

    bool has_stray_members() const { return !stray_nodes.empty() || !loose_facets.empty(); }
  };

  explicit ImportGroups(DeckMesh& mesh);

  /// What a card of this instance means by the word. Null if it is no surface or node set.
  const Surface* surface(int instance, const std::string& word);
  std::vector<CellSide> outer_faces(const std::vector<int>& cells);
  /// The outer faces that have any of these nodes.
  std::vector<CellSide> faces_at(const std::vector<int>& nodes);
  /// Those that it lists, or else those of its faces. Ascending.
  std::vector<int> nodes_of(const Surface& surface) const;
  std::vector<int> nodes_of_cells(const std::vector<int>& cells) const;
  bool is_in_cell(int node) const { return in_cell_[node]; }
  /// These cells, by the parts of them that share nodes.
  std::vector<std::vector<int>> connected_parts(const std::vector<int>& cells) const;

  /// Each returns the name of a group of exactly these members. `name` is that of the set or the
  /// surface that has them, or empty. `wish` serves for a new group.
  std::string of_nodes(const std::string& name, const std::vector<int>& nodes,
                       const std::string& wish);
  std::string of_faces(const std::string& name, const std::vector<CellSide>& sides,
                       const std::string& wish);
  std::string of_cells(const std::string& name, const std::vector<int>& cells,
                       const std::string& wish);

  std::string of_facets(const std::string& name, const std::vector<int>& facets,
                        const std::string& wish);
  /// A name that no group has or will have.
  std::string new_name(const std::string& wish);

  void move_node(int node, const Vec3& position);
  const Vec3& position(int node) const;

  /// To follow the deck. Empty if the deck has all that is needed.
  std::string cards() const;

 private:
  /// How many things have a name.
  struct Namesakes {
    int bodies = 0;  ///< element sets and instances
    int others = 0;  ///< node sets, surfaces, and element sets that have more than cells
  };

  bool serves(const std::string& name, int Namesakes::*kind) const;
  void index_sets();
  const Adjacency& adjacency();

  void add_spanned_faces(const std::vector<int>& nodes, Surface& surface);
  const Surface* spanned_by(const DeckSets::Set* nodes);

  DeckMesh& mesh_;
  std::map<std::string, Namesakes> namesakes_;  ///< by name in the form of a keyword
  std::map<const DeckMesh::Surface*, Surface> surfaces_;
  std::map<const DeckSets::Set*, Surface> spanned_;
  std::optional<Adjacency> adjacency_;
  std::optional<CellsAtNodes> cells_at_nodes_;
  std::map<int, Vec3> moved_nodes_;
  std::string sets_;
  std::vector<bool> in_cell_;
  std::map<std::vector<int>, std::string> node_sets_;  ///< by their members
  std::map<std::vector<int>, std::string> cell_sets_;
};

}  // namespace stickslip

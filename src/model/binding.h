#pragma once

#include "selector.h"
#include "stickslip/model/model.h"

namespace stickslip {

/// A case bound to the whole mesh, on the root.
struct Binding {
  /// What all ranks have alike: the shared nodes, the regions and the bodies, but no cells.
  Model common;
  std::vector<int> shared_index;  ///< by node of the mesh; -1 if it is not shared
  std::vector<int> node_bodies;
  std::vector<int> node_pieces;
  std::vector<int> cell_materials;
  std::vector<CellSetting> cell_settings;
  /// For each contact with `along`, the faces of A and of B, which lie on each other in order.
  std::vector<std::array<std::vector<CellSide>, 2>> cuts;
  std::vector<CellSet> pore_cells;
  std::vector<CellSet> load_cells;  ///< without entries for a load on a region
  std::vector<CellSet> bolt_cells;
  std::vector<std::vector<int>> probe_cells;  ///< ascending
  std::vector<CellSet> path_cells;
  std::vector<CellSet> fatigue_cells;
};

/// Adds the case's groups to the mesh, cuts it open, and resolves and checks all that the tables
/// select. If it `raises`, raise_simplices comes after the groups, so that those select by the
/// file's own nodes. The adjacency follows the changes.
Binding bind_case(const Case& input, Mesh& mesh, Adjacency& adjacency, bool raises);

// The stages of bind_case, in order. They refer to nodes by their index in the mesh.

void bind_cuts(const Case& input, Mesh& mesh, Adjacency& adjacency, Binding& binding);
void add_rigid_surfaces(const Case& input, Mesh& mesh, Adjacency& adjacency);
void bind_bodies(const Selector& selector, Binding& binding);
void bind_materials(const Case& input, const Selector& selector, Binding& binding);
void bind_initials(const Case& input, const Selector& selector, Binding& binding);
void bind_temperatures(const Case& input, const Selector& selector, Binding& binding);
void bind_regions(const Case& input, const Selector& selector, Binding& binding);
void bind_zones(const Case& input, const Mesh& mesh, Binding& binding);
void bind_pieces(const Selector& selector, Binding& binding);
void bind_rims(const Selector& selector, Binding& binding);

/// A cut through a bolt's shank.
struct BoltSection {
  std::vector<CellSide> sides;  ///< of the cells behind it, so that their normals follow the axis
  CellSet cells_ahead;
};

BoltSection bolt_section(const BoltInput& bolt, const Selector& selector);

}  // namespace stickslip

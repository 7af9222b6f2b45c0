#pragma once

#include "binding.h"

namespace stickslip {

/// What one rank has beyond Binding::common. The fields are those of Model.
struct Part {
  std::vector<Node> further_nodes;  ///< they follow the shared ones
  Elements cells;
  int owned_cells = 0;
  std::vector<int> cell_ranks;
  std::vector<int> cell_materials;
  std::vector<CellSetting> cell_settings;
  std::vector<int> cell_indices;
  std::vector<std::vector<int>> load_cells;
  std::vector<std::vector<int>> pore_cells;
  std::vector<std::vector<int>> bolt_cells;
  std::vector<std::vector<int>> probe_cells;
  std::vector<std::vector<int>> path_cells;
  std::vector<std::vector<int>> fatigue_cells;
};

/// The rank of each cell. It is the same on every run.
std::vector<int> partition(const Mesh& mesh, const Adjacency& adjacency, const Binding& binding,
                           int ranks);

std::vector<Part> cut_parts(const Mesh& mesh, const Binding& binding,
                            const std::vector<int>& cell_ranks, int ranks);

/// Whether first-order triangles and tetrahedra of a file become second-order ones.
bool raises_order(const Case& input);
Mesh read_case_mesh(const Case& input, int ranks);
/// Also sets what all parts have in `common`.
std::vector<Part> bind_and_cut(const Case& input, Mesh mesh, bool raises, int ranks, Model& common,
                               Timings& timings);
/// Completes a model that has the common data. Collective.
void adopt(const Comm& comm, Part part, Model& model);

// Of a model, only what the ranks have in common.
std::string pack(const Model& model);
std::string pack(const Part& part);
void unpack(const std::string& bytes, Model& model);
void unpack(const std::string& bytes, Part& part);

/// Gives every rank the root's `common` and returns the rank's own of the root's parts. Collective.
Part hand_out(const Comm& comm, Model& common, std::vector<Part> parts);

/// Settles which rank owns each node, and the nodes' places in the distributed vectors. Collective.
void number_nodes(const Comm& comm, const std::vector<int>& cell_ranks, Model& model);

}  // namespace stickslip

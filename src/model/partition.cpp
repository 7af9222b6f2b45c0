#include <metis.h>

#include <algorithm>
#include <utility>

#include "part.h"

namespace stickslip {
namespace {

/// With fewer cells a rank, METIS may run out of cells to bisect, and then prints complaints.
constexpr int least_cells_for_metis = 16;

std::vector<int> consecutive_ranges(int cells, int ranks) {
  std::vector<int> cell_ranks(cells);
  for (int cell = 0; cell < cells; ++cell)
    cell_ranks[cell] = static_cast<int>(static_cast<long>(cell) * ranks / cells);
  return cell_ranks;
}

/// A cell counts by its nodes. One on a contact surface counts twice, for the rows that couple it
/// to the other side.
std::vector<idx_t> work_of_cells(const Mesh& mesh, const Binding& binding) {
  std::vector<bool> is_on_contact(binding.common.shared_nodes);
  for (const std::array<Region, 2>& sides : binding.common.contacts) {
    for (const Region& side : sides) {
      for (const int node : side.nodes) is_on_contact[node] = true;
    }
  }
  std::vector<idx_t> work(mesh.cells.size());
  for (int cell = 0; cell < count(work); ++cell) {
    for (const int node : mesh.cells.nodes(cell)) {
      const int shared = binding.shared_index[node];
      work[cell] += shared >= 0 && is_on_contact[shared] ? 2 : 1;
    }
  }
  return work;
}

/// For each set, the places in `cells` of its members.
std::vector<std::vector<int>> places_in(const std::vector<int>& cells,
                                        const std::vector<CellSet>& sets) {
  std::vector<std::vector<int>> places(sets.size());
  for (int s = 0; s < count(sets); ++s) {
    for (int place = 0; !sets[s].empty() && place < count(cells); ++place) {
      if (sets[s][cells[place]]) places[s].push_back(place);
    }
  }
  return places;
}

/// Cuts one part after another, each in a time that follows its own size.
class Cutter {
 public:
  Cutter(const Mesh& mesh, const Binding& binding, const std::vector<int>& cell_ranks)
      : mesh_(mesh),
        binding_(binding),
        cell_ranks_(cell_ranks),
        around_(mesh.cells, count(mesh.points)),
        cell_seen_by_(mesh.cells.size(), -1),
        node_seen_by_(mesh.points.size(), -1),
        local_nodes_(binding.shared_index) {}

  /// The part comes with its own cells in `cell_indices`.
  void complete(Part& part, int rank) {
    part.owned_cells = count(part.cell_indices);
    add_ghosts(part.cell_indices, rank);
    add_nodes(part, rank);
    std::vector<int> nodes;
    for (const int cell : part.cell_indices) {
      nodes.clear();
      for (const int node : mesh_.cells.nodes(cell)) nodes.push_back(local_nodes_[node]);
      part.cells.add(mesh_.cells.shapes[cell], nodes);
      part.cell_ranks.push_back(cell_ranks_[cell]);
      part.cell_materials.push_back(binding_.cell_materials[cell]);
      part.cell_settings.push_back(binding_.cell_settings[cell]);
    }
    part.load_cells = places_in(part.cell_indices, binding_.load_cells);
    part.pore_cells = places_in(part.cell_indices, binding_.pore_cells);
    part.bolt_cells = places_in(part.cell_indices, binding_.bolt_cells);
    part.path_cells = places_in(part.cell_indices, binding_.path_cells);
    part.fatigue_cells = places_in(part.cell_indices, binding_.fatigue_cells);
    const auto own = part.cell_indices.begin();
    for (const std::vector<int>& cells : binding_.probe_cells) {
      std::vector<int>& places = part.probe_cells.emplace_back();
      for (const int cell : cells) {
        if (cell_ranks_[cell] == rank)
          places.push_back(
              static_cast<int>(std::lower_bound(own, own + part.owned_cells, cell) - own));
      }
    }
  }

 private:
  void add_ghosts(std::vector<int>& cells, int rank) {
    const int own = count(cells);
    for (int place = 0; place < own; ++place) {
      for (const int node : mesh_.cells.nodes(cells[place])) {
        for (const int other : around_[node]) {
          if (cell_ranks_[other] != rank && std::exchange(cell_seen_by_[other], rank) != rank)
            cells.push_back(other);
        }
      }
    }
    std::sort(cells.begin() + own, cells.end());
  }

  void add_nodes(Part& part, int rank) {
    std::vector<int> nodes;
    for (const int cell : part.cell_indices) {
      for (const int node : mesh_.cells.nodes(cell)) {
        if (binding_.shared_index[node] < 0 && std::exchange(node_seen_by_[node], rank) != rank)
          nodes.push_back(node);
      }
    }
    std::sort(nodes.begin(), nodes.end());
    for (const int node : nodes) {
      local_nodes_[node] = binding_.common.shared_nodes + count(part.further_nodes);
      part.further_nodes.push_back({mesh_.points[node], mesh_.node_numbers[node],
                                    binding_.node_bodies[node], 0, binding_.node_pieces[node]});
    }
  }

  const Mesh& mesh_;
  const Binding& binding_;
  const std::vector<int>& cell_ranks_;
  CellsAtNodes around_;
  std::vector<int> cell_seen_by_;
  std::vector<int> node_seen_by_;
  std::vector<int> local_nodes_;
};

}  // namespace

std::vector<int> partition(const Mesh& mesh, const Adjacency& adjacency, const Binding& binding,
                           int ranks) {
  idx_t cells = mesh.cells.size();
  if (ranks == 1 || cells < least_cells_for_metis * ranks) return consecutive_ranges(cells, ranks);

  std::vector<idx_t> starts{0};
  std::vector<idx_t> neighbours;
  for (int cell = 0; cell < cells; ++cell) {
    for (int side = 0; side < adjacency.sides(cell); ++side) {
      const std::optional<CellSide> other = adjacency.across({cell, side});
      // Two cells may meet in two sides, but METIS wants each edge of the graph once.
      if (other && std::find(neighbours.begin() + starts.back(), neighbours.end(), other->cell) ==
                       neighbours.end())
        neighbours.push_back(other->cell);
    }
    starts.push_back(count(neighbours));
  }
  if (neighbours.empty()) return consecutive_ranges(cells, ranks);

  std::vector<idx_t> work = work_of_cells(mesh, binding);
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());
  options[METIS_OPTION_SEED] = 1;
  idx_t constraints = 1;
  idx_t parts = ranks;
  idx_t cut = 0;
  std::vector<idx_t> cell_ranks(cells);
  if (METIS_PartGraphKway(&cells, &constraints, starts.data(), neighbours.data(), work.data(),
                          nullptr, nullptr, &parts, nullptr, nullptr, options.data(), &cut,
                          cell_ranks.data()) != METIS_OK) {
    throw SystemError("METIS could not partition the mesh.");
  }
  return {cell_ranks.begin(), cell_ranks.end()};
}

std::vector<Part> cut_parts(const Mesh& mesh, const Binding& binding,
                            const std::vector<int>& cell_ranks, int ranks) {
  std::vector<Part> parts(ranks);
  for (int cell = 0; cell < count(cell_ranks); ++cell)
    parts[cell_ranks[cell]].cell_indices.push_back(cell);
  Cutter cutter(mesh, binding, cell_ranks);
  for (int rank = 0; rank < ranks; ++rank) cutter.complete(parts[rank], rank);
  return parts;
}

}  // namespace stickslip

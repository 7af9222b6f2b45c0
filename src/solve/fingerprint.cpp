#include "fingerprint.h"

#include <numeric>

#include "stickslip/core/checksum.h"

namespace stickslip {
namespace {

void add_node(Vector& numbers, const Model& model, int node) {
  numbers.push_back(static_cast<double>(model.nodes[node].number));
  for (const double coordinate : model.meshed_position(node).entries)
    numbers.push_back(coordinate + 0.0);
}

/// A sum over the own cells, so that the partition does not matter.
std::uint64_t of_cells(const Model& model) {
  std::uint64_t sum = 0;
  for (int cell = 0; cell < model.owned_cells; ++cell) {
    Vector numbers{1.0 * model.cell_indices[cell], 1.0 * model.cell_materials[cell]};
    for (const int node : model.cells.nodes(cell)) add_node(numbers, model, node);
    sum += checksum(numbers);
  }
  double list = 0;
  for (const auto* lists : {&model.load_cells, &model.pore_cells}) {
    for (const std::vector<int>& cells : *lists) {
      ++list;
      for (const int cell : cells) {
        if (cell < model.owned_cells) sum += checksum(Vector{list, 1.0 * model.cell_indices[cell]});
      }
    }
  }
  return sum;
}

std::uint64_t of_surfaces(const Setup& setup) {
  const Model& model = setup.model;
  Vector numbers;
  const auto add_region = [&](const Region& region) {
    numbers.push_back(count(region.nodes));
    for (const int node : region.nodes) add_node(numbers, model, node);
  };
  for (const auto* regions :
       {&model.supports, &model.loads, &model.rigids, &model.pores, &model.bolts})
    std::for_each(regions->begin(), regions->end(), add_region);
  for (const auto& sides : model.contacts) std::for_each(sides.begin(), sides.end(), add_region);
  for (const auto& sides : model.periodics) std::for_each(sides.begin(), sides.end(), add_region);
  for (const auto& terms : model.equations) std::for_each(terms.begin(), terms.end(), add_region);
  for (const Interface& interface : setup.interfaces) {
    numbers.push_back(interface.owned.total());
    for (const int node :
         interface.owned.all_values([&](int p) { return interface.points[p].node; }))
      add_node(numbers, model, node);
  }
  return checksum(numbers);
}

}  // namespace

std::string mesh_fingerprint(const Setup& setup) {
  const std::vector<std::uint64_t> sums = setup.comm.all_gather(std::vector{of_cells(setup.model)});
  return checksum_text(std::accumulate(sums.begin(), sums.end(), of_surfaces(setup)));
}

}  // namespace stickslip

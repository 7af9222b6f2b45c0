#include <map>

#include "binding.h"
#include "stickslip/core/disjoint_sets.h"

namespace stickslip {
namespace {

void find_flow_components(const Mesh& mesh, Binding& binding) {
  std::vector<CellSetting>& settings = binding.cell_settings;
  const CellsAtNodes around(mesh.cells, count(mesh.points));
  DisjointSets sets(mesh.cells.size());
  for (int node = 0; node < count(mesh.points); ++node) {
    for (const int cell : around[node]) {
      sets.join(cell, *std::find_if(around[node].begin(), around[node].end(), [&](int other) {
                  return settings[other].compartment == settings[cell].compartment;
                }));
    }
  }
  for (int cell = 0; cell < count(settings); ++cell) {
    if (settings[cell].compartment < 0) continue;
    const int first = sets.find(cell);
    settings[cell].flow_component =
        first == cell ? binding.common.flow_components++ : settings[first].flow_component;
  }
}

}  // namespace

void bind_zones(const Case& input, const Mesh& mesh, Binding& binding) {
  std::map<std::vector<int>, int> zones;
  std::vector<int> key;
  for (int cell = 0; cell < mesh.cells.size(); ++cell) {
    CellSetting& setting = binding.cell_settings[cell];
    const MaterialInput& material = input.material(binding.cell_materials[cell]);
    const bool tight = material.porous && material.permeability == 0;
    key = {binding.cell_materials[cell], setting.initials.stress, setting.initials.pore_pressure,
           setting.temperature};
    for (int pore = 0; tight && pore < count(binding.pore_cells); ++pore) {
      if (binding.pore_cells[pore][cell]) key.push_back(pore);
    }
    setting.zone = zones.try_emplace(key, count(zones)).first->second;
    if (material.porous)
      setting.compartment =
          tight ? 1 + setting.zone % (most_compartments - 1) : permeable_compartment;
  }
  if (input.has_porous_material()) find_flow_components(mesh, binding);
}

}  // namespace stickslip

#include <fmt/format.h>

#include "binding.h"
#include "stickslip/mesh/geometry.h"

namespace stickslip {
namespace {

void assign(const Case& input, const Selector& selector, int table, Binding& binding) {
  const TemperatureInput& temperature = input.temperatures[table];
  const CellSet cells = selector.bodies(temperature.on, "a temperature");
  bool expands = false;
  for (int cell = 0; cell < count(cells); ++cell) {
    if (!cells[cell]) continue;
    int& taken = binding.cell_settings[cell].temperature;
    if (taken >= 0 &&
        input.temperatures[taken].on.groups.empty() == temperature.on.groups.empty()) {
      throw InputError(
          temperature.origin,
          fmt::format("temperature \"{}\" applies in {} too. Give each cell one; a table without "
                      "\"on\" fills what the others leave.",
                      input.temperatures[taken].name, cell_text(selector.mesh(), cell)));
    }
    taken = table;
    expands = expands || input.material(binding.cell_materials[cell]).expansion;
  }
  if (!expands)
    throw InputError(temperature.origin,
                     "it has no effect, as no material there has an \"expansion\". Give one, or "
                     "remove the table.");
}

}  // namespace

void bind_temperatures(const Case& input, const Selector& selector, Binding& binding) {
  for (const bool is_everywhere : {true, false}) {
    for (int table = 0; table < count(input.temperatures); ++table) {
      if (input.temperatures[table].on.groups.empty() == is_everywhere)
        assign(input, selector, table, binding);
    }
  }
}

}  // namespace stickslip

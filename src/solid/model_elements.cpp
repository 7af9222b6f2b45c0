// The elements of a model's cells.

#include <algorithm>
#include <stdexcept>

#include "stickslip/solid/element.h"
#include "stickslip/solid/initial_stress.h"

namespace stickslip {
namespace {

Prestress prestress_of(const Solid& solid, int cell, const Cell& geometry) {
  const Initials& initials = solid.model().cell_settings[cell].initials;
  Prestress prestress;
  if (initials.stress >= 0) {
    for (const ShapeValues& at : reference_element(geometry.shape).at_rule)
      prestress.stresses.push_back(initial_stress(solid.input(), initials, geometry.position(at)));
  }
  const double biot = effective_biot(solid.material(cell), solid.section().kind);
  if (initials.pore_pressure < 0 || biot == 0) return prestress;
  // The pore pressure is of first order in all cells.
  for (int node = 0; node < count(geometry.positions); ++node) {
    const auto& corners = info(geometry.shape).parents[node];
    double sum = 0;
    for (const int corner : corners)
      sum += initial_pore_pressure(solid.input(), initials, geometry.positions[corner]);
    prestress.pushes.push_back(biot * sum / count(corners));
  }
  return prestress;
}

// A linear cell responds alike with any prestress, so it is spared the evaluation.
Element element_with(const Material& law, const Solid& solid, int cell, bool is_finite) {
  const Cell geometry = solid.cell(cell);
  return {geometry,
          solid.section(),
          law,
          is_finite,
          is_finite || !law.is_linear() ? prestress_of(solid, cell, geometry) : Prestress{},
          law.variables().empty() ? law.variables() : material_variables(solid.input())};
}

}  // namespace

std::vector<StateVariable> material_variables(const Case& input) {
  std::vector<StateVariable> all;
  for (const MaterialInput& material : input.materials) {
    for (const StateVariable& variable : material.law->variables()) {
      const auto known = std::find_if(all.begin(), all.end(), [&](const StateVariable& other) {
        return other.name == variable.name;
      });
      if (known == all.end()) {
        all.push_back(variable);
      } else if (known->size != variable.size || known->initial != variable.initial) {
        throw std::logic_error("two materials declare \"" + variable.name + "\" differently");
      }
    }
  }
  return all;
}

Element element_of(const Solid& solid, int cell, bool is_finite) {
  if (!is_finite && solid.is_linear()) return elastic_element_of(solid, cell);
  return element_with(*solid.material(cell).law, solid, cell, is_finite);
}

Element elastic_element_of(const Solid& solid, int cell) {
  const Material& law = *solid.material(cell).law;
  return element_with(law.is_plastic() ? *law.elastic_range() : law, solid, cell, false);
}

Element plastic_element_of(const Solid& solid, int cell) {
  return element_with(*solid.material(cell).law, solid, cell, false);
}

void validate_materials(const Solid& solid) {
  solid.comm().agree([&] {
    for (int cell = 0; cell < solid.model().owned_cells; ++cell) {
      const Material& law = *solid.material(cell).law;
      if (!law.constants().orthotropy) continue;
      const Cell geometry = solid.cell(cell);
      const ReferenceElement& reference = reference_element(geometry.shape);
      if (!law.at(geometry.position(reference.at_centre))) continue;
      for (const ShapeValues& at : reference.at_rule) law.at(geometry.position(at));
    }
  });
}

}  // namespace stickslip

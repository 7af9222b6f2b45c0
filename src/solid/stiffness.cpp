#include "stickslip/solid/stiffness.h"

#include "stickslip/fem/cell_sum.h"
#include "stickslip/solid/element.h"

namespace stickslip {

Matrix assemble_stiffness(const Solid& solid) {
  CellSum sum(solid);
  for (int cell = 0; cell < solid.model().cells.size(); ++cell) {
    if (sum.needs(cell)) sum.add(cell, elastic_element_of(solid, cell).stiffness());
  }
  const StiffnessTerms terms = sum.take();
  return {solid.comm(), *terms.pattern, terms.values, terms.entries};
}

}  // namespace stickslip

// Mooney-Rivlin rubber, whose shear modulus at no strain is 2 (c10 + c01). It stores
//
//     c10 (I₁ - 3) + c01 (I₂ - 3) + bulk/2 (J - 1)²

#include "stickslip/materials/hyperelastic.h"
#include "stickslip/materials/law.h"

namespace stickslip {

MaterialLaw mooney_rivlin_material() {
  MaterialLaw law{"mooney_rivlin",
                  {{"c10", "The factor of I₁ - 3 in the stored energy."},
                   {"c01", "The factor of I₂ - 3 in the stored energy."},
                   bulk_key}};
  law.make = [](const MaterialTable& table) {
    const double c10 = table.number("c10");
    const double c01 = table.number("c01");
    if (c10 + c01 <= 0)
      table.refuse("c10", "plus \"c01\" is half the shear modulus, so it must be greater than 0.");
    return hyperelastic(
        read_bulk(table, 2 * (c10 + c01)),
        [=](const Invariant& i1, const Invariant& i2) { return c10 * (i1 - 3) + c01 * (i2 - 3); });
  };
  return law;
}

}  // namespace stickslip

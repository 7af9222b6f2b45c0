// Yeoh's rubber, whose shear modulus at no strain is 2 c10. It stores
//
//     c10 (I₁ - 3) + c20 (I₁ - 3)² + c30 (I₁ - 3)³ + bulk/2 (J - 1)²

#include "stickslip/materials/hyperelastic.h"
#include "stickslip/materials/law.h"

namespace stickslip {

MaterialLaw yeoh_material() {
  MaterialLaw law{"yeoh",
                  {{"c10", "The factor of I₁ - 3 in the stored energy.", 0, true},
                   {"c20", "The factor of (I₁ - 3)². Left out: 0."},
                   {"c30", "The factor of (I₁ - 3)³. Left out: 0."},
                   bulk_key}};
  law.make = [](const MaterialTable& table) {
    const double c10 = table.number("c10");
    const double c20 = table.has("c20") ? table.number("c20") : 0;
    const double c30 = table.has("c30") ? table.number("c30") : 0;
    return hyperelastic(read_bulk(table, 2 * c10), [=](const Invariant& i1, const Invariant&) {
      const Invariant x = i1 - 3;
      return x * (c10 + x * (c20 + c30 * x));
    });
  };
  return law;
}

}  // namespace stickslip

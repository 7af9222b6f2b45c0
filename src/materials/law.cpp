#include "stickslip/materials/law.h"

#include <fmt/format.h>

namespace stickslip {

double read_bulk(const MaterialTable& table, double shear) {
  const double bulk = table.number("bulk");
  if (3 * bulk < 2 * shear)
    table.refuse("bulk", fmt::format("is {}, which gives a negative Poisson's ratio beside a shear "
                                     "modulus of {}. For Abaqus's D1, write 2 / D1.",
                                     bulk, shear));
  return bulk;
}

ElasticConstants read_isotropy(const MaterialTable& table) {
  if (table.is_list("young"))
    table.refuse("young", "is a list, but this law is isotropic. Give one number.");
  const ElasticConstants constants{table.number("young"), table.number("poisson")};
  if (constants.poisson <= -1 || constants.poisson >= 0.5)
    table.refuse("poisson", fmt::format("must be greater than -1 and less than 0.5, not {}.",
                                        constants.poisson));
  return constants;
}

}  // namespace stickslip

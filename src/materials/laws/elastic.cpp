// Hooke's law, isotropic or orthotropic:
//
//     stress = moduli : strain

#include <fmt/format.h>

#include <algorithm>

#include "stickslip/core/format_point.h"
#include "stickslip/materials/axes.h"
#include "stickslip/materials/law.h"

namespace stickslip {
namespace {

Vec3 three_constants(const MaterialTable& table, const char* key, const char* names) {
  const Vector items = table.numbers(key);
  if (items.size() != 3)
    table.refuse(
        key,
        fmt::format("must list three numbers in an orthotropic material, also in 2D: {}.", names));
  return {items[0], items[1], items[2]};
}

std::shared_ptr<const Material> read_orthotropy(const MaterialTable& table) {
  Orthotropy constants;
  constants.young = three_constants(table, "young", "[E1, E2, E3]");
  constants.poisson = three_constants(table, "poisson", "[n12, n13, n23]");
  constants.shear = three_constants(table, "shear", "[G12, G13, G23]");
  std::function<Mat3(const Vec3&)> varying_axes;
  if (table.has("axes")) {
    const Axes axes{table.directions("axes"), table.origin("axes")};
    if (axes.given.size() != 2)
      table.refuse("axes", "must list two directions, those of the material's axes 1 and 2.");
    if (axes.varies()) {
      varying_axes = axes;
    } else {
      constants.axes = axes({});
    }
  }
  const Mat3 compliance = constants.normal_compliance();
  if (compliance[0][0] * compliance[1][1] <= compliance[0][1] * compliance[0][1] ||
      determinant(compliance) <= 0)
    table.refuse(
        "poisson",
        "is too large for these moduli: the material would give out energy. Its entries are n12, "
        "n13 and n23, where n12 is the contraction along 2 under a stress along 1.");
  return hookean(
      {std::cbrt(constants.young[0] * constants.young[1] * constants.young[2]), 0, constants},
      varying_axes);
}

}  // namespace

MaterialLaw elastic_material() {
  using Type = MaterialKey::Type;
  MaterialLaw law{
      "elastic",
      {young_key,
       poisson_key,
       {"shear", "Orthotropic: [G12, G13, G23].", 0, true, Type::one_or_three},
       {"axes", "Orthotropic: its axes 1 and 2, which may vary in place. Left out: x and y.",
        -HUGE_VAL, false, Type::two_directions}}};
  law.make = [](const MaterialTable& table) {
    if (table.is_list("young")) return read_orthotropy(table);
    for (const char* key : {"shear", "axes"}) {
      if (table.has(key))
        table.refuse(
            key,
            "applies to an orthotropic material. Give three values of \"young\", or remove it.");
    }
    return hookean(read_isotropy(table));
  };
  return law;
}

}  // namespace stickslip

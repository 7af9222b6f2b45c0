#include <fmt/format.h>

#include "readers.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

Vec3 three_constants(const Entry& entry, const char* names) {
  const std::vector<Entry> items = entry.items();
  if (items.size() != 3)
    entry.fail(
        fmt::format("must list three numbers in an orthotropic material, also in 2D: {}.", names));
  return {items[0].number(), items[1].number(), items[2].number()};
}

Mat3 read_axes(const Entry& entry) {
  const std::vector<Entry> items = entry.items();
  if (items.size() != 2 || !items[0].value().is(Value::Kind::list))
    entry.fail("must list two directions, those of the material's axes 1 and 2.");
  const Vec3 first = items[0].direction();
  const Vec3 second = items[1].direction();
  if (std::abs(dot(first, second)) > 1e-2)
    entry.fail(fmt::format("must be at right angles, not at {:.3g} degrees.",
                           std::acos(std::clamp(dot(first, second), -1.0, 1.0)) * 180 / pi));
  const Vec3 third = normalized(cross(first, second));
  return {{first, cross(third, first), third}};
}

void read_orthotropy(const Table& table, MaterialInput& material) {
  Orthotropy constants;
  constants.young = three_constants(table["young"], "[E1, E2, E3]");
  constants.poisson = three_constants(table["poisson"], "[n12, n13, n23]");
  constants.shear = three_constants(table["shear"], "[G12, G13, G23]");
  if (table.has("axes")) constants.axes = read_axes(table["axes"]);
  const Mat3 compliance = constants.normal_compliance();
  if (compliance[0][0] * compliance[1][1] <= compliance[0][1] * compliance[0][1] ||
      determinant(compliance) <= 0)
    table["poisson"].fail(
        "is too large for these moduli: the material would give out energy. Its entries are n12, "
        "n13 and n23, where n12 is the contraction along 2 under a stress along 1.");
  material.young = std::cbrt(constants.young[0] * constants.young[1] * constants.young[2]);
  material.orthotropy = constants;
}

void read_isotropy(const Table& table, MaterialInput& material) {
  for (const char* key : {"shear", "axes"})
    table.refuse(
        key, "applies to an orthotropic material. Give three values of \"young\", or remove it.");
  material.young = table["young"].number();
  material.poisson = table["poisson"].number();
  if (material.poisson <= -1 || material.poisson >= 0.5)
    table["poisson"].fail(
        fmt::format("must be {}, not {}.", Range{-1, 0.5, true}.describe(), material.poisson));
}

bool read_law(const Table& table, const MaterialInput& material, const Case& input) {
  const Entry law = table["law"];
  if (law.choice() == 0) return false;
  if (!input.finite)
    law.fail("is \"neo_hookean\", which needs kinematics = \"finite\" in [model].");
  if (material.orthotropy)
    law.fail("is \"neo_hookean\", which is isotropic. Give one \"young\" and one \"poisson\".");
  if (input.kind == ModelKind::plane_stress)
    law.fail("is \"neo_hookean\", which is not available in plane stress. Use plane strain or 3D.");
  return true;
}

}  // namespace

void read_material(const Table& table, Case& input) {
  MaterialInput& material = input.materials.emplace_back();
  material.name = table["name"].text();
  material.origin = table.origin();
  material.on = table.selection("on");
  if (table["young"].value().is(Value::Kind::list)) {
    read_orthotropy(table, material);
  } else {
    read_isotropy(table, material);
  }
  material.is_rubber = read_law(table, material, input);
  if (table.has("density")) material.density = table["density"].number();
  material.porous = table.has("biot") || table.has("permeability");
  if (!material.porous)
    return table.refuse("storage",
                        "applies to a porous material. Give \"biot\" or \"permeability\" too.");
  if (material.orthotropy && input.kind == ModelKind::plane_stress)
    table.fail(
        "a material that is both porous and orthotropic is not available in plane stress. Use "
        "plane strain or 3D.");
  material.biot = table["biot"].number();
  if (table.has("permeability")) material.permeability = table["permeability"].number();
  material.storage = table["storage"].number();
}

}  // namespace stickslip::input

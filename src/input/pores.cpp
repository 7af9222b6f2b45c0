// The pore fluid, its boundary conditions, and the state at the start.
#include <fmt/format.h>

#include <algorithm>

#include "controls.h"
#include "readers.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

/// The table through which fluid flows, or null.
const Origin* first_flow(const Case& input) {
  for (const MaterialInput& material : input.materials)
    if (material.permeability > 0) return &material.origin;
  for (const ContactInput& contact : input.contacts)
    if (contact.conducts()) return &contact.origin;
  return nullptr;
}

std::array<Field, 6> read_stress(const Table& stress, const Case& input) {
  if (input.dimension() == 2) {
    for (const char* key : {"yz", "xz"})
      stress.refuse(key, "does not exist in a 2D model. Use xx, yy, xy and zz.");
  }
  if (input.kind == ModelKind::plane_stress)
    stress.refuse("zz", "is zero in plane stress. Remove it.");
  std::array<Field, 6> fields;
  for (int i = 0; i < 6; ++i) fields[i] = stress[stress.schema().keys[i].name].field();
  return fields;
}

void read_velocity(const Table& table, InitialInput& initial, const Case& input) {
  initial.velocity = table["velocity"].vector_field();
  std::vector<std::string>& groups = initial.on.groups;
  for (int rigid = 0; rigid < count(input.rigids); ++rigid) {
    const auto named = std::find(groups.begin(), groups.end(), input.rigids[rigid].name);
    const bool is_shape =
        input.rigids[rigid].shape != RigidInput::Shape::group || input.rigids[rigid].profile;
    if (named == groups.end() || !is_shape) continue;
    if (initial.stress || initial.pore_pressure)
      table["on"].fail("names a rigid shape, which can have only a \"velocity\".");
    groups.erase(named);
    initial.shapes.push_back(rigid);
  }
}

}  // namespace

void read_pore(const Table& table, Case& input) {
  PoreInput pore;
  pore.on = table.selection("on");
  // A contact goes before a group of the same name, which is often the one that it cuts.
  for (int contact = 0; contact < count(input.contacts); ++contact) {
    const std::vector<std::string>& groups = pore.on.groups;
    const std::string& name = input.contacts[contact].name;
    if (std::find(groups.begin(), groups.end(), name) == groups.end()) continue;
    if (groups.size() > 1)
      table["on"].fail(fmt::format(
          "lists the contact \"{}\" with others. Give the contact a [[pore]] of its own.", name));
    if (input.controls[input.contacts[contact].pore_pressure].mode != Control::Mode::free)
      table["on"].fail(
          fmt::format("names the contact \"{}\", which prescribes its own \"pore_pressure\". "
                      "Remove one of them.",
                      name));
    pore.contact = contact;
    pore.on.groups.clear();
  }
  if (pore.contact < 0 && !input.has_porous_material() && !input.has_apertures())
    table.fail("no material is porous. Give a [[material]] \"biot\" or \"permeability\".");
  if (table.has("pressure") && table["pressure"].value().is_word("hold"))
    table["pressure"].fail("can be \"hold\" only in a step. Give a number.");
  pore.control = add_control(Control::Mode::free, table, input);
  add(table, pore, input.pores, input);
}

void read_fluid(const Table& table, Case& input) {
  if (table.has("viscosity")) input.fluid.viscosity = table["viscosity"].number();
  if (table.has("density")) input.fluid.density = table["density"].number();
  input.fluid.compressibility = table["compressibility"].number();
  if (!input.has_apertures())
    table.refuse("compressibility",
                 "applies only to a contact with an \"aperture\". A [[material]] has \"storage\".");
  const Origin* flow = first_flow(input);
  if (flow == nullptr) return;
  if (!table.has("viscosity"))
    throw InputError(*flow, "fluid flows through it, so [fluid] must give a \"viscosity\".");
  const auto is_gravity = [](const LoadInput& load) {
    return load.kind == LoadInput::Kind::gravity;
  };
  if (!table.has("density") && std::any_of(input.loads.begin(), input.loads.end(), is_gravity))
    throw InputError(*flow,
                     "fluid flows through it under gravity, so [fluid] must give a \"density\", "
                     "which may be 0.");
}

void read_initial(const Table& table, Case& input) {
  InitialInput& initial = input.initials.emplace_back();
  initial.name = table["name"].text();
  initial.origin = table.origin();
  initial.on = table.selection("on");
  if (table.has("stress")) initial.stress = read_stress(table.inner("stress"), input);
  if (table.has("pore_pressure")) initial.pore_pressure = table["pore_pressure"].field();
  if (table.has("velocity")) read_velocity(table, initial, input);
  if (!initial.stress && !initial.pore_pressure && !initial.velocity)
    table.fail("give \"stress\", \"pore_pressure\" or \"velocity\".");
}

}  // namespace stickslip::input

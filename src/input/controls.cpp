#include "controls.h"

#include <fmt/format.h>

#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

using Mode = Control::Mode;

Control read_motion(const Entry& entry, Mode when_free) {
  const Field zero(0, entry.origin());
  if (entry.value().is_word("hold")) return {Mode::hold, zero};
  if (entry.value().is_word("free")) return {when_free, zero};
  return {Mode::motion, entry.field()};
}

bool is_zero(const Field& field) {
  return !field.uses_position() && !field.uses_time() && field() == 0;
}

}  // namespace

int add_control(Mode mode, const Table& table, Case& input) {
  input.controls.push_back({mode, Field(0, table.origin())});
  return count(input.controls) - 1;
}

Changes read_controls(const Table& table, const SupportInput& support, const Case& input) {
  if (input.dimension() == 2) table.refuse("z", "does not exist in a 2D model. Use x and y.");
  const std::array<const char*, 4> keys{"x", "y", "z", "normal"};
  Changes changes;
  for (int i = 0; i < 4; ++i)
    if (table.has(keys[i])) changes[support.controls[i]] = read_motion(table[keys[i]], Mode::free);
  return changes;
}

Changes read_controls(const Table& table, const LoadInput& load, const Case& input) {
  const std::string& key = load_keys[static_cast<int>(load.kind)];
  for (const std::string& other : load_keys)
    if (other != key)
      table.refuse(other, fmt::format("cannot be given to a load that has \"{}\". Add another "
                                      "[[load]] for it.",
                                      key));
  if (load.kind == LoadInput::Kind::pressure)
    return {{load.controls[0], {Mode::value, table[key].field()}}};
  if (load.kind == LoadInput::Kind::spin)
    return {{load.controls[0], {Mode::value, table.inner(key)["speed"].field()}}};

  const std::array<Field, 3> vector = table[key].vector_field();
  if (load.kind == LoadInput::Kind::gravity && input.kind == ModelKind::axisymmetric &&
      load.on.groups.empty() && !is_zero(vector[0]))
    table[key].fail("must point along y, the axis, in an axisymmetric model.");
  Changes changes;
  for (int i = 0; i < 3; ++i) changes[load.controls[i]] = {Mode::value, vector[i]};
  return changes;
}

Changes read_controls(const Table& table, const TemperatureInput& temperature,
                      const Case& /*input*/) {
  return {{temperature.control, {Mode::value, table["value"].field()}}};
}

Changes read_controls(const Table& table, const BoltInput& bolt, const Case& /*input*/) {
  if (table.has("shortening")) {
    table.refuse("force",
                 "and \"shortening\" are both given. Prescribe one, and the other follows.");
    return {{bolt.control, {Mode::motion, table["shortening"].field()}}};
  }
  if (!table.has("force")) return {};
  return {{bolt.control, {Mode::value, table["force"].field()}}};
}

Changes read_controls(const Table& table, const RigidInput& rigid, const Case& input) {
  for (const char* key : {"x", "y", "z", "rx", "ry", "rz", "fx", "fy", "fz", "mx", "my", "mz"}) {
    if (rigid.fixed_to >= 0)
      table.refuse(key,
                   "has no effect on a rigid that is \"fixed_to\" another. Give it to that one.");
  }
  const std::array<const char*, 6> motions{"x", "y", "z", "rx", "ry", "rz"};
  const std::array<const char*, 6> loads{"fx", "fy", "fz", "mx", "my", "mz"};
  const char* absent = input.kind == ModelKind::axisymmetric
                           ? "does not exist in an axisymmetric model. A rigid has only y or fy."
                           : "does not exist in a 2D model. Use x, y, rz or fx, fy, mz.";
  Changes changes;
  for (int i = 0; i < 6; ++i) {
    if (!has_motion(input.kind, i)) {
      table.refuse(motions[i], absent);
      table.refuse(loads[i], absent);
    }
    if (table.has(motions[i])) {
      table.refuse(loads[i], fmt::format("and \"{}\" are both given. Prescribe the motion or its "
                                         "load, not both.",
                                         motions[i]));
      changes[rigid.controls[i]] = read_motion(table[motions[i]], Mode::value);
    } else if (table.has(loads[i])) {
      changes[rigid.controls[i]] = {Mode::value, table[loads[i]].field()};
    }
  }
  return changes;
}

Changes read_controls(const Table& table, const ContactInput& contact, const Case& input) {
  if (contact.tied)
    table.refuse("friction", "has no effect on a tied contact. Remove it, or remove \"tied\".");
  Changes changes;
  if (table.has("friction")) changes = read_friction(table, contact, input);
  if (table.has("pore_pressure"))
    changes[contact.pore_pressure] = {Mode::value, table["pore_pressure"].field()};
  if (table.has("gap")) changes[contact.gap] = {Mode::value, table["gap"].field()};
  if (table.has("slip")) {
    if (!contact.slip)
      table["slip"].fail("can change only if the [[contact]] gives one to start from.");
    const std::array<Field, 3> slip = table["slip"].vector_field();
    for (int d = 0; d < 3; ++d) {
      if (slip[d].uses_position())
        table["slip"].fail("cannot depend on x, y or z. Give each part a tie of its own.");
      changes[(*contact.slip)[d]] = {Mode::value, slip[d]};
    }
  }
  if (!table.has("penetration")) return changes;
  if (!contact.penetration)
    table["penetration"].fail("can change only if the [[contact]] says where the fluid enters.");
  const Value& given = *table.value().find("penetration");
  const Entry pressure = given.is(Value::Kind::table)
                             ? table.inner("penetration")["pressure"]
                             : Entry(given, *schema_of("penetration").find("pressure"), input,
                                     table.origin().subject, "penetration");
  changes[contact.penetration->control] = {Mode::value, pressure.field()};
  return changes;
}

Changes read_controls(const Table& table, const EquationInput& equation, const Case& /*input*/) {
  return {{equation.control, {Mode::value, table["value"].field()}}};
}

Changes read_controls(const Table& table, const PoreInput& pore, const Case& /*input*/) {
  if (table.has("pressure")) {
    table.refuse("inflow",
                 "and \"pressure\" are both given. Prescribe one, and the other follows.");
    return {{pore.control, read_motion(table["pressure"], Mode::free)}};
  }
  if (!table.has("inflow")) return {};
  const Entry inflow = table["inflow"];
  if (inflow.value().is_word("free")) return {{pore.control, read_motion(inflow, Mode::free)}};
  return {{pore.control, {Mode::value, inflow.field()}}};
}

}  // namespace stickslip::input

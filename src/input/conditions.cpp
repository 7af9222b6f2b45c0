// The tables that hold and load the bodies: supports, loads, temperatures, bolts and rigids.
#include <algorithm>

#include "controls.h"
#include "readers.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

using Mode = Control::Mode;
using Shape = RigidInput::Shape;

Vec3 read_axis(const Entry& entry, const Case& input) {
  const Vec3 axis = entry.direction();
  if (input.kind == ModelKind::axisymmetric && axis[0] != 0)
    entry.fail("must point along y in an axisymmetric model.");
  return axis;
}

Vec3 read_centre(const Entry& entry, const Case& input) {
  const Vec3 centre = entry.point();
  if (input.kind == ModelKind::axisymmetric && centre[0] != 0)
    entry.fail("must lie on the axis, x = 0, in an axisymmetric model.");
  return centre;
}

void read_spin(const Table& spin, LoadInput& load, const Case& input) {
  if (spin.has("at")) load.at = read_centre(spin["at"], input);
  if (input.dimension() == 2 && !spin.has("axis")) {
    load.axis = Vec3::axis(input.kind == ModelKind::axisymmetric ? 1 : 2);
    return;
  }
  const Entry axis = spin["axis"];
  if (input.dimension() == 2 && axis.value().items.size() == 3)
    axis.fail(
        "has 2 entries in a 2D model. Leave it out to spin about z, or about y if the model "
        "is axisymmetric.");
  load.axis = read_axis(axis, input);
}

LoadInput::Kind kind_of_load(const Table& table) {
  for (int i = 0; i < count(load_keys); ++i)
    if (table.has(load_keys[i])) return static_cast<LoadInput::Kind>(i);
  table.fail("give one of " + quoted_list(load_keys) + '.');
}

void check_mass(const Table& table, const LoadInput& load, const Case& input) {
  const auto has_density = [](const MaterialInput& material) {
    return material.density.has_value();
  };
  if (input.materials.empty() ||
      std::any_of(input.materials.begin(), input.materials.end(), has_density))
    return;
  table[load_keys[static_cast<int>(load.kind)]].fail(
      "acts on mass, but no [[material]] gives a \"density\".");
}

void read_grip(const Table& table, RigidInput& rigid) {
  if (!table.has("on")) table.fail("give \"on\", a group that moves as one, or a \"shape\".");
  for (const char* key : {"normal", "radius", "axis", "points", "extrude"})
    table.refuse(key, "describes a shape, but this rigid has \"on\". Remove one of them.");
  rigid.flexible = table["flexible"].flag();
  if (table.has("at")) rigid.at = table["at"].point();
}

void read_plane(const Table& table, RigidInput& rigid, const Case& input) {
  for (const char* key : {"radius", "axis"})
    table.refuse(key, "does not apply to a plane, which has \"at\" and \"normal\".");
  rigid.at = table["at"].point();
  rigid.direction = table["normal"].direction();
  if (input.kind == ModelKind::axisymmetric && rigid.direction[0] != 0 && rigid.direction[1] != 0)
    table["normal"].fail(
        "must point along y or x in an axisymmetric model. A cone is a \"profile\".");
}

void read_round_shape(const Table& table, RigidInput& rigid, const Case& input) {
  if (rigid.shape == Shape::cylinder && input.kind == ModelKind::axisymmetric)
    table["shape"].fail(
        "cannot be \"cylinder\" in an axisymmetric model. For a bore or a shaft "
        "about the axis, use a \"plane\" whose normal points along x.");
  table.refuse("normal", "applies only to a plane. Remove it.");
  rigid.at = read_centre(table["at"], input);
  rigid.radius = table["radius"].number();
  rigid.direction = Vec3::axis(2);
  if (rigid.shape == Shape::cylinder && input.dimension() == 3)
    rigid.direction = table["axis"].direction();
  else
    table.refuse("axis", "applies only to a cylinder in 3D. Remove it.");
}

void read_shape(const Table& table, RigidInput& rigid, const Case& input) {
  table.refuse("on", "and \"shape\" are both given. A rigid is a group or a shape, not both.");
  if (table["flexible"].flag()) table["flexible"].fail("applies to a group, not to a shape.");
  for (const GroupInput& group : input.groups)
    if (group.name == table["name"].text())
      table["name"].fail(
          "is also that of a [[group]], so a contact could mean either. Rename one.");
  const int choice = 1 + table["shape"].choice();
  if (choice > static_cast<int>(Shape::cylinder)) {
    rigid.at = table.has("at") ? read_centre(table["at"], input) : Vec3{};
    return read_profile(table, rigid, input);
  }
  for (const char* key : {"points", "extrude"})
    table.refuse(key, "applies only to a profile. Remove it.");
  rigid.shape = static_cast<Shape>(choice);
  if (rigid.shape == Shape::plane)
    read_plane(table, rigid, input);
  else
    read_round_shape(table, rigid, input);
}

void read_inertia(const Table& table, RigidInput& rigid, const Case& input) {
  rigid.mass = table["mass"].number();
  if (table.has("inertia")) {
    const std::vector<Entry> items = table["inertia"].items();
    if (input.kind == ModelKind::axisymmetric)
      table["inertia"].fail("has no effect in an axisymmetric model, where nothing turns.");
    if (items.size() != 1 && (items.size() != 3 || input.dimension() == 2))
      table["inertia"].fail("must be one number, or in 3D three: about x, y and z.");
    for (int d = 0; d < 3; ++d) rigid.inertia[d] = items[d % items.size()].number();
  }
  if (!table.has("spring")) return;
  const Table spring = table.inner("spring");
  for (int motion = 0; motion < 6; ++motion) {
    const std::string& key = spring.schema().keys[motion].name;
    if (!has_motion(input.kind, motion))
      spring.refuse(key, "is no motion of a rigid in this kind of model. Remove it.");
    if (spring.has(key)) rigid.springs[motion] = spring[key].number();
  }
}

}  // namespace

void read_support(const Table& table, Case& input) {
  SupportInput support;
  support.on = table.selection("on");
  if (table.has("axes")) {
    support.axes = {table["axes"].directions(),
                    table["axes"].value().about(table.origin().subject)};
    if (support.axes->given.size() != 2)
      table["axes"].fail("must list two directions, those of its x and y.");
  }
  for (int& control : support.controls) control = add_control(Mode::free, table, input);
  add(table, support, input.supports, input);
}

void read_load(const Table& table, Case& input) {
  LoadInput load;
  load.kind = kind_of_load(table);
  const bool on_mass = load.kind == LoadInput::Kind::gravity || load.kind == LoadInput::Kind::spin;
  load.on = on_mass ? table.selection("on") : table["on"].selection();
  if (on_mass) check_mass(table, load, input);
  if (load.kind == LoadInput::Kind::spin) read_spin(table.inner("spin"), load, input);
  for (int& control : load.controls) control = add_control(Mode::value, table, input);
  add(table, load, input.loads, input);
}

void read_temperature(const Table& table, Case& input) {
  TemperatureInput temperature;
  temperature.on = table.selection("on");
  temperature.control = add_control(Mode::value, table, input);
  add(table, temperature, input.temperatures, input);
}

void read_bolt(const Table& table, Case& input) {
  BoltInput bolt;
  if (table.has("body")) {
    table.refuse("on",
                 "and \"body\" are both given. Name the section, or the bolt and a place in it.");
    bolt.at = table["at"].point();
  } else if (table.has("on")) {
    table.refuse("at", "applies only with \"body\". Remove it.");
  } else {
    table.fail(
        "the key \"on\" is missing. Give a section through the shank, or \"body\" and \"at\".");
  }
  bolt.on = table.selection(bolt.at ? "body" : "on");
  bolt.axis = read_axis(table["axis"], input);
  bolt.control = add_control(Mode::hold, table, input);
  add(table, bolt, input.bolts, input);
}

void read_rigid(const Table& table, Case& input) {
  RigidInput rigid;
  rigid.on = table.selection("on");
  if (table.has("shape"))
    read_shape(table, rigid, input);
  else
    read_grip(table, rigid);
  read_inertia(table, rigid, input);
  for (int& control : rigid.controls) control = add_control(Mode::motion, table, input);
  add(table, rigid, input.rigids, input);
}

void read_fixing(const Table& table, Case& input) {
  if (!table.has("fixed_to")) return;
  std::vector<std::string> names;
  for (const RigidInput& rigid : input.rigids) names.push_back(rigid.name);
  const auto index_of = [&](const std::string& name) {
    return static_cast<int>(std::find(names.begin(), names.end(), name) - names.begin());
  };
  const Entry entry = table["fixed_to"];
  const int own = index_of(table["name"].text());
  const int other = index_of(entry.text());
  if (other == count(names))
    entry.fail("names \"" + entry.text() + "\", which is no [[rigid]]." +
               did_you_mean(entry.text(), names));
  if (input.carrier(other) == own)
    entry.fail("leads back to this rigid. One of them must have its own motion.");
  if (input.rigids[own].flexible)
    entry.fail("is not available for a flexible grip. Remove one of them.");
  for (const char* key : {"mass", "inertia", "spring"})
    table.refuse(key, "cannot stand beside \"fixed_to\". Give it to the other rigid.");
  input.rigids[own].fixed_to = other;
  read_controls(table, input.rigids[own], input);
}

}  // namespace stickslip::input

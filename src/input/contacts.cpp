#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "controls.h"
#include "readers.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

using Mode = Control::Mode;
using Shape = RigidInput::Shape;

bool contains(const Selection& selection, const std::string& group) {
  return std::count(selection.groups.begin(), selection.groups.end(), group) > 0;
}

ContactInput::Side read_side(const Entry& entry, const Case& input) {
  ContactInput::Side side;
  side.on = entry.selection();
  side.name = fmt::format("{}", fmt::join(side.on.groups, "+"));
  for (int i = 0; i < count(input.rigids); ++i) {
    const RigidInput& rigid = input.rigids[i];
    if (rigid.shape == Shape::group || !contains(side.on, rigid.name)) continue;
    if (side.on.groups.size() > 1)
      entry.fail(
          fmt::format("lists the shape \"{}\" with others on one side. Give the shape a "
                      "[[contact]] of its own.",
                      rigid.name));
    side.rigid = i;
    side.on.groups.clear();
  }
  return side;
}

std::array<ContactInput::Side, 2> read_sides(const Entry& between, const Case& input) {
  const std::vector<Entry> entries = between.items();
  if (entries.size() != 2)
    between.fail("must list two sides, as in [\"a\", \"b\"]. A side may be a list of groups.");
  std::array sides{read_side(entries[0], input), read_side(entries[1], input)};
  if (sides[0].rigid >= 0 && sides[1].rigid >= 0)
    between.fail("names two rigid shapes. At least one side must be a part of the mesh.");
  for (const std::string& group : sides[0].on.groups) {
    if (!contains(sides[1].on, group)) continue;
    if (input.kinematics == Kinematics::small)
      between.fail(
          fmt::format("has \"{}\" on both sides. Self-contact needs finite kinematics: remove "
                      "kinematics = \"small\" from [model].",
                      group));
    if (sides[0].name != sides[1].name)
      between.fail(fmt::format(
          "has \"{}\" on both sides, which differ otherwise. For self-contact, make them the same.",
          group));
  }
  return sides;
}

/// The one that an entry names, which must be meshed.
int read_meshed_side(const Entry& entry, const std::array<ContactInput::Side, 2>& sides) {
  const std::vector<std::string> groups = entry.selection().groups;
  for (int i = 0; i < 2; ++i) {
    const auto on_side = [&](const std::string& group) {
      return group == sides[i].name || contains(sides[i].on, group);
    };
    if (!std::all_of(groups.begin(), groups.end(), on_side)) continue;
    if (sides[i].rigid >= 0)
      entry.fail(fmt::format("cannot be a rigid shape, which has no nodes. Use \"{}\".",
                             sides[1 - i].name));
    return i;
  }
  entry.fail(fmt::format("must name one of the two sides, \"{}\" or \"{}\".", sides[0].name,
                         sides[1].name));
}

void read_cut(const Table& table, ContactInput& contact) {
  table.refuse("between", "and \"along\" are both given. Name two sides or one inner surface.");
  table.refuse("points_on", "does not apply to a cut, whose two sides match. Remove it.");
  contact.along = table["along"].selection();
  const std::string name = fmt::format("{}", fmt::join(contact.along.groups, "+"));
  contact.sides[0].name = name + " (side A)";
  contact.sides[1].name = name + " (side B)";
}

void read_aperture(const Table& table, ContactInput& contact) {
  for (const char* key : {"transmissivity", "pore_pressure"})
    table.refuse(key, "and \"aperture\" are both given. Remove one of them.");
  contact.aperture = table["aperture"].field();
  if (!contact.aperture->uses_position() && !((*contact.aperture)() > 0))
    table["aperture"].fail(fmt::format("must be greater than 0, not {:g}.", (*contact.aperture)()));
}

void read_penetration(const Table& table, ContactInput& contact, Case& input) {
  if (!table.has("penetration")) return;
  if (contact.is_joined() || contact.is_cut() || contact.is_self || contact.is_general)
    table.refuse("penetration", "needs two different sides that can part, named in \"between\".");
  for (const char* key : {"pore_pressure", "aperture", "transmissivity"})
    table.refuse(key, "and \"penetration\" both give the fluid's pressure. Remove one of them.");
  if (!table.value().find("penetration")->is(Value::Kind::table))
    table["penetration"].fail(
        "must say where the fluid enters. Write { from = GROUP, pressure = ... }.");
  const Table fluid = table.inner("penetration");
  contact.penetration = {fluid["from"].selection(), fluid.selection("to"),
                         add_control(Mode::value, table, input)};
}

void read_damping(const Table& table, ContactInput& contact, const Case& input) {
  if (!table.has("radiation_damping")) return;
  const Entry damping = table["radiation_damping"];
  if (!damping.value().is_word("auto")) contact.radiation_damping = damping.number();
  for (const MaterialInput& material : input.materials) {
    if (!contact.radiation_damping && material.density.value_or(0) == 0)
      damping.fail(
          fmt::format("is \"auto\", but material \"{}\" has no \"density\". Give it one, or "
                      "give the damping as a number.",
                      material.name));
  }
}

void read_flow(const Table& table, ContactInput& contact, const Case& input) {
  if (table.has("aperture")) read_aperture(table, contact);
  for (const char* key : {"sealed", "transmissivity", "pore_side"}) {
    if (table.has("pore_pressure") && std::string(key) != "sealed")
      table.refuse(key, "has no effect where \"pore_pressure\" is prescribed. Remove one of them.");
    if (!input.has_porous_material())
      table.refuse(
          key,
          "applies between porous bodies, but no [[material]] gives \"biot\" or \"permeability\".");
  }
  contact.sealed = table["sealed"].flag();
  contact.transmissivity = table["transmissivity"].number();
  const Entry side = table["pore_side"];
  if (side.value().is_word("max")) return;
  if (side.value().is_word("mean")) {
    contact.pore_side = ContactInput::PoreSide::mean;
  } else if (side.value().is_word("min")) {
    contact.pore_side = ContactInput::PoreSide::min;
  } else {
    contact.pore_side = ContactInput::PoreSide::body;
    contact.pore_body = side.selection();
  }
}

void read_options(const Table& table, ContactInput& contact) {
  for (const char* key : {"adjust", "interference", "separation"}) {
    if (contact.is_joined()) table.refuse(key, "has no effect on a tie or a bond. Remove it.");
  }
  if (contact.compliance)
    table.refuse("separation", "does not apply to a contact with a \"compliance\". Remove it.");
  for (const char* key : {"adjust", "interference"}) {
    if (table.has("gap")) table.refuse(key, "and \"gap\" are both given. Remove one of them.");
  }
  if (table.has("adjust")) contact.adjust = table["adjust"].number();
  contact.interferes = table["interference"].flag();
  contact.separates = table["separation"].flag();
}

Vec3 read_tie_compliance(const Table& contact) {
  const Table table = contact.inner("compliance");
  for (const char* key : {"exponent", "damping"})
    table.refuse(key, "does not apply to a tie, which is linear. Remove it.");
  const auto inverse = [&](const char* key) {
    return table.has(key) ? 1 / table[key].number() : 0;
  };
  return {inverse("stiffness"), inverse("shear_stiffness"), inverse("shear_stiffness")};
}

void read_wear(const Table& table, ContactInput& contact) {
  if (!table.has("wear")) return;
  if (contact.is_joined()) table.refuse("wear", "does not apply to a tie or a bond. Remove it.");
  if (contact.is_cut() || contact.is_self || contact.is_general)
    table.refuse(
        "wear",
        "needs two different sides, named in \"between\". Give those a [[contact]] of their own.");
  for (const Table& side : table.inners("wear")) {
    std::optional<WearLaw>& law = contact.wear[read_meshed_side(side["on"], contact.sides)];
    if (law) side["on"].fail("names a side twice. Give each side one law.");
    if (side.has("archard") == side.has("energy"))
      side.fail("give its wear one of \"archard\" and \"energy\".");
    law = side.has("archard") ? WearLaw{side["archard"].number(), 0}
                              : WearLaw{0, side["energy"].number()};
  }
}

/// Reads all but the sides.
void add_contact(const Table& table, ContactInput contact, Case& input) {
  if (table.has("points_on"))
    contact.points_on = read_meshed_side(table["points_on"], contact.sides);
  contact.tied = table["tied"].flag();
  if (!contact.tied || contact.is_cut())
    table.refuse("reach", "applies only to a tie between two sides. Remove it.");
  if (table.has("reach")) contact.reach = table["reach"].number();
  contact.bond = table.has("bond");
  contact.compliance = table.has("compliance");
  if (contact.tied && contact.compliance) contact.tie_compliance = read_tie_compliance(table);
  read_flow(table, contact, input);
  contact.friction = add_control(Mode::value, table, input);
  contact.gap = add_control(Mode::free, table, input);
  contact.cohesion = add_control(Mode::value, table, input);
  contact.pore_pressure = add_control(Mode::free, table, input);
  add_laws(table, contact, input);
  if (table["friction"].value().find("direction") != nullptr)
    contact.direction = table.inner("friction")["direction"].direction();
  read_options(table, contact);
  read_wear(table, contact);
  if (!contact.tied)
    table.refuse("slip", "can be prescribed only in a tie. Give tied = true, or remove it.");
  if (table.has("slip")) {
    for (int& control : contact.slip.emplace()) control = add_control(Mode::value, table, input);
  }
  read_damping(table, contact, input);
  read_penetration(table, contact, input);
  add(table, contact, input.contacts, input);
  input.contacts.back().starts_active = read_activity(table, contact, input);
}

/// One contact for the bodies with each other, and one for each rigid shape.
void read_general(const Table& table, Case& input) {
  for (const char* key : {"tied", "bond", "gap", "points_on", "pore_pressure", "aperture"})
    table.refuse(key,
                 "needs two named sides, not between = \"all\". Give it a [[contact]] of its own.");
  if (input.has_porous_material())
    table["between"].fail(
        "is \"all\", but fluid flows only between two named sides. Name the pairs.");
  for (const ContactInput& other : input.contacts) {
    if (other.is_general)
      table["between"].fail(fmt::format(
          "is \"all\", as in contact \"{}\". Name the sides of one of them.", other.name));
  }
  ContactInput contact;
  contact.is_general = contact.is_self = true;
  contact.sides[0].name = contact.sides[1].name = "all";
  add_contact(table, contact, input);
  contact.is_self = false;
  for (int shape = 0; shape < count(input.rigids); ++shape) {
    if (input.rigids[shape].shape == Shape::group) continue;
    contact.sides[1] = {{}, shape, input.rigids[shape].name};
    add_contact(table, contact, input);
    input.contacts.back().name += '.' + input.rigids[shape].name;
  }
}

}  // namespace

void read_contact(const Table& table, Case& input) {
  ContactInput contact;
  if (table.has("along")) {
    read_cut(table, contact);
  } else if (table.has("between")) {
    const Value& between = *table.value().find("between");
    if (between.is(Value::Kind::text) && boost::iequals(between.text, "all"))
      return read_general(table, input);
    contact.sides = read_sides(table["between"], input);
    contact.is_self = contact.sides[0].on.groups == contact.sides[1].on.groups;
    input.finite = input.finite || contact.is_self;
    for (const char* key : {"tied", "gap", "points_on"}) {
      if (contact.is_self) table.refuse(key, "does not apply to self-contact. Remove it.");
    }
  } else {
    table.fail(
        "the key \"between\" is missing. Give the two sides, or an inner surface as \"along\".");
  }
  add_contact(table, contact, input);
}

bool read_activity(const Table& table, const ContactInput& contact, const Case& input) {
  if (contact.is_joined() || contact.is_cut())
    table.refuse("active", "does not apply to a tie, a bond or a cut. Remove it.");
  if (input.has_porous_material() || contact.aperture ||
      input.controls[contact.pore_pressure].mode != Mode::free)
    table.refuse("active", "does not apply where there is pore pressure. Remove it.");
  return table["active"].flag();
}

}  // namespace stickslip::input

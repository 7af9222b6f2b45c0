// Reads the laws of a contact.

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <map>
#include <set>

#include "controls.h"
#include "stickslip/core/span.h"
#include "stickslip/laws/interface_law.h"

namespace stickslip::input {
namespace {

using Mode = Control::Mode;

/// A law of no slip at all has no solution where a point would pull if it stuck, and overlap if it
/// opened. With this coefficient such a point slips as it lifts off, and no other does.
constexpr double rough_friction = 1000;

bool is_rough(const Value& friction, const Case& input) {
  return friction.is(Value::Kind::text) && boost::iequals(friction.text, "rough") &&
         input.parameters.count(friction.text) == 0;
}

Field tangent_of(const Entry& angle, const Case& input) {
  const Field degrees = angle.field();
  if (degrees.uses_position() || degrees.uses_time())
    return {"tan((" + angle.value().text + ") * pi / 180)", input.parameters, angle.origin(),
            input.tables};
  if (degrees() >= 90)
    angle.fail(fmt::format("is in degrees and must be less than 90, not {}.", degrees()));
  return Field(std::tan(degrees() * pi / 180), angle.origin());
}

/// True if the table gives any of the law's keys.
bool read_law(const Table& friction, const InterfaceLaw& law, const std::vector<int>& controls,
              Changes& changes) {
  bool is_given = false;
  for (int k = 0; k < count(law.keys); ++k) {
    if (!friction.has(law.keys[k].name)) continue;
    const Entry entry = friction[law.keys[k].name];
    changes[controls[k]] = {Mode::value,
                            !law.keys[k].words.empty() ? Field(entry.choice(), entry.origin())
                            : law.keys[k].is_whole     ? Field(entry.whole(), entry.origin())
                                                       : entry.field()};
    is_given = true;
  }
  return is_given;
}

void read_constants(const Table& table, const InterfaceLaw& law, const std::vector<int>& controls,
                    Case& input) {
  Vector values;
  for (int k = 0; k < count(law.keys); ++k) {
    const InterfaceLaw::Key& key = law.keys[k];
    values.push_back(key.fallback.value_or(0));
    if (!table.has(key.name) && key.fallback) continue;
    const Entry entry = table[key.name];
    values.back() = key.is_whole ? entry.whole() : entry.number();
    input.controls[controls[k]] = {Mode::value, Field(values.back(), entry.origin())};
  }
  const std::string fault = law.fault != nullptr ? law.fault(0, values.data()) : "";
  if (fault.empty()) return;
  const std::string key = fault.substr(0, fault.find(' '));
  if (table.has(key)) table[key].fail(fault.substr(key.size() + 1));
  table.fail(fault);
}

/// Whether a table that several laws share has only the keys of others.
bool leaves_to_others(const Table& table, const InterfaceLaw& law) {
  return !table.value().items.empty() &&
         std::none_of(law.keys.begin(), law.keys.end(),
                      [&](const InterfaceLaw::Key& key) { return table.has(key.name); });
}

/// Refuses a key that no complete law has.
void require_all_keys(const ContactInput& contact, const std::vector<Control>& controls) {
  const auto is_given = [&](int control) { return controls[control].mode != Mode::free; };
  std::set<int> used;
  std::vector<const char*> missing(contact.laws.size());
  for (int l = 0; l < count(missing); ++l) {
    const std::vector<InterfaceLaw::Key>& keys = interface_laws()[l].keys;
    for (int k = 0; k < count(keys); ++k) {
      if (!is_given(contact.laws[l][k]) && !keys[k].fallback) missing[l] = keys[k].name;
    }
    if (missing[l] == nullptr) used.insert(contact.laws[l].begin(), contact.laws[l].end());
  }
  for (int l = 0; l < count(missing); ++l) {
    for (const int control : contact.laws[l]) {
      if (is_given(control) && used.count(control) == 0)
        throw InputError(controls[control].value.origin(),
                         fmt::format("it needs \"{}\" too.", missing[l]));
    }
  }
}

}  // namespace

void add_laws(const Table& table, ContactInput& contact, Case& input) {
  std::map<std::pair<std::string, std::string>, int> by_key;
  const InterfaceLaw* normal = nullptr;
  for (const InterfaceLaw& law : interface_laws()) {
    std::vector<int>& controls = contact.laws.emplace_back();
    for (const InterfaceLaw::Key& key : law.keys) {
      const auto [entry, is_new] = by_key.try_emplace({law.table, key.name});
      if (is_new) entry->second = add_control(Mode::free, table, input);
      controls.push_back(entry->second);
    }
    if (law.is_friction() || !table.has(law.table) ||
        (contact.tie_compliance && law.table == "compliance") ||
        leaves_to_others(table.inner(law.table), law))
      continue;
    if (contact.tied)
      table[law.table].fail("has no effect on a tied contact. Remove it, or remove \"tied\".");
    read_constants(table.inner(law.table), law, controls, input);
    if (normal != nullptr && normal->table != law.table)
      table[law.table].fail(
          fmt::format("and \"{}\" both say how the gap follows the pressure. Remove one of them.",
                      normal->table));
    normal = &law;
  }
}

Changes read_friction(const Table& table, const ContactInput& contact, const Case& input) {
  Changes changes;
  if (is_rough(table["friction"].value(), input)) {
    changes[contact.friction] = {Mode::value, Field(rough_friction, table["friction"].origin())};
  } else if (!table["friction"].value().is(Value::Kind::table)) {
    changes[contact.friction] = {Mode::value, table["friction"].field()};
  } else {
    const Table friction = table.inner("friction");
    if (friction.value().items.empty())
      table["friction"].fail("is an empty table. Give \"static\", \"angle\" or \"cohesion\".");
    if (friction.has("static")) {
      friction.refuse("angle", "and \"static\" are both given. Remove one of them.");
      changes[contact.friction] = {Mode::value, friction["static"].field()};
    }
    if (friction.has("angle"))
      changes[contact.friction] = {Mode::value, tangent_of(friction["angle"], input)};
    if (friction.has("cohesion"))
      changes[contact.cohesion] = {Mode::value, friction["cohesion"].field()};
    for (int l = 0; l < count(contact.laws); ++l) {
      const InterfaceLaw& law = interface_laws()[l];
      if (!law.is_friction() || !read_law(friction, law, contact.laws[l], changes) ||
          law.base == nullptr)
        continue;
      for (const char* key : {"static", "angle"})
        friction.refuse(key,
                        fmt::format("and \"{}\" are both given. Remove one of them.", law.name()));
    }
  }
  // A plain coefficient ends a law that took its place.
  for (int l = 0; changes.count(contact.friction) > 0 && l < count(contact.laws); ++l) {
    for (const int control : contact.laws[l]) {
      if (interface_laws()[l].base != nullptr)
        changes[control] = {Mode::free, Field(0, table.origin())};
    }
  }
  return changes;
}

void check_friction_laws(const ContactInput& contact, const std::vector<Control>& controls,
                         int dimension) {
  require_all_keys(contact, controls);
  const InterfaceLaw* shape = nullptr;
  const InterfaceLaw* earlier = nullptr;
  for (int l = 0; l < count(contact.laws); ++l) {
    const InterfaceLaw& law = interface_laws()[l];
    const Control& first = controls[contact.laws[l].front()];
    if (first.mode == Mode::free) continue;
    const Origin& given = first.value.origin();
    if (law.base != nullptr && !contact.direction && dimension == 3)
      throw InputError(given, "it needs a \"direction\" in the [[contact]]'s friction.");
    if (law.project != nullptr && shape != nullptr)
      throw InputError(given, fmt::format("it and \"{}\" both shape the cone. Remove one of them.",
                                          shape->name()));
    if (law.project != nullptr) shape = &law;
    if (!law.is_friction()) continue;
    if (earlier != nullptr && (law.slide != nullptr || earlier->slide != nullptr))
      throw InputError(given, fmt::format("it does not go with \"{}\": rate-and-state friction "
                                          "takes no other law. Remove one of them.",
                                          earlier->name()));
    earlier = &law;
  }
}

}  // namespace stickslip::input

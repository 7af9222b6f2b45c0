#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "controls.h"
#include "readers.h"
#include "stickslip/core/span.h"

namespace stickslip::input {
namespace {

using Mode = Control::Mode;

constexpr double most_passes = 1e7;
/// Without wear, so many cycles cost little and all get their rows.
constexpr int most_plain_repeats = 1000;

template <class Item>
std::map<std::string, int> places_of(const std::vector<Item>& items) {
  std::map<std::string, int> places;
  for (const Item& item : items) places.emplace(item.name, count(places));
  return places;
}

template <class Item>
const Item* named(const std::vector<Item>& items, const std::map<std::string, int>& places,
                  const std::string& name) {
  const auto found = places.find(name);
  return found == places.end() ? nullptr : &items[found->second];
}

template <class... Lists>
std::vector<std::string> names_of(const Lists&... lists) {
  std::vector<std::string> names;
  names.reserve((lists.size() + ...));
  const auto append = [&](const auto& list) {
    for (const auto& item : list) names.push_back(item.name);
  };
  (append(lists), ...);
  return names;
}

std::string suggestion(const std::string& name, const std::vector<std::string>& names) {
  const std::string hint = did_you_mean(name, names);
  return hint.empty() && !names.empty() ? " Choose from " + quoted_list(names) + '.' : hint;
}

/// Reads `speed` as short for `spin.speed`.
Value with_speed_in_spin(Value given) {
  if (given.find("spin") != nullptr) return given;
  for (Value& item : given.items) {
    if (item.key != "speed") continue;
    const Value speed = item;
    item.kind = Value::Kind::table;
    item.key = "spin";
    item.items.assign(1, speed);
  }
  return given;
}

bool has_own_fluid(const ContactInput& contact, const Case& input) {
  return input.has_porous_material() || contact.aperture ||
         std::any_of(input.pores.begin(), input.pores.end(), [&](const PoreInput& pore) {
           return pore.contact == &contact - input.contacts.data();
         });
}

/// Flow, inertia and bonds have states of which one cycle does not tell whether they repeat.
bool jumps(const Table& repeat, const std::vector<int>& steps, const Case& input) {
  const auto is_static = [&](int step) {
    return input.steps[step].kind == StepInput::Kind::statics;
  };
  const bool can = std::all_of(steps.begin(), steps.end(), is_static) && !input.has_bonds() &&
                   !input.has_porous_material() && input.pores.empty() && !input.has_penetration();
  if (!repeat.has("jump"))
    return can && (input.has_wear() || repeat["times"].whole() > most_plain_repeats);
  if (!can && repeat["jump"].flag())
    repeat["jump"].fail("needs static steps, in a model without bonds or pore flow. Remove it.");
  return repeat["jump"].flag();
}

void add_step(StepInput step, Case& input) {
  input.passes.push_back({count(input.steps), 1});
  input.steps.push_back(std::move(step));
}

void refuse_idle_tables(const Case& input) {
  std::vector<bool> is_given(input.controls.size());
  std::vector<bool> is_loaded(input.controls.size());
  for (const StepInput& step : input.steps) {
    for (const auto& [control, change] : step.changes) {
      if (change.mode != Mode::free) is_given[control] = true;
      if (change.mode == Mode::value || change.mode == Mode::motion) is_loaded[control] = true;
    }
  }
  const auto acts = [&](int control) -> bool { return is_given[control]; };
  for (const SupportInput& support : input.supports)
    if (std::none_of(support.controls.begin(), support.controls.end(), acts))
      throw InputError(support.origin, "it holds nothing. Give a component, such as x = 0.");
  for (const PoreInput& pore : input.pores)
    if (!acts(pore.control))
      throw InputError(pore.origin, "give \"pressure\" or \"inflow\", here or in a step.");
  for (const BoltInput& bolt : input.bolts)
    if (!is_loaded[bolt.control])
      throw InputError(bolt.origin, "the key \"force\" is missing, and no step sets it.");
}

void follow_switches(Case& input) {
  std::set<int> inactive;
  for (int contact = 0; contact < count(input.contacts); ++contact) {
    if (!input.contacts[contact].starts_active) inactive.insert(contact);
  }
  std::map<std::set<int>, int> places{{{}, 0}};
  for (Pass& pass : input.passes) {
    for (const auto& [contact, is_active] : input.steps[pass.step].switches) {
      inactive.erase(contact);
      if (!is_active) inactive.insert(contact);
    }
    const auto [place, is_new] = places.try_emplace(inactive, count(places));
    if (is_new) input.inactive_contacts.emplace_back(inactive.begin(), inactive.end());
    pass.inactive = place->second;
  }
}

}  // namespace

StepReader::StepReader(const Case& input)
    : supports_(places_of(input.supports)),
      loads_(places_of(input.loads)),
      temperatures_(places_of(input.temperatures)),
      bolts_(places_of(input.bolts)),
      rigids_(places_of(input.rigids)),
      contacts_(places_of(input.contacts)),
      equations_(places_of(input.equations)),
      pores_(places_of(input.pores)) {}

/// What one `set.NAME` of a step changes.
Changes StepReader::read_changes(const Value& given, StepInput& changed, const Case& input) const {
  const std::string& name = given.key;
  const std::string& step = changed.origin.subject;
  if (!given.is(Value::Kind::table) || given.items.empty())
    throw InputError(given.about(step),
                     fmt::format("\"set.{0}\" names no key. Write set.{0}.KEY = value.", name));
  const auto as = [&](const char* kind, const Value& value) {
    return Table(value, schema_of(kind), input, step, "set." + name + '.', Table::Role::changes);
  };

  if (const auto* support = named(input.supports, supports_, name))
    return read_controls(as("support", given), *support, input);
  if (const auto* load = named(input.loads, loads_, name))
    return read_controls(as("load", with_speed_in_spin(given)), *load, input);
  if (const auto* temperature = named(input.temperatures, temperatures_, name))
    return read_controls(as("temperature", given), *temperature, input);
  if (const auto* bolt = named(input.bolts, bolts_, name))
    return read_controls(as("bolt", given), *bolt, input);
  if (const auto* rigid = named(input.rigids, rigids_, name))
    return read_controls(as("rigid", given), *rigid, input);
  if (const auto* contact = named(input.contacts, contacts_, name)) {
    const Table table = as("contact", given);
    if (input.controls[contact->gap].mode == Mode::free)
      table.refuse("gap", "can change only if the [[contact]] gives a gap to start from.");
    if (input.controls[contact->pore_pressure].mode == Mode::free && has_own_fluid(*contact, input))
      table.refuse("pore_pressure",
                   "can change only if the [[contact]] gives one to start from, since "
                   "porous bodies or a [[pore]] set it otherwise.");
    Changes changes;
    for (int c = 0; c < count(input.contacts); ++c) {
      const ContactInput& member = input.contacts[c];
      if (&member != contact && !(contact->is_general && contact->is_self && member.is_general))
        continue;
      if (member.is_general) table.refuse("pore_pressure", "needs two named sides.");
      changes.merge(read_controls(table, member, input));
      if (table.has("active")) changed.switches[c] = read_activity(table, member, input);
    }
    return changes;
  }
  if (const auto* equation = named(input.equations, equations_, name))
    return read_controls(as("equation", given), *equation, input);
  if (const auto* pore = named(input.pores, pores_, name))
    return read_controls(as("pore", given), *pore, input);
  throw InputError(
      given.about(step),
      fmt::format(
          "steps change only supports, loads, temperatures, bolts, rigids, contacts, equations and "
          "pores, and none is named \"{}\".{}",
          name,
          suggestion(name, names_of(input.supports, input.loads, input.temperatures, input.bolts,
                                    input.rigids, input.contacts, input.equations, input.pores))));
}

void StepReader::read_repeat(const Table& table, Case& input) {
  for (const Value& item : table.value().items)
    if (item.key != "name" && item.key != "repeat")
      table.refuse(item.key,
                   "cannot stand beside \"repeat\". Put it in the steps that are replayed.");

  const Table repeat = table.inner("repeat");
  std::vector<int> steps;
  for (const Entry& entry : repeat["steps"].items()) {
    const StepInput* step = named(input.steps, steps_, entry.text());
    if (step == nullptr)
      entry.fail(fmt::format("names \"{}\", which is not an earlier step or is itself a repeat.{}",
                             entry.text(), suggestion(entry.text(), names_of(input.steps))));
    steps.push_back(static_cast<int>(step - input.steps.data()));
  }
  const int times = repeat["times"].whole();
  if (count(input.passes) + static_cast<double>(times) * count(steps) > most_passes)
    repeat["times"].fail(fmt::format("asks for more than {} runs of steps in all.", most_passes));

  if (jumps(repeat, steps, input))
    input.jumping_repeats.push_back({count(input.passes), count(steps), times});
  for (int time = 0; time < times; ++time)
    for (const int step : steps) input.passes.push_back({step, ++runs_[step]});
}

void StepReader::operator()(const Table& table, Case& input) {
  if (table.has("repeat")) return read_repeat(table, input);
  StepInput step;
  step.name = table["name"].text();
  step.origin = table.origin();
  step.duration = table["duration"].number();
  step.kind = static_cast<StepInput::Kind>(table["kind"].choice());
  if (step.kind == StepInput::Kind::consolidation && !input.has_porous_material() &&
      !input.has_apertures())
    table["kind"].fail(
        "is \"consolidation\", but no material is porous. Give a [[material]] a \"permeability\", "
        "a contact an \"aperture\", or make the step static.");
  step.ramp = table.has("ramp") ? table["ramp"].flag() : step.kind == StepInput::Kind::statics;
  if (table.has("increments")) step.increments = table["increments"].whole();
  if (step.kind != StepInput::Kind::dynamic)
    table.refuse("damping", "applies only to a step with kind = \"dynamic\". Remove it.");
  if (table.has("damping")) {
    step.mass_damping = table.inner("damping")["mass"].number();
    step.stiffness_damping = table.inner("damping")["stiffness"].number();
  }
  if (const Value* set = table.value().find("set"))
    for (const Value& given : set->items) step.changes.merge(read_changes(given, step, input));
  steps_.emplace(step.name, count(input.steps));
  runs_.push_back(1);
  add_step(std::move(step), input);
}

void complete_steps(Case& input) {
  if (input.steps.empty()) {
    StepInput step;
    step.name = "load";
    step.origin = {input.file.string(), 0, "step \"load\""};
    add_step(std::move(step), input);
  }
  // `insert` leaves alone what a step has set itself.
  for (int i = 0; i < count(input.controls); ++i)
    input.steps[0].changes.insert({i, input.controls[i]});
  for (StepInput& step : input.steps)
    for (const BoltInput& bolt : input.bolts)
      step.changes.insert({bolt.control, {Mode::hold, Field(0, bolt.origin)}});
  follow_switches(input);
  refuse_idle_tables(input);
}

}  // namespace stickslip::input

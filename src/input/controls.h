#pragma once

#include "table.h"

// The keys that steps can change. A table and a step's `set.NAME` are read by the same function.
namespace stickslip::input {

/// Controls by their index in Case::controls.
using Changes = std::map<int, Control>;

Changes read_controls(const Table& table, const SupportInput& support, const Case& input);
Changes read_controls(const Table& table, const LoadInput& load, const Case& input);
Changes read_controls(const Table& table, const TemperatureInput& temperature, const Case& input);
Changes read_controls(const Table& table, const BoltInput& bolt, const Case& input);
Changes read_controls(const Table& table, const RigidInput& rigid, const Case& input);
Changes read_controls(const Table& table, const ContactInput& contact, const Case& input);
Changes read_controls(const Table& table, const EquationInput& equation, const Case& input);
Changes read_controls(const Table& table, const PoreInput& pore, const Case& input);

/// Gives a contact the controls of all laws, and reads the laws that have tables of their own.
void add_laws(const Table& table, ContactInput& contact, Case& input);
/// The part of a contact's controls that stands under a contact's `friction`.
Changes read_friction(const Table& table, const ContactInput& contact, const Case& input);
/// Refuses laws that lack a key, or exclude each other, while the controls are these.
void check_friction_laws(const ContactInput& contact, const std::vector<Control>& controls,
                         int dimension);

/// The value of `active`.
bool read_activity(const Table& table, const ContactInput& contact, const Case& input);

/// A new control, as it is when its key is left out.
int add_control(Control::Mode mode, const Table& table, Case& input);

/// Names a table, gives its controls their values and appends it to its list.
template <class Item>
void add(const Table& table, Item item, std::vector<Item>& list, Case& input) {
  item.name = table["name"].text();
  item.origin = table.origin();
  for (auto [index, control] : read_controls(table, item, input)) {
    if (control.mode == Control::Mode::hold)
      control.mode = Control::Mode::motion;  // nothing has moved yet
    input.controls[index] = control;
  }
  list.push_back(std::move(item));
}

/// The key of each LoadInput::Kind.
inline const std::vector<std::string> load_keys{"pressure", "traction", "force",
                                                "gravity",  "spin",     "nodal_force"};

}  // namespace stickslip::input

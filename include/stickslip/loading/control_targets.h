#pragma once

#include <optional>

#include "stickslip/solid/loads.h"

namespace stickslip {

/// What a control acts on, through the whole run.
struct ControlTarget {
  enum class Role {
    none,
    support,
    scalar,
    load,
    follower,
    spin,
    gap,
    friction,
    cohesion,
    law,
    pore_pressure,
    pore,
    temperature,
    uniform  ///< one number: of an equation, a penetrating fluid or the slip of a tie
  };

  Role role = Role::none;
  int table = 0;  ///< among those of its kind
  int component = 0;
  std::string name;
  std::optional<NodalLoad> nodal;  ///< of a load or a spin
  std::vector<int> nodes;          ///< of a temperature
  /// A load that never depends on place has one value at most: the factor on its `unit_forces`.
  bool is_uniform = false;
  Vector unit_forces;

  /// The forces of a load or a spin are the product of these two.
  const Vector& pattern(const Vector& values) const { return is_uniform ? unit_forces : values; }
  double factor(const Vector& values) const {
    if (!is_uniform) return 1;
    return values.empty() ? 0 : role == Role::spin ? values[0] * values[0] : values[0];
  }
  /// A property of a contact, which changes without a ramp.
  bool is_property() const {
    return role == Role::friction || role == Role::cohesion || role == Role::law;
  }
  bool is_by_point() const {
    return is_property() || role == Role::gap || role == Role::pore_pressure;
  }
  /// NAME.KEY, while the control is `given` so.
  std::string key(const Control& given) const;
};

/// By control. Collective.
std::vector<ControlTarget> control_targets(const Solid& solid);

}  // namespace stickslip

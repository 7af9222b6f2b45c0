#pragma once

#include "stickslip/fluid/fluid.h"
#include "stickslip/loading/control_targets.h"

namespace stickslip {

/// All controls at one moment. A support has a motion for each Dirichlet constraint, or a force
/// while it is being released; a scalar has its motion or load; a load the forces of its NodalLoad
/// or a factor on them, or if it follows the surface its pressure_samples; a contact's control a
/// value for each of this rank's points; a pore a pressure for each row of its spot, or its inflow;
/// a temperature one for each of its warmed_nodes. A load, a cohesion or a contact's pore pressure
/// that is zero may have no values.
struct ControlValues {
  Clock clock;
  ValuesByControl values;
  Vector nominal;  ///< the number that the case file would give, for a control that is uniform
};

/// Evaluates the field of a control at the places where it acts. Calls are collective.
class ControlSampler {
 public:
  /// `fluid` is null in a model without pores.
  ControlSampler(const Solid& solid, const std::vector<std::vector<DirichletConstraint>>& dirichlet,
                 const std::vector<Interface>& interfaces, const Fluid* fluid);

  const Solid& solid() const { return solid_; }
  const Fluid* fluid() const { return fluid_; }
  int controls() const { return count(targets_); }
  const ControlTarget& target(int control) const { return targets_[control]; }
  const std::vector<DirichletConstraint>& dirichlet(int control) const {
    return dirichlet_[control];
  }

  const Ownership& points_of(int contact) const { return interfaces_[contact].owned; }

  /// The values of a control that is `given` so.
  Vector sample(int control, const Control& given, const Clock& clock) const;
  /// At which its field is evaluated; the same on all ranks.
  std::vector<Vec3> places(int control, const Control& given) const;
  /// One number for a control's values: their mean.
  double typical(const Vector& values) const;
  /// Before the first step.
  ControlValues at_rest() const;

 private:
  Vector sample_contact(const ControlTarget& target, const Control& given,
                        const Clock& clock) const;
  Vector sample_pore(const ControlTarget& target, const Control& given, const Clock& clock) const;
  Vector meshed_gaps(int contact) const;
  Vector initial_pore_pressures(int contact) const;
  Vector values_at_rest(int control) const;

  const Solid& solid_;
  const std::vector<std::vector<DirichletConstraint>>& dirichlet_;
  const std::vector<Interface>& interfaces_;
  const Fluid* fluid_;
  std::vector<ControlTarget> targets_;
};

}  // namespace stickslip

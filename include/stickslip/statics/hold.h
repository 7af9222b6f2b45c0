#pragma once

#include "stickslip/statics/rigid_model.h"

// Whether friction can hold rigid bodies. No call communicates.
namespace stickslip {

/// On the side named first, in the point's frame.
struct PointForce {
  Vec3 force;
  double torque = 0;  ///< about the normal
};

/// By contact and point.
using ContactForces = std::vector<std::vector<PointForce>>;

/// A motion that the loads drive and that no admissible forces can stop. Where it slides it also
/// lifts, at the angle of friction.
struct Escape {
  struct Body {
    std::string name;
    Vec3 translation;  ///< of its centre
    Vec3 rotation;
  };
  struct Contact {
    enum class Action { opens, pivots, slides, twists, yields };
    std::string name;
    Action action = Action::opens;
    Vec3 direction{};  ///< of the first side's sliding or turning
  };
  std::vector<Body> bodies;       ///< those that move; the fastest has about unit speed
  std::vector<Contact> contacts;  ///< those that do not stay stuck
};

struct HoldReport {
  bool supported = false;
  bool environment_stable = false;           ///< supported without the manipulators
  bool force_closure = false;                ///< any load is held, given enough normal force
  std::optional<double> manipulator_force;   ///< the least summed normal force, if supported
  std::optional<double> min_friction_scale;  ///< empty if no friction is enough
  /// The extra force at any one body's centre that is held in all directions tried, over the body's
  /// weight. It is 0 if the bodies are not supported, and may be infinite.
  double margin = 0;
  double held_fraction = 1;  ///< of the loads; between 0 and 1 only by `max_force` or cohesion
  ContactForces forces;      ///< if supported
  Escape escape;             ///< if not
};

/// Forces that hold the bodies, if there are any: those with the least manipulator force or,
/// without manipulators, the least normal force. It takes one linear program.
std::optional<ContactForces> holding_forces(const RigidModel& model);

/// Whether the forces balance the loads and keep within the exact cones and the limits.
bool are_admissible(const RigidModel& model, const ContactForces& forces);

struct Resultant {
  Vec3 force;  ///< in global axes
  double normal_force = 0;
};

Resultant resultant(const RigidContact& contact, const std::vector<PointForce>& forces);

double manipulator_force(const RigidModel& model, const ContactForces& forces);

std::optional<double> min_friction_scale(const RigidModel& model);

/// For a model that is not supported.
Escape escape_of(const RigidModel& model);

HoldReport hold(const RigidModel& model);

/// The worst of each figure. The forces or the escape are those of the report with the index
/// `governing`.
HoldReport worst_of(const std::vector<HoldReport>& reports);

/// The first that is not supported, else the first with the least margin.
int governing(const std::vector<HoldReport>& reports);

}  // namespace stickslip

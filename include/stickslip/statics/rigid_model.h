#pragma once

#include "stickslip/core/dense.h"
#include "stickslip/input/hold_file.h"

namespace stickslip {

/// What a unit of one motion does to a body or a contact point.
struct Lever {
  int motion = 0;
  Vec3 translation;
  Vec3 rotation;
};

struct RigidPoint {
  Vec3 position;
  Mat3 frame;  ///< the normal, into the side named first; the pyramid's first edge; the third
  std::vector<Lever> levers;  ///< the first side's motion relative to the second, in that frame
  double friction = 0;
  double cohesion = 0;     ///< the shear force that it carries without pressure
  double torsion_arm = 0;  ///< the torque at which it twists, over the force at which it slides
};

struct RigidContact {
  std::string name;
  std::vector<RigidPoint> points{};
  double max_force = HUGE_VAL;  ///< of the summed normal forces
  bool by_manipulator = false;
  bool tied = false;  ///< its points carry any force
};

struct RigidBody {
  std::string name;
  double size = 0;
  double weight = 0;            ///< the unit of the margin
  std::vector<Lever> levers{};  ///< of its centre, in global axes
};

/// Rigid bodies in generalised coordinates. A unit of each motion moves points by about a unit of
/// length, so that all the loads are forces.
struct RigidModel {
  int dimension = 3;
  int edges = 8;
  Vector loads;  ///< the work that they do in a unit of each motion
  std::vector<RigidBody> bodies;
  std::vector<RigidContact> contacts;
};

/// The contact's own coefficient, else that of the body with the higher priority, else the larger.
double pair_friction(const HoldProblem& problem, const HoldContact& contact);

RigidModel rigid_model(const HoldProblem& problem);

}  // namespace stickslip

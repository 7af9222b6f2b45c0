// Finds forces that hold, and checks them without the linear program.
#include <algorithm>

#include "cone_program.h"
#include "stickslip/core/errors.h"
#include "stickslip/core/span.h"

namespace stickslip {

using namespace statics;

std::optional<ContactForces> holding_forces(const RigidModel& model) {
  const ConeProgram cones(model, ConeProgram::Goal::least_force);
  Simplex simplex(cones.program);
  if (!simplex.solve()) return std::nullopt;
  ContactForces forces = cones.forces(simplex.solution());
  if (!are_admissible(model, forces))
    throw SystemError(
        "the forces that GLPK found break the balance or a friction cone. Look for sizes or loads "
        "that differ by many orders of magnitude.");
  return forces;
}

bool are_admissible(const RigidModel& model, const ContactForces& forces) {
  Vector residual = model.loads;
  double total = 0;
  double excess = 0;
  for (int c = 0; c < count(forces); ++c) {
    const RigidContact& contact = model.contacts[c];
    double pressing = 0;
    for (int p = 0; p < count(forces[c]); ++p) {
      const RigidPoint& point = contact.points[p];
      const auto& [force, torque] = forces[c][p];
      for (const Lever& lever : point.levers)
        residual[lever.motion] += dot(force, lever.translation) + torque * lever.rotation[0];
      total += norm(force);
      pressing += force[0];
      if (contact.tied) continue;
      const double shear =
          norm(Vec3{torque == 0 ? 0 : torque / point.torsion_arm, force[1], force[2]});
      excess = std::max({excess, -force[0], shear - point.friction * force[0] - point.cohesion});
    }
    excess = std::max(excess, pressing - contact.max_force);
  }
  return std::isfinite(total) && std::max(excess, largest(residual)) <=
                                     Simplex::tolerance * (100 * largest(model.loads) + total);
}

Resultant resultant(const RigidContact& contact, const std::vector<PointForce>& forces) {
  Resultant sum;
  for (int p = 0; p < count(forces); ++p) {
    sum.force += forces[p].force * contact.points[p].frame;
    sum.normal_force += forces[p].force[0];
  }
  return sum;
}

double manipulator_force(const RigidModel& model, const ContactForces& forces) {
  double sum = 0;
  for (int c = 0; c < count(forces); ++c) {
    if (model.contacts[c].by_manipulator)
      sum += resultant(model.contacts[c], forces[c]).normal_force;
  }
  return sum;
}

}  // namespace stickslip

#include "cone_program.h"

#include <algorithm>

#include "stickslip/core/span.h"

namespace stickslip::statics {
namespace {

/// Unit vectors of (torque, shear, shear): the corners of a polygon in the circle of shears. With
/// `twists`, its copies at other latitudes and the poles too, as a soft finger's limit surface is
/// a sphere in these terms.
std::vector<Vec3> corners_of(const RigidModel& model, bool twists) {
  if (model.dimension == 2) return {{0, 1, 0}, {0, -1, 0}};
  std::vector<Vec3> corners;
  corners.reserve(model.edges);
  for (int k = 0; k < model.edges; ++k) {
    const double angle = 2 * pi * k / model.edges;
    corners.emplace_back(0, std::cos(angle), std::sin(angle));
  }
  if (!twists) return corners;
  const int rings = std::min((model.edges + 3) / 4, 16);
  for (const int side : {-1, 1}) {
    corners.emplace_back(side, 0, 0);
    for (int ring = 1; ring < rings; ++ring) {
      const double latitude = side * pi / 2 * ring / rings;
      for (int k = 0; k < model.edges; ++k)
        corners.push_back(std::cos(latitude) * corners[k] + Vec3{std::sin(latitude), 0, 0});
    }
  }
  return corners;
}

}  // namespace

ConeProgram::ConeProgram(const RigidModel& model, Goal goal, double friction_scale)
    : unit(largest(model.loads) > 0 ? largest(model.loads) : 1), model_(model) {
  for (const double load : model.loads) program.add_row(-load / unit, -load / unit);
  const std::vector<Vec3> hard = corners_of(model, false);
  std::vector<Vec3> soft;
  const bool manipulated = std::any_of(model.contacts.begin(), model.contacts.end(),
                                       [](const RigidContact& c) { return c.by_manipulator; });

  for (int c = 0; c < count(model.contacts); ++c) {
    const RigidContact& contact = model.contacts[c];
    const double price = goal == Goal::least_force && contact.by_manipulator == manipulated ? 1 : 0;
    const int cap =
        contact.max_force < HUGE_VAL ? program.add_row(-HUGE_VAL, contact.max_force / unit) : -1;
    for (int p = 0; p < count(contact.points); ++p) {
      const RigidPoint& point = contact.points[p];
      if (point.levers.empty()) continue;
      if (contact.tied) {
        for (int i = 0; i < 2 * model.dimension; ++i)
          add_edge({c, p, {(i % 2 == 0 ? 1 : -1) * Vec3::axis(i / 2)}}, price, -1, 0);
        continue;
      }
      if (point.cohesion > 0) {
        const int row = program.add_row(-HUGE_VAL, point.cohesion / unit);
        for (const Vec3& corner : hard) add_edge({c, p, {corner}}, 0, row, 1);
      }
      if (point.torsion_arm > 0 && soft.empty()) soft = corners_of(model, true);
      const double friction = friction_scale * point.friction;
      const double normal = 1 / std::sqrt(1 + friction * friction);
      for (const Vec3& corner : point.torsion_arm > 0 ? soft : hard) {
        const Vec3 shear = normal * friction * corner;
        add_edge({c, p, {{normal, shear[1], shear[2]}, point.torsion_arm * shear[0]}},
                 price * normal, cap, normal);
        if (friction == 0) break;
      }
    }
  }
}

void ConeProgram::add_edge(const Edge& edge, double cost, int limit_row, double share) {
  const auto& [force, torque] = edge.force;
  for (const Lever& lever : model_.contacts[edge.contact].points[edge.point].levers)
    program.enter(lever.motion, dot(force, lever.translation) + torque * lever.rotation[0]);
  if (limit_row >= 0) program.enter(limit_row, share);
  program.end_column(cost, HUGE_VAL);
  edges_.push_back(edge);
}

ContactForces ConeProgram::forces(const double* solution) const {
  ContactForces result;
  result.reserve(model_.contacts.size());
  for (const RigidContact& contact : model_.contacts) result.emplace_back(contact.points.size());
  for (int k = 0; k < count(edges_); ++k) {
    if (solution[k] <= 0) continue;
    PointForce& sum = result[edges_[k].contact][edges_[k].point];
    sum.force += unit * solution[k] * edges_[k].force.force;
    sum.torque += unit * solution[k] * edges_[k].force.torque;
  }
  return result;
}

}  // namespace stickslip::statics

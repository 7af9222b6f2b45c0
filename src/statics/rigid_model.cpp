#include "stickslip/statics/rigid_model.h"

#include <algorithm>

#include "stickslip/core/span.h"

namespace stickslip {
namespace {

using Role = HoldBody::Role;

/// The mean radius of a Hertzian patch, weighted with its pressure, over its outer radius.
constexpr double hertz_arm = 3 * pi / 16;

Mat3 frame_of(const HoldContact& contact, int dimension) {
  const Vec3& normal = contact.normal;
  if (dimension == 2) return frame_from(normal);
  const Vec3 edge = contact.direction.value_or(Vec3::axis(std::abs(normal[0]) < 0.999 ? 0 : 2));
  const Vec3 third = normalized(cross(normal, edge));
  return {{normal, cross(third, normal), third}};
}

/// The distance from a body's centre to its farthest contact point.
double reach_of(const HoldProblem& problem, int body) {
  double reach = 0;
  for (const HoldContact& contact : problem.contacts) {
    if (contact.between[0] != body && contact.between[1] != body) continue;
    for (const Vec3& point : contact.points)
      reach = std::max(reach, norm(point - problem.bodies[body].centre) + contact.radius);
  }
  return reach > 0 ? reach : 1;
}

void add_body(const HoldProblem& problem, int index, RigidModel& model) {
  const HoldBody& given = problem.bodies[index];
  RigidBody& body = model.bodies.emplace_back(RigidBody{given.name});
  if (given.role != Role::free) return;
  const double reach = reach_of(problem, index);
  const Vec3 force = given.mass * (problem.gravity - given.acceleration) + given.force;
  body.size = 2 * reach;
  body.weight = given.mass * norm(problem.gravity);
  if (body.weight == 0) body.weight = std::max(norm(force), norm(given.moment) / reach);

  const auto add = [&](const Vec3& translation, const Vec3& rotation) {
    body.levers.push_back({count(model.loads), translation, rotation});
    model.loads.push_back(problem.safety_factor *
                          (dot(force, translation) + dot(given.moment, rotation)));
  };
  for (int i = 0; i < problem.dimension; ++i) add(Vec3::axis(i), {});
  for (int i = problem.dimension == 3 ? 0 : 2; i < 3; ++i) add({}, Vec3::axis(i) / reach);
}

void add_contact(const HoldProblem& problem, const HoldContact& given, RigidModel& model) {
  RigidContact& contact =
      model.contacts.emplace_back(RigidContact{given.name, {}, given.max_force});
  for (const int body : given.between)
    contact.by_manipulator |= problem.bodies[body].role == Role::manipulator;
  const Mat3 frame = frame_of(given, problem.dimension);
  const double friction = pair_friction(problem, given);
  const double arm = given.model == HoldContact::Model::soft ? hertz_arm * given.radius : 0;
  contact.points.reserve(given.points.size());
  for (const Vec3& position : given.points) {
    RigidPoint& point =
        contact.points.emplace_back(RigidPoint{position, frame, {}, friction, 0, arm});
    point.levers.reserve(12);
    for (const int body : given.between) {
      const Mat3 signed_frame = (body == given.between[0] ? 1 : -1) * frame;
      const Vec3 offset = position - problem.bodies[body].centre;
      for (const auto& [motion, translation, rotation] : model.bodies[body].levers)
        point.levers.push_back({motion, signed_frame * (translation + cross(rotation, offset)),
                                signed_frame * rotation});
    }
  }
}

}  // namespace

double pair_friction(const HoldProblem& problem, const HoldContact& contact) {
  if (contact.model == HoldContact::Model::frictionless) return 0;
  if (contact.friction) return *contact.friction;
  const auto rank = [&](int side) {
    const HoldBody& body = problem.bodies[contact.between[side]];
    return std::tuple(body.friction.has_value(), body.priority, body.friction.value_or(0));
  };
  return std::get<2>(std::max(rank(0), rank(1)));
}

RigidModel rigid_model(const HoldProblem& problem) {
  RigidModel model;
  model.dimension = problem.dimension;
  model.edges = problem.edges;
  for (int body = 0; body < count(problem.bodies); ++body) add_body(problem, body, model);
  for (const HoldContact& contact : problem.contacts) add_contact(problem, contact, model);
  return model;
}

}  // namespace stickslip

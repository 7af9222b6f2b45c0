#include "stickslip/contact/pairing/jump_map.h"

#include <numeric>

#include "stickslip/core/invariants.h"
#include "stickslip/core/rotation.h"
#include "stickslip/fem/face.h"

namespace stickslip {
namespace {

/// Turns the tie of the translation into that of the rotation, times the `length`.
GripJump rotation_jump(const Solid& solid, const Region& region, double total, double length,
                       GripJump jump) {
  // Consistent levers, so that a moment spreads as a linear traction.
  std::vector<Vec3> levers(region.nodes.size());
  for (int d = 0; d < solid.dimension(); ++d) {
    const Vector parts = node_shares(solid.model(), region, solid.section(),
                                     [&](const Vec3& at) { return at[d] - jump.centre[d]; });
    for (int i = 0; i < count(parts); ++i) levers[i][d] = parts[i] / total;
  }
  Mat3 inertia;
  for (int i = 0; i < count(levers); ++i) {
    const Vec3 arm = solid.model().nodes[region.nodes[i]].position - jump.centre;
    inertia += dot(levers[i], arm) * Mat3::identity() - outer(levers[i], arm);
  }
  if (solid.dimension() == 2) inertia = inertia[2][2] * outer(Vec3::axis(2), Vec3::axis(2));

  // Row i of `turn` takes a moment to a rotation about principal axis i, times the length.
  Mat3 axes;
  Mat3 turn;
  jump.tied_directions = {};
  int row = 0;
  for (const auto& [moment, axis] : principal_axes(inertia)) {
    if (moment <= 1e-12 * length * length) continue;
    axes[row] = axis;
    turn[row] = length / moment * axis;
    jump.tied_directions[row][row] = 1;
    ++row;
  }
  for (int i = 0; i < count(levers); ++i) jump.weights[i].matrix = turn * crossing(levers[i]);
  jump.by_motion = {};
  for (int d = 0; d < 3; ++d) jump.by_motion[3 + d] = -length * (axes * Vec3::axis(d));
  return jump;
}

}  // namespace

// Supports overrule a tie or a gap. A prescribed slip still meets friction, and a prescribed
// opening a bond.
PointJump::PointJump(const ContactInput& input, const ContactPoint& point,
                     const Restraint& restraint)
    : has_gap(input.bond || input.tie_compliance || restraint.leaves_free(point.frame[0])) {
  const Vec3& normal = point.frame[0];
  const Mat3 ignored = input.tied && !input.tie_compliance ? restraint.prescribed()
                       : has_gap                           ? Mat3{}
                                                           : outer(normal, normal);
  frame = point.frame * (Mat3::identity() - ignored);
  for (const auto& [node, weight] : point.nonmortar)
    weights.push_back({node, weight * frame * restraint.block(point.nonmortar, node)});
  for (const auto& [node, weight] : point.mortar)
    weights.push_back({node, -weight * frame * restraint.block(point.mortar, node)});
}

std::vector<GripJump> grip_jumps(const Solid& solid, int rigid) {
  const Model& model = solid.model();
  const Region& region = model.rigids[rigid];
  const Vector shares = node_shares(model, region, solid.section());
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  const auto position = [&](int i) { return model.nodes[region.nodes[i]].position; };
  const double length = model.bodies[model.nodes[region.nodes[0]].body].size;
  const int material = region.face_materials.empty() ? 0 : region.face_materials[0];
  const bool is_axisymmetric = solid.section().axisymmetric();

  GripJump jump;
  jump.area = std::pow(length, solid.dimension() - 1) * solid.section().depth({length, 0, 0});
  jump.stiffness = solid.input().material(material).young / length;
  jump.tied_directions = is_axisymmetric ? outer(Vec3::axis(1), Vec3::axis(1)) : Mat3::identity();
  jump.centre = position(0);
  for (int i = 0; i < count(shares); ++i) {
    jump.centre += shares[i] / total * (position(i) - position(0));
    jump.weights.push_back({region.nodes[i], shares[i] / total * jump.tied_directions});
  }
  for (int motion = 0; motion < 6; ++motion)
    jump.by_motion[motion] = -solid.rigid_displacement(rigid, motion, jump.centre);
  if (is_axisymmetric) return {jump};
  return {jump, rotation_jump(solid, region, total, length, jump)};
}

}  // namespace stickslip

#include <utility>

#include "stickslip/contact/pairing/corotated_point.h"
#include "stickslip/core/invariants.h"

namespace stickslip {
namespace {

class Corotated : public Pairing {
 public:
  Corotated(const Solid& meshed, std::vector<CorotatedPoint> points)
      : meshed_(meshed_placement(meshed)), points_(std::move(points)) {}

  std::vector<ContactKinematics> evaluate(const PairingTrial& trial, int first_point,
                                          ContactTerms& terms) const override {
    BlockTerms blocks(trial.solid, terms);
    std::vector<ContactKinematics> kinematics;
    kinematics.reserve(points_.size());
    for (int p = 0; p < count(points_); ++p)
      kinematics.push_back(points_[p].evaluate(trial, meshed_, first_point + p, blocks));

    return kinematics;
  }

 private:
  Placement meshed_;

  std::vector<CorotatedPoint> points_;
};

/// The mortar nodes whose faces turn a point. An arm turns with all of them, as its lever does in
/// small kinematics. A mere frame needs only the nearest, which keeps the matrix sparse.
std::vector<Share> turning_nodes(const ContactPoint& point) {
  if (!point.swings.empty()) return point.mortar;
  double most = 0;
  for (const Share& share : point.mortar) most = std::max(most, share.weight);
  std::vector<Share> nearest;
  double total = 0;
  for (const Share& share : point.mortar) {
    if (share.weight < 0.61 * most) continue;  // no regular mesh has that ratio
    nearest.push_back(share);
    total += share.weight;
  }
  for (Share& share : nearest) share.weight /= total;
  return nearest;
}

/// On a plane of symmetry a point turns only about that plane's normal. Its half of the patch would
/// tilt it, and give it a slip across the plane that no force can take back.
std::optional<Vec3> axis_of(const ContactPoint& point, const Restraint& restraint, int dimension) {
  const Mat3& held = restraint.prescribed();
  if (norm(held) == 0 || norm(held * point.frame[0]) >= 0.5) return only_axis(dimension);
  const bool has_one_plane = dimension == 3 && norm(held) < 1.2;
  return has_one_plane ? principal_axes(held).back().second : Vec3{};
}

}  // namespace

std::unique_ptr<Pairing> corotated_pairing(const Solid& meshed, const ConstraintSet& constraints,
                                           const Interface& interface, int contact) {
  const int rigid = meshed.input().carrier(interface.rigid);
  const SurfacePatches patches(meshed.model(),
                               meshed.model().contacts[contact][1 - interface.side]);
  const SurfacePatches own_patches(meshed.model(),
                                   meshed.model().contacts[contact][interface.side]);
  std::vector<CorotatedPoint> points;
  for (const ContactPoint& point : interface.points) {
    std::vector<CorotatedPoint> parts;
    for (const auto& [part, share] : parts_of(point)) {
      const Restraint restraint(meshed, constraints, part, rigid);
      parts.push_back({PointJump(meshed.input().contacts[contact], part, restraint).weights,
                       part.nonmortar, part.frame, point.area, rigid,
                       patches.around(turning_nodes(part)),
                       axis_of(part, restraint, meshed.dimension())});
      for (JumpWeight& weight : parts.back().weights) weight.matrix = share * weight.matrix;
      if (!meshed.input().contacts[contact].tied && !point.is_corner())
        parts.back().wedge = {own_patches.around({{part.node, 1}}), point.leans,
                              share * point.area};
    }
    points.push_back(std::move(parts.front()));
    points.back().twins.assign(parts.begin() + 1, parts.end());
  }
  return std::make_unique<Corotated>(meshed, std::move(points));
}

// The moment of the group's positions vanishes in the grip's frame if the grip's rotation is the
// best fit to the group's.
std::unique_ptr<Pairing> flexible_grip_pairing(const Solid& meshed,
                                               const ConstraintSet& /*constraints*/, int rigid) {
  const std::vector<GripJump> jumps = grip_jumps(meshed, rigid);
  std::vector<Share> centre;
  for (const auto& [node, weight] : jumps.front().weights) centre.push_back({node, weight[1][1]});
  std::vector<CorotatedPoint> points;
  points.reserve(jumps.size());
  for (const GripJump& jump : jumps)
    points.push_back({jump.weights, centre, Mat3::identity(), jump.area, rigid, {}, {}});
  return std::make_unique<Corotated>(meshed, std::move(points));
}

}  // namespace stickslip

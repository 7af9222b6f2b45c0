#include "stickslip/contact/pairing/restraint.h"

#include <algorithm>
#include "stickslip/core/invariants.h"

namespace stickslip {

Restraint::Restraint(const Solid& solid, const ConstraintSet& constraints,
                     const ContactPoint& point, int rigid)
    : solid_(solid), constraints_(constraints), point_(point) {
  const Mat3 nonmortar = fixed(point.node);
  if (norm(nonmortar) == 0) return;
  Mat3 mortar = rigid >= 0 ? Mat3::identity() : Mat3{};
  for (const auto& [node, weight] : point.mortar) mortar += weight * fixed(node);
  for (int motion = 0; rigid >= 0 && motion < 6; ++motion) {
    const Vec3 way = solid.rigid_displacement(rigid, motion, point.centre);
    if (constraints.is_free(Solid::rigid_scalar(rigid, motion)) && norm(way) > 0)
      mortar += -1 * outer(normalized(way), normalized(way));
  }
  for (const auto& [value, axis] : principal_axes(nonmortar * mortar * nonmortar)) {
    const bool both =
        rigid >= 0 ? value > 0.999 : value > 0.2 && fixed_weight(point.mortar, axis) > 0.2;
    if (!both || axis[2] * (3 - solid.dimension()) != 0 ||
        fixed_weight(point.nonmortar, axis) <= 0.2)
      continue;
    directions_.push_back(axis);
    prescribed_ += outer(axis, axis);
  }
}

Mat3 Restraint::fixed(int node) const {
  const int rigid = constraints_.rigid_of(node);
  const auto in_group = [&](const Share& share) {
    return share.weight > 0.2 && constraints_.rigid_of(share.node) == rigid;
  };
  if (rigid < 0 || rigid != constraints_.rigid_of(point_.node) ||
      std::none_of(point_.mortar.begin(), point_.mortar.end(), in_group))
    return constraints_.held(node);
  return solid_.dimension() == 3 ? Mat3::identity()
                                 : Mat3::identity() - outer(Vec3::axis(2), Vec3::axis(2));
}

bool Restraint::is_fixed(int node, const Vec3& direction) const {
  return norm(direction - fixed(node) * direction) < 1e-3;
}

double Restraint::fixed_weight(const std::vector<Share>& shares, const Vec3& direction) const {
  double sum = 0;
  for (const auto& [node, weight] : shares) sum += is_fixed(node, direction) ? weight : 0;
  return sum;
}

bool Restraint::is_held_twice() const {
  return constraints_.rigid_of(point_.node) >= 0 || norm(fixed(point_.node) - prescribed_) > 0.1;
}

Mat3 Restraint::block(const std::vector<Share>& side, int node) const {
  Mat3 result = Mat3::identity();
  for (const Vec3& direction : directions_) {
    const double factor = is_fixed(node, direction) ? 1 / fixed_weight(side, direction) : 0;
    result += (factor - 1) * outer(direction, direction);
  }
  return result;
}

}  // namespace stickslip

#include "stickslip/contact/wedges.h"

#include <algorithm>

namespace stickslip {
namespace {

bool are_parallel(const ContactPoint& point, const Vec3& nonmortar, const Vec3& mortar) {
  return norm(nonmortar - mortar) <= point.curvature * point.size + 1e-6;
}

void add_part(const Solid& solid, const ContactPoint& part, int rigid, const Leans& pushes,
              int column, std::vector<Entry>& map) {
  const auto put = [&](int row, double force) {
    if (force != 0) map.push_back({row, column, force});
  };
  const Vec3 on_nonmortar = pushes[0] * part.frame;
  const Vec3 on_mortar = -(pushes[1] * part.frame);
  for (int d = 0; d < solid.dimension(); ++d) {
    for (const auto& [node, weight] : part.nonmortar)
      put(solid.unknown(node, d), weight * on_nonmortar[d]);
    for (const auto& [node, weight] : part.mortar)
      put(solid.unknown(node, d), weight * on_mortar[d]);
  }
  for (int motion = 0; rigid >= 0 && motion < 6; ++motion) {
    put(solid.scalar_unknown(Solid::rigid_scalar(rigid, motion)),
        dot(on_mortar, solid.rigid_displacement(rigid, motion, part.centre + part.shift)));
  }
}

}  // namespace

// The mortar side is seen along the other's normal, so more of it is wet.
Leans leans_between(const ContactPoint& point, const Vec3& nonmortar, const Vec3& mortar) {
  if (are_parallel(point, nonmortar, mortar)) return {};
  const double cosine = std::max(dot(nonmortar, mortar), least_wedge_cosine);
  return {point.frame * nonmortar - Vec3::axis(0), point.frame * mortar / cosine - Vec3::axis(0)};
}

// A shape is seen along its own normal, so less of it is wet.
Leans leans_on_shape(const ContactPoint& point, const Vec3& nonmortar) {
  if (are_parallel(point, nonmortar, point.frame[0])) return {};
  const Vec3 lean = point.frame * nonmortar - Vec3::axis(0);
  return {lean, lean[0] * Vec3::axis(0)};
}

void add_meshed_wedges(const Solid& solid, const Interface& interface, int first_point,
                       std::vector<Entry>& map) {
  const int rigid = solid.input().carrier(interface.rigid);
  for (int p = 0; p < count(interface.points); ++p) {
    const ContactPoint& point = interface.points[p];
    if (norm(point.leans[0]) + norm(point.leans[1]) == 0) continue;
    for (const auto& [part, share] : parts_of(point)) {
      const double area = share * point.area;
      add_part(solid, part, rigid, {area * point.leans[0], area * point.leans[1]},
               solid.dimension() * (first_point + p), map);
    }
  }
}

}  // namespace stickslip

#include "stickslip/contact/pairing/levers.h"

#include "stickslip/contact/geometry/surface_rotation.h"
#include "stickslip/core/rotation.h"

namespace stickslip {

Vec3 separation_of(const Model& model, const ContactPoint& point) {
  Vec3 separation;
  for (const auto& [node, weight] : point.mortar)
    separation += weight * (point.centre - model.meshed_position(node));
  return separation;
}

// A node turns as the faces around it do, by their areas. The couples of a uniform shear then
// cancel everywhere but at the edge of the joint.
void add_levers(const Model& model, const Region& mortar, Interface& interface) {
  const SurfacePatches patches(model, mortar);
  const auto position = [&](int node) { return model.nodes[node].position; };
  for (ContactPoint& point : interface.points) {
    const Vec3 arm = separation_of(model, point);
    if (norm(arm) < 1e-7 * point.size + 1e-14 * norm(point.centre)) continue;
    const Patch patch = patches.around(point.mortar);
    const BestFit fit(deformation_of(patch, position), only_axis(model.dimension));
    for (const auto& [node, gradient] : patch)
      point.swings.push_back({node, -1 * crossing(arm) * fit.spin_by(gradient)});
  }
}

}  // namespace stickslip

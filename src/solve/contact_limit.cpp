#include "stickslip/solve/contact_limit.h"

#include "stickslip/core/span.h"

namespace stickslip {
namespace {

/// A contact is flat if its normals are within 10 degrees of their mean.
constexpr double flat_cosine = 0.985;

/// The patches into which a point of a 2D model is spread.
constexpr int slices = 64;

const Field& value_in(const Case& input, int control, int pass) {
  for (; pass >= 0; --pass) {
    const auto& changes = input.steps[input.passes[pass].step].changes;
    if (changes.count(control) > 0) return changes.at(control).value;
  }
  return input.controls[control].value;
}

void spread(const Case& input, const Vec3& at, double strength,
            std::vector<FrictionPatch>& patches) {
  if (input.dimension() == 3) return patches.push_back({at, strength});
  for (int k = 0; k < slices; ++k) {
    const double part = (k + 0.5) / slices;
    patches.push_back(
        {input.kind == ModelKind::axisymmetric
             ? Vec3{at[0] * std::cos(2 * pi * part), at[1], at[0] * std::sin(2 * pi * part)}
             : Vec3{at[0], at[1], input.thickness * part},
         strength / slices});
  }
}

}  // namespace

std::vector<LimitLoad> contact_limit(const Case& input, int contact,
                                     const std::vector<PointResult>& points, int pass,
                                     const Clock& clock) {
  if (input.contacts[contact].is_joined()) return {};
  const Field& friction = value_in(input, input.contacts[contact].friction, pass);
  const Field& cohesion = value_in(input, input.contacts[contact].cohesion, pass);
  std::vector<FrictionPatch> patches;
  std::vector<Vec3> normals;
  Vec3 normal;
  Vec3 shear;
  double total = 0;
  for (const PointResult& point : points) {
    const double strength =
        point.area * (cohesion(point.position, clock) +
                      friction(point.position, clock) * (point.pressure - point.pore_pressure));
    if (point.status == 0 || !(strength > 0)) continue;
    spread(input, point.position, strength, patches);
    normals.push_back(point.normal);
    normal += strength * point.normal;
    shear += point.area * point.shear;
    total += strength;
  }
  if (input.kind == ModelKind::axisymmetric) normal[0] = shear[0] = 0;
  if (norm(normal) == 0) return {};
  normal = normalized(normal);
  for (const Vec3& own : normals) {
    if (dot(own, normal) < flat_cosine) return {};
  }
  const bool is_sheared = norm(cross(normal, shear)) > 1e-3 * total;
  return limit_surface(patches, normal, is_sheared ? -shear : frame_from(normal)[1]);
}

}  // namespace stickslip

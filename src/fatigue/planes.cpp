#include "planes.h"

#include <algorithm>
#include <vector>

namespace stickslip {
namespace {

/// Of the first scan, in radians. The criteria are products of sines of twice the angle, so the
/// nearest plane of the scan falls short of a peak by under `scan_loss`.
constexpr double spacing = pi / 12;
constexpr double scan_loss = 0.08;
constexpr double finest_step = 1e-3;
constexpr int most_climbs = 3;

/// Rings round the z axis. The first is in the xy plane, and has the other two axes.
std::vector<Vec3> scanned_normals() {
  std::vector<Vec3> normals;
  for (int ring = 0; ring <= 6; ++ring) {
    const double radius = ring == 6 ? 0 : std::cos(ring * spacing);
    const int size = std::max(1, 4 * static_cast<int>(std::round(6 * radius)));
    for (int k = 0; k < (ring == 0 ? size / 2 : size); ++k) {
      const double angle = 2 * pi * k / size;
      normals.emplace_back(radius * std::cos(angle), radius * std::sin(angle),
                           std::sin(ring * spacing));
    }
  }
  return normals;
}

struct Plane {
  double value;
  Vec3 normal;

  /// Rounding does not decide between equal planes.
  bool exceeds(const Plane& other) const { return value - other.value > 1e-9 * std::abs(value); }
};

/// A compass search.
Plane climb(Plane best, const std::function<double(const Vec3&)>& value_at) {
  for (double step = spacing / 2; step > finest_step;) {
    const Mat3 frame = frame_from(best.normal);
    bool has_risen = false;
    for (const Vec3& way : {frame[1], -frame[1], frame[2], -frame[2]}) {
      const Vec3 normal = normalized(frame[0] + step * way);
      if (const Plane next{value_at(normal), normal}; next.exceeds(best)) {
        best = next;
        has_risen = true;
      }
    }
    if (!has_risen) step /= 4;
  }
  return best;
}

}  // namespace

Vec3 critical_plane(const std::function<double(const Vec3&)>& value_at) {
  static const std::vector<Vec3> normals = scanned_normals();
  std::vector<Plane> planes;
  planes.reserve(normals.size());
  for (const Vec3& normal : normals) planes.push_back({value_at(normal), normal});
  const auto is_less = [](const Plane& a, const Plane& b) { return b.exceeds(a); };
  Plane best = *std::max_element(planes.begin(), planes.end(), is_less);
  for (int climbs = 0; climbs < most_climbs && !planes.empty(); ++climbs) {
    const Plane start = *std::max_element(planes.begin(), planes.end(), is_less);
    if (start.value < best.value - scan_loss * std::abs(best.value)) break;
    best = std::max(best, climb(start, value_at), is_less);
    const auto is_near = [&](const Plane& plane) {
      return std::abs(dot(plane.normal, start.normal)) > std::cos(2 * spacing);
    };
    planes.erase(std::remove_if(planes.begin(), planes.end(), is_near), planes.end());
  }
  const auto& parts = best.normal.entries;
  const auto by_size = [](double a, double b) { return std::abs(a) < std::abs(b); };
  return *std::max_element(parts.begin(), parts.end(), by_size) < 0 ? -best.normal : best.normal;
}

}  // namespace stickslip

#include "stickslip/materials/axes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "stickslip/core/format_point.h"

namespace stickslip {

Mat3 Axes::operator()(const Vec3& position) const {
  const Vec3 first = normalized(given[0].at(position));
  const Vec3 second = normalized(given[1].at(position));
  const double cosine = dot(first, second);
  const auto refuse = [&](const std::string& reason) {
    const std::string place = varies() ? fmt::format(", at {}", format_point(position, 3)) : "";
    throw InputError(origin, fmt::format("\"axes\" {}{}.", reason, place));
  };
  if (std::isnan(cosine)) refuse("are directions, so their length cannot be zero");
  if (std::abs(cosine) > 1e-2)
    refuse(fmt::format("must be at right angles, not at {:.3g} degrees",
                       std::acos(std::clamp(cosine, -1.0, 1.0)) * 180 / pi));
  const Vec3 third = normalized(cross(first, second));
  return {{first, cross(third, first), third}};
}

}  // namespace stickslip

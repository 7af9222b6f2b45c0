#pragma once

#include "stickslip/contact/interface.h"
#include "stickslip/solid/initial_stress.h"

namespace stickslip {

/// What the `[[initial]]` tables give at a contact point.
struct PointStart {
  // The total traction on the non-mortar side, in its frame, by the stress on either side.
  Vec3 nonmortar;
  Vec3 mortar;
  double pore_pressure = 0;  ///< the greater of the two sides'
};

/// With `kept`, the tractions are only the part that the faces keep.
std::vector<PointStart> point_starts(const Solid& solid, int contact, const Interface& interface,
                                     const KeptPart& kept = {});

}  // namespace stickslip

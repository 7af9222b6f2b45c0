#pragma once

#include "stickslip/contact/interface.h"

// A contact's tractions act along one normal. A fluid presses on each side along that side's own,
// which differs where they form a wedge.

namespace stickslip {

/// Of a point with its frame and curvature, from the mean normals of the two sides. Both point as
/// the frame's does. Sides that differ by no more than their faceting count as parallel.
Leans leans_between(const ContactPoint& point, const Vec3& nonmortar, const Vec3& mortar);
/// The same against a rigid shape, whose normal is the frame's.
Leans leans_on_shape(const ContactPoint& point, const Vec3& nonmortar);

/// Adds to ContactTerms::wedge_map the entries of points as they were paired. They are this rank's
/// constraint points from `first_point` on.
void add_meshed_wedges(const Solid& solid, const Interface& interface, int first_point,
                       std::vector<Entry>& map);

}  // namespace stickslip

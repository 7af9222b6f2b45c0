#pragma once

#include "stickslip/fem/solid.h"

namespace stickslip {

/// Gives a model its periodic ties: node to node where the faces match, and else by the mortar
/// method. Refuses faces that do not map on each other, and contacts or grips that cannot repeat as
/// they are. Each rank does all of it.
Model pair_periodic_faces(const Case& input, Model model);

bool is_on_periodic_face(const Model& model, int node);

}  // namespace stickslip

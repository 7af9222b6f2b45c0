#pragma once

#include <optional>

#include "inp_deck.h"
#include "stickslip/mesh/shape.h"

namespace stickslip {

/// The shape of the elements of an *ELEMENT card. Springs, masses and the like have none. Refuses
/// other types by name.
std::optional<Shape> shape_of_elements(const Deck& deck, const Card& card);

}  // namespace stickslip

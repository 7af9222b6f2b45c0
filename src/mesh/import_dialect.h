#pragma once

#include "inp_deck.h"

namespace stickslip {

/// The program that a deck was written for, which matters where the two read it differently.
enum class Dialect {
  unknown,
  abaqus,
  calculix,
  /// Nothing tells but that it asks for output in CalculiX's way, as old Abaqus decks do too.
  likely_calculix,
};

Dialect dialect_of(const Deck& deck);

}  // namespace stickslip

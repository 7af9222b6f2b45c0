#pragma once

#include "timeline.h"

namespace stickslip {

/// The *AMPLITUDE cards of a deck.
class Amplitudes {
 public:
  explicit Amplitudes(Importer& importer);

  /// That which a load or a boundary condition names. Null if none, or if it is not imported.
  const Amplitude* of(Importer& importer, const Card& card);

 private:
  /// By name in the form of a keyword, and then by line. One that is not imported has no points.
  std::map<std::string, std::map<int, Amplitude>> definitions_;
  std::map<int, Amplitude> delayed_;  ///< by the line of the card that delays it
};

}  // namespace stickslip

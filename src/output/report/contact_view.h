#pragma once

#include "half_spaces.h"

namespace stickslip::report {

/// What the figures of one contact share.
struct ContactView {
  int dimension;
  Sheet sheet;
  std::vector<ContactState> states;
  std::vector<std::optional<HalfSpaces>> closed_forms{};  ///< by state
  /// The part of the sheet that is drawn: a margin round all that closes.
  Spot low{};
  Spot high{};
};

/// Open, stick and slip: a map for each state in 3D, and one with a band for each in 2D.
std::string status_maps(const ContactView& view);

}  // namespace stickslip::report

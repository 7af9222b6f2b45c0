#pragma once

#include "stickslip/input/case.h"
#include "stickslip/solve/results.h"
#include "stickslip/statics/hold.h"

namespace stickslip {

/// A case with its bodies made rigid. Every paired point counts as touching, whatever its gap, and
/// a bond as a tie, so that no load path of the case can succeed where these models fail.
struct RigidCase {
  struct Step {
    std::string name;
    RigidModel model;  ///< at the step's end, or where it fails if it holds again by then
  };
  std::vector<Step> steps;     ///< a replayed one only if it is the first to fail
  std::optional<Limit> limit;  ///< where the loads first cannot be held
};

/// Reads the mesh and pairs the contacts on this rank alone.
RigidCase make_rigid(Case input);

}  // namespace stickslip

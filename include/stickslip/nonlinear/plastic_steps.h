#pragma once

#include <functional>

#include "stickslip/nonlinear/state.h"
#include "stickslip/solid/bulk.h"

namespace stickslip {

/// A tangent that has yielded is far too soft where the material unloads, and Newton's step then
/// overshoots. This finds the part of it at which the surplus of the forces does next to no work
/// along it. `work` gives that at a part, and is called last at the result.
double plastic_step_length(double work_at_start, double work_at_end,
                           const std::function<double(double part)>& work);

/// Tells whether the iterates of an increment run away under the loads, by plastic flow. Newton's
/// method does so beyond the limit load, and at times in an increment that is only too long.
class CollapseWatch {
 public:
  /// For an iterate with these forces, or one about to leave them. Collective.
  void observe(const Solid& solid, const State& committed, const NodalForces& forces,
               const Vector& travel);
  bool has_flowed() const { return has_flowed_; }

 private:
  bool has_flowed_ = false;
};

}  // namespace stickslip

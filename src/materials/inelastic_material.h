#pragma once

#include "stickslip/materials/inelastic.h"

namespace stickslip {

/// Takes a StateUpdate to plane stress and to the mean stress of a time step. The state of a
/// plastic material starts with its plastic strain.
class Inelastic : public Material {
 public:
  Inelastic(const ElasticConstants& constants, std::vector<StateVariable> variables,
            StateUpdate update);

  MaterialResponse respond(const MaterialTrial& trial) const override;

 private:
  /// Leaves the state as it is.
  MaterialUpdate tried(MaterialPoint point) const;
  Real free_thickness(MaterialPoint point) const;

  StateUpdate update_;
  int width_;
};

}  // namespace stickslip

#pragma once

#include "stickslip/laws/friction.h"
#include "stickslip/laws/law.h"

namespace stickslip {

/// pressure = stiffness * depth^exponent * (1 + damping * depth rate), and never negative (Hunt and
/// Crossley 1975).
struct CompliantLayer {
  double stiffness = 0;
  double exponent = 1;
  double damping = 0;
};

struct Indentation {
  Number pressure;
  double stored = 0;
  double damped = 0;
};

/// Solves pressure + stiffness * depth = `predicted` on the law's curve, with the trial's steering
/// stiffness, so that a very stiff layer converges like a hard wall. In a time step the elastic
/// pressure is the change of the stored energy over that of the depth, which conserves energy.
Indentation indent(const PointTrial& trial, const Number& predicted);

}  // namespace stickslip

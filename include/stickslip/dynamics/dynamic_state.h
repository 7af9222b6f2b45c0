#pragma once

#include <optional>

#include "stickslip/core/dense.h"
#include "stickslip/core/small.h"
#include "stickslip/dynamics/vibration.h"
#include "stickslip/laws/law.h"

namespace stickslip {

/// What a state has of its motion. Vectors of unknowns are this rank's part.
struct DynamicState {
  Vector velocities;
  double kinetic = 0;
  std::array<double, 6> momentum{};

  /// By constraint point: the impulse that ended its motion across a closed gap, over the time
  /// step.
  std::vector<Vec3> settling;
  /// A point under a contact law, with that impulse.
  struct Impact {
    Vec3 traction;
    ContactStatus status = ContactStatus::open;
    double friction_use = 0;
    double heat = 0;  ///< that the impulse adds, per area
  };
  std::vector<std::optional<Impact>> impacts;  ///< by constraint point; may be empty

  /// By body: how far its strains have just jumped to and fro, from 0 to 1, if it touches another.
  Vector roughness;
  std::vector<Vector> strain_rates;  ///< by own cell; empty before the first time step

  /// What the next time step is judged by.
  struct Trend {
    Vector velocities;  ///< the means over the last one
    Vector accelerations;
    double duration = 0;
    Vector origin;  ///< the displacement at the start of the step
    double peak_travel = 0;
    double peak_energy = 0;
  } trend;
  Vibration vibration;

  double error = 0;        ///< of the time step that led here, over what is allowed
  bool is_driven = false;  ///< in that, a prescribed motion went on and some contact had touched
  bool is_slow = false;    ///< it pressed the bodies far harder than it shook them
};

}  // namespace stickslip

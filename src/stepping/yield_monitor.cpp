#include "stickslip/stepping/yield_monitor.h"

#include "stickslip/solid/cell_kinematics.h"
#include "stickslip/solid/element.h"

namespace stickslip {
namespace {

/// A repeat is safe below this part of the yield stress, while it grows by no more than that
/// factor.
constexpr double repeat_use = 0.8;
constexpr double repeat_growth = 1.02;

}  // namespace

bool YieldMonitor::is_exceeded(const System& system, const StepProgress& progress, bool uses_time,
                               double end, const State& state, const EnergyBalance& balance) {
  if (!setup_.solid.has_plasticity() || !setup_.solid.is_linear()) return false;
  double traction = 0;
  for (const Vec3& own : state.iterate.tractions) traction = std::max(traction, norm(own));
  const std::array amplitudes{std::sqrt(std::max(0.0, balance.energies.elastic)),
                              setup_.comm.max(traction)};
  const int step = setup_.input.passes[progress.pass].step;
  const auto is_safe = [&](int i) { return amplitudes[i] <= repeat_growth * amplitudes_[i]; };
  if (!uses_time && known_steps_.count(step) > 0 && use_ < repeat_use && is_safe(0) && is_safe(1))
    return false;
  const Timed timed(system.setup().timings, "yield");
  if (progress.done == 0) watched_pass_ = progress.pass;
  if (end == 1 && watched_pass_ == progress.pass) known_steps_.insert(step);
  for (int i = 0; i < count(amplitudes); ++i)
    amplitudes_[i] = std::max(amplitudes_[i], amplitudes[i]);
  use_ = std::max(use_, greatest_use(system, state));
  return use_ > 1;
}

double YieldMonitor::greatest_use(const System& system, const State& state) const {
  const Solid& solid = setup_.solid;
  const LocalValues local = system.local_displacement(state);
  double greatest = 0;
  for (int cell = 0; cell < setup_.model.owned_cells; ++cell) {
    if (!solid.material(cell).law->is_plastic()) continue;
    const Vector displacements = solid.cell_displacements(cell, local);
    const Dense thermal = setup_.temperatures.strains(cell, state.loads->controls.values);
    const Initials& initials = setup_.model.cell_settings[cell].initials;
    const bool is_plain = thermal.rows() == 0 && initials.stress < 0 && initials.pore_pressure < 0;
    // The cures of locking take longer to set up than all the rest.
    double use =
        is_plain
            ? rough_yield_use(
                  *solid.material(cell).law, solid.section().kind,
                  CellKinematics(solid.cell(cell), solid.section(), false).strains(displacements))
            : HUGE_VAL;
    if (use > safe_yield_use)
      use = plastic_element_of(solid, cell).yield_use(displacements, thermal);
    greatest = std::max(greatest, use);
  }
  return setup_.comm.max(greatest);
}

}  // namespace stickslip

#include "stickslip/stepping/yield_monitor.h"

#include <algorithm>

#include "stickslip/solid/cell_kinematics.h"
#include "stickslip/solid/element.h"

namespace stickslip {
namespace {

/// A repeat is safe below this part of the yield stress, while it grows by no more than that
/// factor.
constexpr double repeat_use = 0.8;
constexpr double repeat_growth = 1.02;
/// A ramp is safe while the bound on it stays below this part of the yield stress.
constexpr double ramp_use = 0.95;

/// Then the use is a seminorm of the stress.
bool ignores_pressure(const MaterialInput& material) {
  return !material.law->is_plastic() || material.law->yield_use({0, 0, 0, 1, 0, 0}, 0) ==
                                            material.law->yield_use({-1, -1, -1, 1, 0, 0}, 0);
}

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
  Check now{progress.pass, end, last_.use_at_start, amplitudes[0], touches_of(state, balance)};
  if (!uses_time && progress.step.kind == StepInput::Kind::statics && is_bounded(now)) return false;
  if (last_.pass >= 0 && last_.pass != now.pass) now.use_at_start = use_;
  if (now.pass == 0 && setup_.input.initials.empty()) now.use_at_start = 0;
  last_ = std::move(now);

  const Timed timed(system.setup().timings, "yield");
  if (progress.done == 0) watched_pass_ = progress.pass;
  if (end == 1 && watched_pass_ == progress.pass) known_steps_.insert(step);
  for (int i = 0; i < count(amplitudes); ++i)
    amplitudes_[i] = std::max(amplitudes_[i], amplitudes[i]);
  use_ = std::max(use_, greatest_use(system, state));
  return use_ > 1;
}

YieldMonitor::Touches YieldMonitor::touches_of(const State& state,
                                               const EnergyBalance& balance) const {
  const Vector none(setup_.model.bodies.size());
  Touches touches{none, none, none};
  for (int p = 0; p < setup_.contact_points(); ++p) {
    const ContactStatus status = balance.points[p].status;
    if (status == ContactStatus::open) continue;
    const ContactPoint& point = setup_.point(p);
    for (const int node : {point.node, point.mortar.empty() ? point.node : point.facing()}) {
      const int body = setup_.model.nodes[node].body;
      ++touches.closed[body];
      touches.stuck[body] += status == ContactStatus::stick ? 1 : 0;
      touches.tractions[body] = std::max(touches.tractions[body], norm(state.iterate.tractions[p]));
    }
  }
  setup_.comm.sum(touches.closed);
  setup_.comm.sum(touches.stuck);
  setup_.comm.max(touches.tractions);
  return touches;
}

// A linear response at t times the last check's fraction is t times that state less t - 1 times the
// first. It is not linear enough if a body lands, lifts off or lets go, or is pressed much harder.
bool YieldMonitor::is_bounded(const Check& now) const {
  const std::vector<MaterialInput>& materials = setup_.input.materials;
  if (now.pass != last_.pass || now.end == 1 || now.end <= last_.end ||
      !std::all_of(materials.begin(), materials.end(), ignores_pressure))
    return false;
  const double t = now.end / last_.end;
  const double growth = repeat_growth * t;
  if (!(growth * use_ + (t - 1) * last_.use_at_start < ramp_use) ||
      now.root_energy > growth * last_.root_energy)
    return false;
  const Touches& old = last_.touches;
  for (int body = 0; body < count(old.closed); ++body) {
    if (now.touches.closed[body] > growth * old.closed[body] ||
        growth * now.touches.closed[body] < old.closed[body] ||
        (now.touches.stuck[body] == 0 && old.stuck[body] > 0) ||
        now.touches.tractions[body] > growth * old.tractions[body])
      return false;
  }
  return true;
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

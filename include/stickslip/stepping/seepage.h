#pragma once

#include "stickslip/stepping/apertures.h"
#include "stickslip/stepping/energy_balance.h"
#include "stickslip/stepping/fluid_heights.h"
#include "stickslip/stepping/midpoint_pressure.h"
#include "stickslip/stepping/pore_conditions.h"
#include "stickslip/stepping/pore_sides.h"
#include "stickslip/stepping/pressure_trend.h"

namespace stickslip {

/// Leads the pore pressures through the steps. In a static step the flow is steady, so its pressure
/// is a load. In a consolidation or dynamic step it is among the unknowns of Newton's method. Calls
/// are collective.
class Seepage {
 public:
  explicit Seepage(Setup& setup);

  /// Call it whenever the committed state has a new System.
  void attach(const System& system);
  /// Starts a pass from `state`.
  void begin(const StepInput& step, const State& state);
  bool is_coupled() const { return transient_ && conditions_->has_unknowns(); }
  /// True if the pressures will not change unless the control values do.
  bool is_steady() const;
  PressureTrend& trend() { return *trend_; }
  void forget_trends() {
    trend_->forget();
    if (apertures_) apertures_->forget();
  }
  /// Only in a dynamic step.
  MidpointPressure& midpoint() { return midpoint_.value(); }
  PoreSides& sides() { return sides_; }
  /// Null if no contact has one.
  const Apertures* apertures() const { return apertures_ ? &*apertures_ : nullptr; }
  const PoreConditions& conditions() const { return *conditions_; }

  /// Starts a try at an increment. It returns the pressures at its end, or a guess at them.
  Vector propose(const State& from, const ControlValues& controls, double duration, double blend);
  /// Adds the pressures' forces, and sets those of the contact points.
  void press(const Vector& pressures, CoupledLoads& coupled_loads) const;
  /// For a load state made of the guess.
  FlowStep equations(const State& from, const LoadState& to);
  /// The pressures of an iterate that solves them: those that act in the increment, or at its end.
  Vector solved(const LoadState& to, const Iterate& iterate, bool at_end) const;
  /// False if the try took the wrong side's pressure in a contact, or had the fluid at the wrong
  /// height or in the wrong widths. The next one will not. See Apertures for `cut`.
  bool confirms(const State& from, const State& to, const std::function<bool()>& cut);

  /// Adds the fluid's part of an increment. `changes` is Iterate::flow.
  void account(const State& from, const State& to, const Vector& changes,
               EnergyBalance& balance) const;
  void commit(const State& from, const State& to);
  std::vector<std::string> take_warnings() {
    return apertures_ ? apertures_->take_warnings() : std::vector<std::string>();
  }

  /// What the pass has added since `begin`, apart from the sides.
  void serialize(const Archive& archive, const Layout& layout);

 private:
  /// What leaves each row by flow, and what enters by each `[[pore]]`'s inflow.
  struct Transport {
    Vector outflows;
    Vector inflows;
  };

  Transport rates(const Vector& pressures, const ControlValues& controls) const;
  /// These two are of the present time step.
  PressureTrend::Weights weights() const;
  Transport moved(const LoadState& to) const;
  Vector net_outflow(const Transport& transport) const;
  /// The steady pressures from a guess. It sets the flows of the `[[pore]]` tables.
  Vector steady(Vector pressures, const ControlValues& controls);
  void couple();
  /// With the present widths.
  FlowOperators operators() const;
  /// Gives `storage_` and `block_` the present time step.
  void form_block();
  /// The room for fluid that the cells have made in a state, and the same in the contacts.
  Vector swelling(const State& state) const;
  Vector opening(const State& state) const;
  void account_for_flow(const LoadState& to, const Vector& mean, const Vector& compressed,
                        const Vector& room, const Vector& changes, FlowAccounts& accounts) const;

  Setup& setup_;
  const Fluid& fluid_;
  const System* system_ = nullptr;
  PoreSides sides_;
  FluidHeights heights_;
  std::optional<Apertures> apertures_;
  bool transient_ = false;
  std::optional<PoreConditions> conditions_;
  std::optional<PressureTrend> trend_;
  std::optional<MidpointPressure> midpoint_;  ///< in a dynamic step
  Matrix storage_;
  std::shared_ptr<FlowBlock> block_;
  std::array<double, 2> block_weights_{};  ///< of the conductance and the storage
  Matrix forces_;
  std::shared_ptr<const FlowCoupling> coupling_;
  Vector unsteady_;  ///< the pressures at the step's start less the steady ones; it ramps away
  Vector steady_flows_;
  double duration_ = 0;
  std::optional<Vector> swelling_;  ///< of the committed state
  Transport last_moved_;
  int side_changes_ = 0;  ///< in the present increment
};

}  // namespace stickslip

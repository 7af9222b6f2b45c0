#pragma once

#include "stickslip/solid/kept_tractions.h"
#include "stickslip/stepping/energy_balance.h"

namespace stickslip {

/// How the initial stress enters a run, whose displacements count from the initial state.
class InitialEquilibrium {
 public:
  /// `unloaded` is the load state at the start, without the initial stress. Collective.
  InitialEquilibrium(const Setup& setup, System& system,
                     const std::shared_ptr<const LoadState>& unloaded);

  /// The initial stress's forces. Until it is `relaxed`, from 0 to 1, they include what holds it
  /// where it is out of balance or outside the cone. Empty if there are none.
  Vector forces(double relaxed) const;

  /// The part of those that follows the bodies. Null if there is none.
  const KeptTractions* kept_tractions() const { return kept_ ? &*kept_ : nullptr; }

  /// The state at rest under `loads`, and its points' histories.
  State state(System& system, std::shared_ptr<const LoadState> loads) const;
  const std::vector<PointHistory>& points() const { return points_; }

  bool is_at_rest() const { return at_rest_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// The work of the initial effective stress on the strains of a state.
  double work(const System& system, const State& state) const;

 private:
  /// Sets the points' tractions, and takes from their faces what those would keep.
  void seat_contact(int contact, const LoadState& loads, const System& system,
                    const NodalForces& at_rest);
  void warn_of_imbalance(const Vector& imbalance, double scale);

  const Setup& setup_;
  Vector forces_;
  std::optional<KeptTractions> kept_;
  Vector holding_;
  Vector effective_;
  Vector scalar_forces_;
  std::vector<PointHistory> points_;
  History interface_;
  bool at_rest_ = true;
  std::vector<std::string> warnings_;
};

}  // namespace stickslip

#pragma once

#include <optional>

#include "stickslip/nonlinear/system.h"

namespace stickslip {

/// The sizes that tolerances are relative to. They come from the model, so units do not matter.
struct Scales {
  double length = 0;
  double peak_traction = 0;  ///< so far in the run
  double peak_force = 0;
  double tolerance = 0;
};

/// Rounding in an ill-conditioned system may keep the violations this many times above tolerance.
constexpr double greatest_leeway = 1000;

/// The laws' answers to one iterate. Its lists are of this rank's points, and its numbers of all.
struct Evaluation {
  std::vector<Response> responses;
  Vector tolerances;    ///< of each constraint point's traction
  double residual = 0;  ///< the greatest violation of a law, relative to the tractions
  int worst_rank = -1;
  int worst_point = -1;  ///< among those of that rank
  double excess = 0;     ///< the greatest violation over its tolerance
  double merit = 0;      ///< the sum of the squared violations, as an energy
  /// By constraint point, or empty: the part of its gap that its response has not felt.
  Vector unfelt_gaps{};
  History interface {};  ///< the laws' state, if the increment ends at this iterate
};

/// Makes an increment easier by resisting change from an earlier iterate. Dashpots in parallel with
/// the laws, at the constraint points that have been closed, pull a jump back to its anchor with
/// `factor` times the point's stiffness: they hold soft and unconstrained bodies. Dashpots in
/// series give way to a change of traction: they soften modes that are much stiffer than the
/// points, and redundant constraints.
struct Damping {
  double factor = 0;
  std::vector<std::optional<Vec3>> anchors;
  std::vector<Vec3> tractions;  ///< at which the dashpots in series are at rest
};

/// The nonlinear equations that lead from a committed state to a new load. Calls that give one
/// answer for all points are collective.
struct Increment {
  const System& system;
  const State& committed;
  const LoadState& loads;
  Scales scales;
  Damping damping;
  /// By constraint point, how often it has closed or opened. Cohesion is lost on opening, so a
  /// point on the verge may have no answer with it, and goes without it after a few changes.
  std::vector<int> status_changes{};
  /// By constraint point: it slips under its static friction, so it goes on as one that has slid.
  /// Only a converged state can tell that.
  std::vector<bool> released{};

  const Comm& comm() const { return system.setup().comm; }
  const NewtonSystem& problem() const { return system.problem(); }
  bool is_damped(int point) const {
    return damping.factor > 0 && damping.anchors[point].has_value() && can_touch(point);
  }

  /// Whether its contact is active, and something lies opposite.
  bool can_touch(int point) const {
    return !loads.is_inactive(point) && problem().areas[point] > 0;
  }

  /// `next_state`, unless it is null, gets the constraint point's row of Evaluation::interface.
  Response respond(int point, const Vec3& traction, const Vec3& jump, double tolerance,
                   double* next_state = nullptr) const;
  /// Also puts dashpots on the constraint points that it finds closed, if there is damping.
  Evaluation evaluate(const Iterate& iterate);
  /// For an iterate that has just been linearised anew. That opens gaps of second order, which are
  /// large beside what the pressure on a slender body amounts to. So the points that had these
  /// `tractions` stay closed for one more solve.
  Evaluation evaluate_moved(const Iterate& iterate, const std::vector<Vec3>& tractions);
  std::vector<Equation> linearise(const Iterate& iterate, const Evaluation& evaluation) const;

  /// Releases the points with friction laws that slip. True if there are new ones.
  bool release(const Evaluation& evaluation);

  bool same_statuses(const Evaluation& a, const Evaluation& b) const;
  /// Counts the changes between two iterates.
  void count_status_changes(const Evaluation& before, const Evaluation& after);

  /// On the rigid-body modes, the fluid's included.
  Vector mode_loads(const Iterate& iterate) const;

  /// For each rigid-body mode, the force that is too small to matter: a `fraction` of those on it.
  Vector negligible_forces(const Iterate& iterate, const Evaluation& evaluation,
                           double fraction) const;
  double travel(const Iterate& iterate) const;
  /// No gap or elastic compliance explains a longer travel of the rigid-body modes.
  double longest_travel(const Iterate& iterate) const;
};

}  // namespace stickslip

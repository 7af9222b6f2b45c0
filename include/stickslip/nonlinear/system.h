#pragma once

#include "stickslip/algebra/used_rows.h"
#include "stickslip/nonlinear/corrector.h"
#include "stickslip/nonlinear/readings.h"
#include "stickslip/nonlinear/switchable_constraints.h"

namespace stickslip {

/// The equations while the supports and the pairing stay the same. With a linear bulk and no
/// inertia, a Newton step solves for the whole displacement. Otherwise a Corrector puts the
/// residual on the same kind of NewtonSystem. Calls are collective.
class System : public StepSolver {
 public:
  System(Setup& setup, int pass, const std::vector<bool>& prescribed, bool has_inertia = false);
  System(const System&) = delete;
  System& operator=(const System&) = delete;

  Setup& setup() const { return setup_; }
  const std::vector<bool>& prescribed() const { return prescribed_; }
  /// Switches grips and bolts between loaded and prescribed. The supports must be the same.
  void set_prescribed(const std::vector<bool>& prescribed);
  const ConstraintSet& constraints() const { return constraints_; }
  /// This rank's.
  const std::vector<ConstraintPoint>& points() const { return constraint_points_; }
  const std::vector<SwitchableConstraint>& switchable() const { return switchables_; }

  bool is_incremental() const { return corrector_ != nullptr; }
  /// Only if it is incremental.
  Corrector& corrector() const { return *corrector_; }

  // As of the last linearisation.
  const RigidBodyModes& rigid_modes() const {
    return corrector_ ? corrector_->modes() : rigid_modes_;
  }
  const NewtonSystem& problem() const {
    return (corrector_ ? corrector_->solver() : linear_).system;
  }
  ChosenPath& path() { return (corrector_ ? corrector_->solver() : linear_).path(); }

  // Those of small kinematics without inertia.
  NewtonSolver& linear_solver() { return linear_; }
  const RigidBodyModes& static_modes() const { return rigid_modes_; }

  void set_loads(const State& committed, const LoadState& loads) override;
  bool solve(const Linearisation& linearisation, Iterate& iterate) override;
  Progression relinearise(Iterate& iterate, const std::vector<Vec3>& tractions,
                          bool has_settled) override;
  bool has_flowed() const override { return corrector_ && corrector_->has_flowed(); }

  /// The columns of small kinematics, before the change of basis.
  const Matrix& columns() const { return columns_; }
  /// See ContactTerms. It is empty in finite kinematics.
  const std::vector<Entry>& wedge_map() const { return wedge_map_; }
  bool has_wedges() const { return has_wedges_; }
  Vector contact_forces(const std::vector<Vec3>& tractions) const {
    return columns_ * linear_.system.point_forces(tractions);
  }
  /// Takes nodal forces to the unknowns q, as meshed.
  Vector reduce(Vector forces) const;
  Matrix reduce(const Matrix& forces) const { return basis_.transposed_times(forces); }
  Vector expand(const Vector& unknowns) const { return basis_ * unknowns; }
  /// The stiffness of small kinematics times motions of what is held.
  Vector pull_of(const Vector& motions) const { return held_rows_.transposed_times(motions); }
  /// One control of each contact, by constraint point.
  Vector by_point(const ControlValues& controls, int ContactInput::*control) const {
    return setup_.by_point(controls, control, count(constraint_points_));
  }

  std::shared_ptr<LoadState> load_state(const Schedule& schedule, ControlValues controls,
                                        CoupledLoads coupled_loads) const;

  /// The state with this displacement, these tractions and these forces on the scalars. It goes on
  /// from `before`, a state of the system that this one replaces, unless that is null.
  State state(std::shared_ptr<const LoadState> load_state, Vector displacement,
              std::vector<Vec3> tractions, const Vector& scalar_forces, const State* before);

  Vector displacement(const State& state) const;
  LocalValues local_displacement(const State& state) const;
  /// On the unknowns that are held, what holds them.
  Vector out_of_balance(const State& state, const Vector& displacement) const;
  Readings readings(const State& state) const { return functionals_.read(*this, state); }

 private:
  /// Adds the pore fluid's push to the nodal forces, and takes them to the unknowns q.
  void form_forces(LoadState& loads) const;
  void set_shifts(const ControlValues& controls, std::vector<Vec3>& shifts) const;
  /// Gives the switchable constraints the tractions that put these forces on their scalars.
  std::vector<Vec3> with_switchables(std::vector<Vec3> tractions,
                                     const Vector& scalar_forces) const;
  void add_solution(Vector displacement, State& state) const;
  void add_configuration(const Vector& displacement, const State* before, State& state);

  Setup& setup_;
  ConstraintSet constraints_;
  RigidBodyModes rigid_modes_;
  std::vector<bool> prescribed_;
  std::vector<ConstraintPoint> constraint_points_;
  std::vector<SwitchableConstraint> switchables_;
  Matrix basis_;
  Matrix basis_change_;  ///< that less the identity, which has few rows
  Matrix held_rows_;     ///< the stiffness in the rows that can be held; the rest is not kept
  Matrix columns_;
  std::vector<Entry> wedge_map_;
  bool has_wedges_ = false;  ///< on any rank
  // Those two for products with the motions, of which most are zero.
  mutable UsedRows moved_rows_;
  mutable UsedRows moved_columns_;
  OutputFunctionals functionals_;
  NewtonSolver linear_;
  std::unique_ptr<Corrector> corrector_;
};

}  // namespace stickslip

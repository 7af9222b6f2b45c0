#pragma once

#include "stickslip/nonlinear/coupled_flow.h"
#include "stickslip/nonlinear/newton_solver.h"
#include "stickslip/nonlinear/plastic_steps.h"
#include "stickslip/nonlinear/step_solver.h"

namespace stickslip {

/// Newton's steps as corrections to a configuration: the form that finite kinematics, materials
/// with state and inertia need. It puts the residual on a NewtonSystem, which any path then solves.
/// With a linear bulk that system, and so its factor, changes only with the time step.
class Corrector : public StepSolver {
 public:
  /// `linear` has the system of small kinematics without inertia, and `modes` are its own. The
  /// constraint points' regularisation is kept up to date.
  Corrector(Setup& setup, ConstraintSet& constraints, std::vector<ConstraintPoint>& points,
            const Matrix& columns, const std::vector<Entry>& wedge_map, NewtonSolver& linear,
            const RigidBodyModes& modes);

  void set_loads(const State& committed, const LoadState& loads) override;
  bool solve(const Linearisation& linearisation, Iterate& iterate) override;
  Progression relinearise(Iterate& iterate, const std::vector<Vec3>& tractions,
                          bool has_settled) override;
  bool has_flowed() const override { return collapse_.has_flowed(); }

  // As of the last linearisation.
  const Assembler::Terms& terms() const { return terms_; }
  const CoupledFlow& flow() const { return flow_; }
  NewtonSolver& solver() const { return *solver_; }
  const RigidBodyModes& modes() const { return *modes_; }
  /// The cell that stopped the last attempt, if one did.
  const std::optional<Bulk::Place>& inverted_cell() const { return inverted_; }

  /// With inertia, only what has no mass is free. They last until the next call.
  const RigidBodyModes& modes_at(const Configuration& now, bool has_inertia);
  /// Turns the directions of curved supports to a configuration. Each linearisation does so.
  void follow_supports(const Configuration& now);
  /// Whether the condensed path is accurate with inertia.
  bool may_condense(double time_step) const;
  Assembler& assembler() { return assembler_; }
  /// Of an unknown.
  double typical_stiffness() const { return typical_stiffness_; }
  /// The size of the largest body.
  double length() const { return length_; }

 private:
  Assembler::Trial trial() const;
  /// Whether the last tangent is close enough to that at a configuration, with these tractions.
  bool tangent_serves(const Configuration& now, const std::vector<Vec3>& tractions) const;
  /// Whether `old` differs from `now` by less than this share of the increment so far.
  bool lags_less(double share, const Configuration& old, const Configuration& now) const;
  /// Returns false if it `keeps_tangent` and that lacks a point which now has an area.
  bool linearise(Iterate& iterate, const std::vector<Vec3>& tractions, bool keeps_tangent);
  /// Of the surplus of the forces, under these tractions.
  double work_along(const Vector& step, const Assembler::Terms& terms,
                    const std::vector<Vec3>& tractions) const;
  /// Takes the opposite `step` from `start`. False if that inverts a cell.
  bool turn_round(const Configuration& start, Vector& step, Iterate& iterate);
  /// Goes back along a `step` from `start` that has overshot. False if it has not.
  bool shorten(const Configuration& start, const Vector& step, double work_at_start,
               Iterate& iterate);
  /// True if the iterates have run too far to come back.
  bool watch_collapse(const Configuration& now);
  void form_linear_system();
  void form_force_map();
  void form_tangent(const Vector& surplus);
  /// For the loads that were set last.
  void form_load();
  void remove_drift(const Dense& springs, Vector& unknowns, Iterate& step) const;
  void judge_balance(Vector residual, Iterate& iterate) const;
  double compliance(int point) const;

  Setup& setup_;
  ConstraintSet& constraints_;
  std::vector<ConstraintPoint>& constraint_points_;
  Assembler assembler_;
  CoupledFlow flow_;
  NewtonSolver& linear_;
  NewtonSolver tangent_;
  SolverCache with_inertia_;
  const RigidBodyModes& meshed_modes_;
  std::array<std::optional<RigidBodyModes>, 2> present_modes_;  ///< without and with inertia
  double typical_stiffness_ = 0;
  double length_ = 0;
  bool is_plastic_ = false;
  /// How far the lightest free body gives way by its mass, over the stiffest point, in a time step
  /// of 1.
  double mass_compliance_ = 0;

  // Of the increment.
  const State* committed_ = nullptr;
  const LoadState* loads_ = nullptr;
  std::optional<Bulk::Place> inverted_;
  CollapseWatch collapse_;

  /// Where the tangent was formed in this increment, if it was.
  struct TangentPlace {
    std::shared_ptr<const Configuration> configuration;
    std::vector<Vec3> tractions;
    Vector areas;
  };
  std::optional<TangentPlace> tangent_place_;
  std::array<double, 2> imbalances_{};  ///< of the last linearisation and the one before

  // Of the last linearisation.
  NewtonSolver* solver_;
  const RigidBodyModes* modes_;
  std::shared_ptr<const Configuration> now_;
  std::vector<Vec3> tractions_;
  Vector flow_unknowns_;
  Assembler::Terms terms_;
  std::optional<Basis> basis_;
  Vector amplitudes_;
  std::optional<Load> load_;
  Vector held_correction_;
  bool has_stepped_ = false;  ///< the last solve has left what is held where it is
  Vector spring_forces_;      ///< by mode, in the last solve
};

}  // namespace stickslip

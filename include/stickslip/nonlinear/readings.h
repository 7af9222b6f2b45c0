#pragma once

#include "stickslip/nonlinear/setup.h"
#include "stickslip/nonlinear/state.h"

namespace stickslip {

class System;

/// What the history needs of the bulk.
struct Readings {
  Vector supports;  ///< three forces and three moments each
  Vector scalar_motions;
  Vector scalar_forces;
  Vector probes;    ///< the products with Probes::columns; empty if the path has none
  Vector sections;  ///< likewise, with those of SectionForces
};

/// The reactions, the scalars, the probes and the bolts' sections. For a linear bulk they are
/// linear functionals of the displacement, which a path can give without forming that. Calls are
/// collective.
class OutputFunctionals {
 public:
  OutputFunctionals(const Setup& setup, const ConstraintSet& constraints);

  /// Appends the entries of their columns, and returns the number of those. `held_rows` are those
  /// of the stiffness.
  int append_columns(const Matrix& held_rows, std::vector<Entry>& entries) const;
  /// From System::columns.
  void set_columns(const Matrix& columns) { by_tractions_ = columns.transposed_times(reactions_); }
  /// From NewtonSolver::set_modes.
  void set_mode_parts(const std::vector<Entry>& parts);

  Readings read(const System& system, const State& state) const;

 private:
  Vector from_solution(const System& system, const State& state) const;
  Vector from_forces(const System& system, const State& state) const;
  /// A support that is being released acts as a load.
  void add_released_supports(const State& state, Vector& supports) const;

  const Setup& setup_;
  const ConstraintSet& constraints_;
  Matrix reactions_;
  Matrix by_tractions_;  ///< their products with the columns
  std::vector<Entry> mode_parts_;
};

}  // namespace stickslip

#pragma once

#include "stickslip/linear/compliance.h"

namespace stickslip {

/// Whether a component of a constraint point's traction depends on anything else. Those of open
/// points do not.
bool is_coupled(const Equation& equation, int component);
/// Whether the equation just prescribes this component of the jump.
bool is_constraint(const Equation& equation, int component);
bool is_closed(const Equation& equation);
std::vector<int> closed_points(const Linearisation& linearisation);

/// Solves the laws' equations and the balance of the rigid-body modes on the compliance. The root
/// does so.
///
/// A closed gap or a stuck slip is a plain constraint with a symmetric matrix. Those that look set
/// to last are eliminated by Cholesky. An iteration then factorises only the rest: the sliding
/// points, and those about to slide, open or close. An eliminated row that gives way joins them
/// with its jump as the unknown, which costs one solve with the Cholesky factor.
class DenseStep {
 public:
  /// `problem` is from NewtonSystem::points_on_root, and lists by point have those of all ranks.
  DenseStep(const NewtonSystem& problem, const Compliance& compliance)
      : problem_(problem), compliance_(compliance) {}

  /// `free_jumps` are the jumps without tractions and amplitudes. False if the system is singular.
  bool solve(const Linearisation& linearisation, const std::vector<Vec3>& free_jumps,
             const Vector& mode_forces, Iterate& iterate);

 private:
  // A row is a component of a constraint point: dimension * point + component.
  bool still_serves(const Linearisation& linearisation, const std::vector<int>& coupled);
  void choose_rows(const Linearisation& linearisation, const std::vector<int>& coupled,
                   const Iterate& iterate);
  void gather();
  /// Finds the columns of these eliminated places. False if a new elimination is better.
  bool release(const std::vector<int>& places);

  const NewtonSystem& problem_;
  const Compliance& compliance_;
  std::vector<int> rows_;    ///< the eliminated ones first; in the matrix the modes follow
  std::vector<int> places_;  ///< of each row among those, or -1
  int eliminated_ = 0;
  /// [W G; Gᵀ 0] after `eliminate`. Its unknowns are the constraint points' forces and the
  /// amplitudes.
  Dense matrix_;
  /// By eliminated place, once it has given way: the like of a column of that, for its jump.
  std::vector<Vector> released_;
  Dense jacobian_;
  double wasted_flops_ = 0;
};

}  // namespace stickslip

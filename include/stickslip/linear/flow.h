#pragma once

#include <optional>

#include "stickslip/algebra/krylov.h"
#include "stickslip/algebra/matrix.h"
#include "stickslip/algebra/sparse_lu.h"

namespace stickslip {

/// The flow of the pore fluid while the same pressures are prescribed. Its unknowns y are changes
/// of pressure, and the volumes that cross the links. Those that are idle have empty rows and
/// columns here.
struct FlowOperators {
  Matrix storage;      ///< S
  Matrix conductance;  ///< H
  Matrix links;        ///< L, which has only their rows
  Vector is_free;      ///< 1 for a pressure that is not idle, else 0
  /// The fixed-stress estimate of all that a unit of pressure stores, the solid's part included.
  Vector capacities;
  /// A link's resistance over that of the cells around it; zero in all other rows. It keeps the
  /// flow through redundant links determined.
  Vector regularisations;
};

/// The matrix C = [S + duration H, Lᵀ; L, -regularisation]. It is scaled on both sides by the roots
/// of the diagonal, so that its unknowns and residuals are all roots of energies. Calls are
/// collective.
class FlowBlock {
 public:
  FlowBlock(const FlowOperators& operators, double duration);

  const Matrix& scaled_matrix() const { return scaled_; }
  /// Turns a scaled unknown into a true one, and a true residual into a scaled one.
  Vector over_roots(Vector values) const;
  Vector times_roots(Vector values) const;
  const Vector& is_free() const { return is_free_; }

  /// For a scaled residual: one V-cycle on the fixed-stress matrix, in which the links leak.
  Vector precondition(const Vector& residual) const;

  /// C⁻¹ volumes, for steady flow. Only a small system is factorised, unless GMRES stalls.
  Vector solve(const Vector& volumes, bool always_iterate);

 private:
  Comm comm_;
  Matrix links_;
  Vector is_free_;
  Vector leaks_;  ///< the conductance of each link in the preconditioner
  Vector roots_;
  Matrix scaled_;
  Matrix fixed_stress_;
  mutable Operator cycle_;
  std::optional<SparseLu> lu_;
};

/// The forces of the pressures y on the bulk, Q y, and on the rigid-body modes, Mᵀ y. They include
/// the push on the faces of contacts.
struct FlowCoupling {
  Matrix forces;
  Matrix mode_forces;  ///< tall
  /// By constraint point: it cannot open without drawing fluid, which holds a body as the contact
  /// would.
  std::vector<bool> cushioned;
  Matrix wetting{};  ///< a column gives the pressure at a constraint point
  /// Takes the place of Q in the balance of fluid, in finite kinematics.
  std::optional<Matrix> volumes{};

  const Matrix& volume_jacobian() const { return volumes ? *volumes : forces; }
};

/// The balance of fluid in one time step:  Qᵀ q + M α + C y = volumes.
struct FlowStep {
  std::shared_ptr<const FlowCoupling> coupling;
  std::shared_ptr<const FlowBlock> block;
  Vector volumes;
};

}  // namespace stickslip

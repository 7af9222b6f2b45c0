#pragma once

#include "stickslip/core/span.h"
#include "stickslip/solid/element.h"

namespace stickslip {

/// Which stress stands for an increment.
struct StressRule {
  /// In a time step it is the mean whose work is exactly the change of the stored energy (Simo and
  /// Tarnow 1992; Gonzalez 2000). Otherwise it is the stress at the end.
  bool is_mean = false;
  double viscosity = 0;  ///< adds this times the moduli times the change of strain
  double elasticity = 1;
};

struct CellResponse {
  Vector forces;
  Dense tangent;            ///< by the displacements at the end
  double energy = 0;        ///< stored there
  double viscous_work = 0;  ///< for a viscosity of 1
};

/// A cell at any deformation, in its undeformed coordinates. Displacements are as for
/// cell_stiffness, and at small strains an elastic cell is that one.
///
/// An elastic material is linear in Green's strain (Saint Venant and Kirchhoff), with the enhanced
/// strains added to that. Rubber stores G/2 (J^(-2/3) I₁ - 3) + K/2 (J - 1)², where the second term
/// is relieved of what varies within the cell. That keeps it from locking.
class DeformingCell {
 public:
  /// Unless `is_finite`, strains are linear in the displacements.
  DeformingCell(const Cell& cell, const Section& section, const MaterialInput& material,
                const Elasticity& elasticity, bool is_finite);

  CellResponse respond(const Vector& from, const Vector& to, const StressRule& rule) const;
  /// Cauchy's, at the nodes.
  std::vector<Symmetric> stresses(const Vector& displacements) const;
  /// Six at each quadrature point, times the root of its volume and modulus.
  Vector weighted_strains(const Vector& displacements) const;
  bool is_inverted(const Vector& displacements) const;
  double greatest_gradient(const Vector& displacements) const;

 private:
  /// Stacked by quadrature point, times its volume. `slopes` are by the displacements.
  struct Stresses {
    Vector values;
    Dense slopes;
    double energy = 0;
    double viscous_work = 0;
  };

  int points() const { return count(volumes_); }
  Mat3 gradient(int point, const Vector& displacements) const;
  Mat3 deformation(int point, const Vector& displacements) const;
  Vector strains(const Vector& displacements) const;
  Dense strain_slopes(const Vector& displacements) const;
  void add_stress_stiffness(const Vector& stresses, double factor, Dense& tangent) const;

  Stresses stresses(const Vector& from, const Vector& to, const Dense& slopes,
                    const StressRule& rule) const;
  /// For each column of strains.
  Dense linear_stresses(Dense strains) const;
  Stresses rubber_stresses(const Vector& from, const Vector& to, const Dense& slopes,
                           const StressRule& rule) const;

  Shape shape_;
  int dimension_;
  int nodes_;
  bool is_finite_;
  const MaterialInput* material_;
  const Elasticity* elasticity_;
  Vector volumes_;
  std::vector<Vec3> gradients_;  ///< by point and node; in 2D the last entry is the hoop strain
  Dense enhanced_stresses_;
  Dense enhanced_amplitudes_;  ///< by the strains
  Dense relief_;               ///< of the dilatation, from point to point; may be empty
};

}  // namespace stickslip

#pragma once

#include "stickslip/linear/compliance.h"
#include "stickslip/linear/sparse_inverse.h"

namespace stickslip {

/// Solves the laws' equations and the balance of the rigid-body modes on the compliance, by GMRES
/// with a SparseInverse. Its cost grows with the square of the closed points, and that of a
/// DenseStep with the cube. The root does this as it leads the team.
class ClosedPoints {
 public:
  /// `problem` is from NewtonSystem::points_on_root, and lists by point have those of all ranks.
  ClosedPoints(const NewtonSystem& problem, const Compliance& compliance)
      : problem_(problem), compliance_(compliance) {}

  /// The compliance must cover the closed points, and the linearisation outlive the calls that
  /// follow. False if the system is singular.
  bool linearise(const Linearisation& linearisation);
  /// How many products with the compliance it has taken since.
  int products() const { return products_; }

  /// Improves the iterate's tractions λ and amplitudes α towards
  ///
  ///     by_traction λ + by_jump (W A λ + G α) = lacks,   springs α - Gᵀ A λ = mode_forces
  ///
  /// until the residual has fallen by `reduction` or is within the tolerance. False if it stalls.
  bool solve(const std::vector<Vec3>& lacks, const Vector& mode_forces, double reduction,
             Iterate& iterate);

 private:
  // A vector has the components of the closed points, and then the modes.
  Dense submatrix(const std::vector<int>& members) const;
  void follow_compliance();
  const Triangle& matrix() const { return has_part_ ? *part_ : compliance_.matrix(); }
  void invert();
  bool couple_modes();
  Vector times(const Vector& unknowns);
  /// Its answer keeps the modes in balance exactly.
  Vector precondition(const Vector& residual) const;

  const NewtonSystem& problem_;
  const Compliance& compliance_;
  const Linearisation* linearisation_ = nullptr;
  std::vector<int> points_;
  int rows_ = 0;
  std::vector<int> places_;  ///< of each one's first row in `matrix`
  /// A copy of the compliance without most open points, as a product reads all of its matrix.
  std::optional<Triangle> part_;
  bool has_part_ = false;
  int known_size_ = -1;           ///< of the compliance
  bool has_room_ = false;         ///< for any part of that
  std::vector<int> part_points_;  ///< by their places in the compliance
  std::optional<SparseInverse> inverse_;
  std::vector<Equation> inverted_;  ///< the equations of that
  Dense by_modes_;                  ///< minus the tractions that a unit of each amplitude causes
  Dense on_modes_;                  ///< A G
  Dense mode_compliance_;           ///< the amplitudes by the forces on them
  int products_ = 0;
};

}  // namespace stickslip

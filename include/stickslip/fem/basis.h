#pragma once

#include "stickslip/fem/configuration.h"
#include "stickslip/fem/stiffness_terms.h"

namespace stickslip {

/// The matrix T of a ConstraintSet at one configuration: a change of displacement is T q plus its
/// `held_part`. Supports keep their directions, and rigid groups turn by any angle.
///
/// Forces are reduced with test functions that may differ from T. In a time step they act on a
/// rigid group's mean arms, which conserves energy and angular momentum.
///
/// Entries may be in the rows and columns of any node of this rank's model. Calls on vectors are
/// collective.
class Basis {
 public:
  /// As meshed.
  explicit Basis(const ConstraintSet& constraints);
  Basis(const ConstraintSet& constraints, const Configuration& start, const Configuration& now,
        bool is_mean);

  Matrix matrix() const;
  Vector expand(const Vector& unknowns) const;
  Vector reduce(const Vector& forces) const;
  /// For entries whose rows are forces.
  std::vector<Entry> reduce_forces(const std::vector<Entry>& entries) const;
  /// For entries whose rows are displacements.
  std::vector<Entry> reduce_motions(const std::vector<Entry>& entries) const;
  /// For a matrix from the one to the other. The `further` entries are in the unknowns q already.
  /// Collective.
  Matrix reduce_stiffness(const StiffnessTerms& terms, std::vector<Entry> further = {}) const;

  /// The change of displacement that moves what is held by these amounts, and nothing else.
  Vector held_part(const Vector& amounts) const;
  /// The derivatives of the rigid groups' moments by their arms, for these forces on their nodes.
  std::vector<Entry> arm_stiffness(const Vector& forces) const;

 private:
  struct Term {
    int unknown;
    double weight;
  };
  using Terms = std::vector<Term>;
  struct Row {
    Terms tests;
    Terms trials;
  };
  struct RigidNode {
    int node;
    int rigid;
    Vec3 arm;
  };

  Row& add_row(int unknown);
  void add_supports();
  void add_dependents();
  void add_rigid_node(const RigidNode& at, const Vec3& lever);
  template <class Visit>
  void for_each(int unknown, Terms Row::*side, const Visit& visit) const;
  std::vector<Entry> reduce_rows(const std::vector<Entry>& entries, Terms Row::*side) const;
  std::vector<Entry> reduce_and_transpose(std::vector<Entry> entries, Terms Row::*side) const;

  const ConstraintSet* constraints_;
  const Solid* solid_;
  std::vector<int> places_;  ///< by local unknown: in `rows_`, or -1 if it stands for itself
  std::vector<Row> rows_;
  std::vector<RigidNode> rigid_nodes_;
  std::vector<Mat3> spins_;  ///< by rigid
  double arm_share_ = 0;     ///< how far a lever follows its arm
};

}  // namespace stickslip

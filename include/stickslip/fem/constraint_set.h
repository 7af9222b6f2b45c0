#pragma once

#include "stickslip/fem/dependents.h"
#include "stickslip/fem/solid.h"

namespace stickslip {

/// One direction at one node that a support can hold.
struct DirichletConstraint {
  int node;
  Vec3 direction;
  double doubt = 0;  ///< the angle by which the faces of a curved surface may have tilted it
  /// Of a normal on a cylinder, cone or sphere: its derivative by the node's place.
  Mat3 curvature{};

  /// How far a displacement of any size takes the node off the surface.
  double distance(const Vec3& displacement) const {
    return dot(direction + 0.5 * (curvature * displacement), displacement);
  }
};

/// For each control of the case, its Dirichlet constraints. Only those of supports that are ever
/// used have any.
std::vector<std::vector<DirichletConstraint>> dirichlet_constraints(const Solid& solid);

/// For each control of the case: a value for each Dirichlet constraint, or one for a scalar.
using ValuesByControl = std::vector<Vector>;

/// The supports, rigid groups, equations and periodic faces while one set of controls is
/// prescribed. A displacement is `basis * q + motions`, where q has the layout of a displacement
/// and its held parts are idle.
class ConstraintSet {
 public:
  /// Refuses a support that stands in the way of a rigid group's free motion.
  ConstraintSet(const Solid& solid, const std::vector<std::vector<DirichletConstraint>>& dirichlet,
                std::vector<bool> prescribed);

  const Solid& solid() const { return solid_; }
  const std::vector<bool>& prescribed() const { return prescribed_; }
  bool is_free(int scalar) const;
  /// The rigid body that a node moves with, or -1.
  int rigid_of(int node) const { return node < count(nodes_) ? nodes_[node].rigid : -1; }
  /// The projector on the directions in which a shared node's motion is prescribed.
  const Mat3& held(int node) const { return nodes_[node].held; }

  /// The same for any node of this rank, with its dependent directions. It is the identity for a
  /// node that moves with a rigid.
  Mat3 idle(int node) const;
  const Dependents& dependents() const { return dependents_; }
  /// Whether some constraint puts a force on it.
  bool is_constrained(int node) const { return norm(idle(node)) > 0 || dependents_.involves(node); }

  /// The Basis as meshed.
  Matrix basis() const;
  /// Entries that give the idle parts of q the stiffness `diagonal`, so that they stay zero.
  std::vector<Entry> idle_entries(const Vector& diagonal) const;

  /// Refuses values that disagree at a shared node. NaN stands for one that is not known yet.
  Vector motions(const ValuesByControl& values) const;

  // In finite kinematics a node stays on a curved support, so its direction turns as it moves.
  void follow(const LocalValues& displacements);
  /// Replaces, at such nodes, what the displacements that were last followed lack of `values`.
  void set_curved_lacks(const ValuesByControl& values, const LocalValues& displacements,
                        Vector& lacks) const;
  /// The derivatives of their reactions' directions, for the forces that those balance.
  std::vector<Entry> curvature_stiffness(const Vector& surplus) const;
  /// Adds what keeps them on the surface to second order.
  void add_second_order(const LocalValues& displacements, Vector& correction) const;

  /// Columns that take the out-of-balance force to the reactions: three forces and three moments
  /// for each support, then one for each scalar. A direction held twice counts for the first.
  /// The arms are those of `placed`.
  std::vector<Entry> reaction_columns(const Solid& placed) const;
  int reaction_count() const { return 6 * count(solid_.input().supports) + solid_.scalars(); }
  /// The reaction along each Dirichlet constraint of a support's control.
  Vector dirichlet_reactions(int control, const LocalValues& out_of_balance) const;

 private:
  struct Row {
    int support;  ///< -1 on the axis of an axisymmetric model
    int control;
    int index;  ///< among the control's Dirichlet constraints
    Vec3 direction;
    double doubt;
    Vec3 dual;  ///< the displacement for a unit of its value; zero if earlier rows hold it already
  };
  struct NodeRows {
    std::vector<Row> rows;
    int rigid = -1;
    Mat3 held;
  };

  const DirichletConstraint& hold_of(const Row& row) const {
    return dirichlet_[row.control][row.index];
  }
  void settle(int node);
  void eliminate();
  /// Refuses an equation or a periodic face that a rigid's free motion would break.
  void require_room(const Condition& condition) const;
  [[noreturn]] void refuse(const Condition& condition) const;
  [[noreturn]] void refuse(int node, const Row& row) const;

  const Solid& solid_;
  const std::vector<std::vector<DirichletConstraint>>& dirichlet_;
  std::vector<bool> prescribed_;
  std::vector<NodeRows> nodes_;
  std::vector<int> curved_nodes_;
  Dependents dependents_;
};

}  // namespace stickslip

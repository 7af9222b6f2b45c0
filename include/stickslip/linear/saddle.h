#pragma once

#include "stickslip/algebra/multigrid.h"
#include "stickslip/linear/path.h"

namespace stickslip {

/// The Newton system as an operator on corrections: q, any flow, the tractions of the rank's own
/// constraint points, and on the root the amplitudes. The residual is scaled by the roots of the
/// stiffnesses, so that small cells and soft bodies count in it. Calls are collective.
///
/// The preconditioner gives each closed constraint point a compliance like that of its cells. The
/// tractions then drop out point by point, and leave a matrix that suits multigrid. The answer
/// holds none of that compliance.
///
/// A rigid-body mode may be held so weakly that no residual shows its error. So `balance` solves
/// its equation exactly, and no correction from the preconditioner upsets that.
///
/// With flow the preconditioner is block triangular: first the pressures at fixed stress, then the
/// solid under their forces. The modes' equations are then part of the residual.
///
/// In a nonlinear model only the preconditioner sets the modes apart. It must be made anew
/// for each version of the system, but an earlier one's hierarchy may serve.
class Saddle {
 public:
  explicit Saddle(const NewtonSystem& problem);

  /// The linearisation and the load must outlive the calls that follow. False if it leaves a motion
  /// free.
  bool linearise(const Linearisation& linearisation, const Load& load, const Iterate& start);
  void balance(const Load& load, const Vector& unknowns, Iterate& iterate) const;
  Vector residual(const Load& load, const Vector& unknowns, const Iterate& iterate) const;
  /// The size of what offsets and rigid-body modes put into the residual, where it mostly cancels.
  double rigid_terms(const Load& load, const Iterate& iterate) const;
  Vector times(const Vector& correction) const;
  void update(const Vector& correction, Vector& unknowns, Iterate& iterate) const;

  struct Parts {
    Vector bulk;
    std::vector<Vec3> points;
    Vector modes;
    Vector flow{};  ///< scaled
  };

  Vector pack(Parts parts) const;
  /// A residual in forces and tractions.
  Parts unscaled(const Vector& residual) const;

  /// `coarsening` is made if it is empty. It serves for any statuses.
  Multigrid hierarchy(std::vector<Matrix>& coarsening) const;
  Vector precondition(const Multigrid& hierarchy, const Vector& residual) const;

  Vector scaled_forces(Vector forces) const;
  Vector scaled_unknowns(Vector unknowns) const;

 private:
  Parts unpack(const Vector& packed) const;
  /// Its `flow` is scaled already.
  Vector pack_residual(Parts residual) const;

  /// What the springs and the tractions put on the rigid-body modes.
  Vector mode_surplus(const std::vector<Vec3>& tractions, const Vector& travel) const;
  /// The fluid that the solid takes in.
  Vector swelling(const Vector& unknowns, const Vector& amplitudes) const;
  /// Apart from that in q.
  Vec3 mode_jump(int point, const Vector& amplitudes) const;
  Vector bulk_forces(const Vector& unknowns) const;
  /// `forces` are those of the bulk.
  Vector with_springs(Vector forces, const Vector& unknowns) const;
  double point_scale(int point) const;

  std::vector<Vec3> jumps(const Vector& unknowns) const;
  /// What the constraint points' equations lack.
  std::vector<Vec3> misses(const Load& load, const Vector& unknowns, const Iterate& iterate) const;
  void shift(Parts change, Iterate& iterate) const;
  Vector point_forces(const std::vector<Vec3>& tractions) const;
  /// The tractions and amplitudes with which the compliant constraint points meet the laws and the
  /// balance.
  Parts respond(std::vector<Vec3> lacks, Vector loads) const;
  /// About K⁻¹ forces, where the constraint points hold the bodies and the pins carry the forces'
  /// resultants.
  Vector deform(const Multigrid& hierarchy, Vector forces) const;

  const NewtonSystem& problem_;
  Comm comm_;

  Vector roots_;
  /// The unknowns of the last residual and their bulk forces. A solve starts where one has ended.
  mutable Vector last_unknowns_ = Vector(roots_.size());
  mutable Vector last_forces_ = Vector(roots_.size());
  Matrix pin_rows_;  ///< tall, with a one in each pin's row
  Dense pins_to_amplitudes_;
  Vector mode_roots_;
  const Linearisation* linearisation_ = nullptr;
  const FlowStep* flow_ = nullptr;
  Vector start_amplitudes_;
  std::vector<Mat3>
      eliminations_;       ///< a constraint point's traction by its residual, with the compliance
  Dense mode_compliance_;  ///< the amplitudes by the forces on them, with those constraint points
};

}  // namespace stickslip

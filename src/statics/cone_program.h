#pragma once

#include "simplex.h"
#include "stickslip/statics/hold.h"

namespace stickslip::statics {

/// The balance of a model as a linear program. Each column is one edge of a point's pyramid, and
/// the first rows are the motions. Forces are in units of the largest load.
class ConeProgram {
 public:
  /// What the columns cost: nothing, or the normal force that `holding_forces` keeps least.
  enum class Goal { any, least_force };

  ConeProgram(const RigidModel& model, Goal goal, double friction_scale = 1);

  /// More columns and rows may be added.
  LinearProgram program;
  double unit;

  ContactForces forces(const double* solution) const;

 private:
  struct Edge {
    int contact;
    int point;
    PointForce force;
  };
  void add_edge(const Edge& edge, double cost, int limit_row, double share);

  const RigidModel& model_;
  std::vector<Edge> edges_;
};

}  // namespace stickslip::statics

#pragma once

#include <functional>
#include <map>

#include "stickslip/fem/solid.h"

namespace stickslip {

/// A sum of displacements of shared nodes and of the values of equations.
struct MotionSum {
  std::vector<std::pair<int, Vec3>> nodes;
  std::vector<std::pair<int, double>> controls;

  /// The part of the nodes.
  template <class Motion>
  double of(const Motion& motion) const {
    double sum = 0;
    for (const auto& [node, weights] : nodes) sum += dot(weights, motion(node));
    return sum;
  }
};

/// A direction of a node that an equation or a periodic face has eliminated. Its displacement is a
/// sum over directions that are not.
struct Dependent {
  int node;
  Vec3 direction;
  MotionSum sum;
};

/// A relation that had no free direction to eliminate, so that its sum must vanish by itself.
struct Condition {
  const Origin* origin;
  bool is_periodic;
  MotionSum sum;
  double leeway;  ///< the weights of the free directions that were too small to count
};

/// The case's equations and periodic faces after Gaussian elimination. All ranks have all of it.
class Dependents {
 public:
  Dependents() = default;
  /// `given` is the projector on the directions of a node that supports or a rigid move.
  Dependents(const Solid& solid, const std::function<Mat3(int node)>& given);

  const std::vector<Dependent>& all() const { return all_; }
  const std::vector<Condition>& conditions() const { return conditions_; }
  /// On a node's dependent directions.
  Mat3 projector(int node) const;
  /// Whether a node is a dependent or has any.
  bool involves(int node) const {
    return projectors_.count(node) > 0 || followers_.count(node) > 0;
  }
  /// Visits each dependent node with the displacement that it gets from this one of `node`.
  void follow(int node, const Vec3& motion,
              const std::function<void(int, const Vec3&)>& visit) const;

 private:
  std::vector<Dependent> all_;
  std::vector<Condition> conditions_;
  std::map<int, Mat3> projectors_;
  std::map<int, std::vector<std::pair<int, Vec3>>>
      followers_;  ///< places in `all_`, and the weights
};

}  // namespace stickslip

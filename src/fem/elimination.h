#pragma once

#include "stickslip/fem/dependents.h"

namespace stickslip {

/// Orthonormal directions of a node, of which the first are free.
struct NodeFrame {
  NodeFrame(const Mat3& given, int dimension);

  Mat3 directions;
  int free = 0;
};

/// Sparse Gaussian elimination of relations between nodes, in the directions of their frames.
class RelationEliminator {
 public:
  RelationEliminator(int dimension, std::function<Mat3(int)> given)
      : dimension_(dimension), given_(std::move(given)) {}

  const NodeFrame& frame(int node);
  /// Makes the sum zero, by a direction of the `preferred` node if that has weight enough. Weights
  /// below `least` of the greatest eliminate nothing, and then the rest is returned.
  std::optional<std::pair<MotionSum, double>> add(const MotionSum& relation, int preferred,
                                                  double least);
  std::vector<Dependent> finish();

 private:
  /// Direction k of a node is variable 3 node + k, and a control's value is -1 - control.
  using Row = std::map<int, double>;

  void substitute(Row& row) const;
  MotionSum sum_of(const Row& row);

  int dimension_;
  std::function<Mat3(int)> given_;
  std::map<int, NodeFrame> frames_;
  std::vector<std::pair<int, Row>> eliminated_;  ///< each in the variables that were left then
  std::map<int, int> order_;                     ///< their places, by variable
};

}  // namespace stickslip

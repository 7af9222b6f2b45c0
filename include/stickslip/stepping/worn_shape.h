#pragma once

#include "stickslip/core/archive.h"
#include "stickslip/stepping/procedure.h"

namespace stickslip {

/// Moves the nodes to the worn surface, once it lies deep against their cells or their body. Each
/// move costs a new System. Calls are collective.
class WornShape {
 public:
  explicit WornShape(const StepContext& context);

  /// The wear that a track adds, in units of that at which the nodes move.
  double strides(const Vector& track) const;
  /// Moves them if that is due, and finds the balance again. Gives the reason if the run cannot go
  /// on.
  std::string follow(const StepProgress& progress, int& iterations);

  void serialize(const Archive& archive) { archive.serialize("followed", followed_); }

 private:
  void rebalance(const StepProgress& progress, int& iterations);

  StepContext context_;
  Vector followed_;  ///< all wear when the nodes were last due to move
  Vector heights_;   ///< of the cells, by shared node
};

}  // namespace stickslip

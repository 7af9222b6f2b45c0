#pragma once

#include "stickslip/linear/costs.h"
#include "stickslip/linear/saddle.h"

namespace stickslip {

/// An approximate inverse of the Newton system, whose costly part serves for many iterations.
/// Calls are collective.
class Preconditioner {
 public:
  virtual ~Preconditioner() = default;
  virtual std::string name() const = 0;

  /// Makes the costly part anew.
  virtual void build(const Saddle& saddle, const Linearisation& linearisation,
                     const Iterate& iterate) = 0;
  enum class Fit { none, stale, fresh };
  /// Takes up the laws of an iteration, which must outlive the calls that follow.
  virtual Fit adapt(const Linearisation& linearisation) = 0;
  virtual Vector apply(const Saddle& saddle, const Vector& residual) = 0;

  /// Whether it leaves its error in the bulk, so that a rough solve still gives sound statuses.
  virtual bool meets_laws() const = 0;

  // See Costs.
  virtual double build_seconds() = 0;
  virtual double apply_seconds() = 0;
  /// So many iterations for each decade of the residual mean that it does not work.
  virtual double hopeless_rate() const = 0;
};

/// For each constraint point, the number of directions in which it is held fast.
std::vector<int> constraint_ranks(const Linearisation& linearisation);

/// GMRES on the whole nonsymmetric system.
std::unique_ptr<LinearPath> krylov_path(const NewtonSystem& problem, LinearLog& log, Costs& costs,
                                        std::unique_ptr<Preconditioner> preconditioner);

}  // namespace stickslip

#pragma once

#include "stickslip/linear/survey.h"

namespace stickslip {

/// How many rows of the laws an iteration has to solve for.
struct Closure {
  int points = 0;    ///< that are not open
  int unknowns = 0;  ///< their components that are no plain constraints
  int bonded = 0;    ///< the points that are sure to stay as they are for long
};

/// With the compliance, in a dense iteration.
constexpr double usual_products = 12;

/// Of all ranks. Collective.
Closure closure_of(const NewtonSystem& problem, const Linearisation& linearisation);

/// What the parts of a solve take, in seconds of a small machine. They come from counts of
/// operations and bytes, and not from a clock, so that a run takes the same path each time. Calls
/// are collective.
class Costs {
 public:
  Costs(const NewtonSystem& problem, Timings& timings);

  Survey& survey() { return survey_; }
  /// How many constraint points to give a compliance, if so many need one.
  int candidates(int needed);

  /// Of the bulk, with the compliance of so many points.
  double factorisation(int candidates);
  double factor_mb(int candidates);
  double substitution();
  /// A dense solve by DenseStep, and one by ClosedPoints.
  double elimination(const Closure& closure) const;
  double dense_iteration(const Closure& closure, double products = usual_products) const;
  double sparse_lu(const Closure& closure);
  double sparse_lu_mb();
  /// An iteration of GMRES on the whole system, without its preconditioner.
  double product() const;
  double cycle() const;
  double hierarchy() const { return 30 * cycle(); }

  /// Of the present solve.
  Closure present;
  /// What the present solve has taken, apart from what its path does only once.
  double spent = 0;
  /// Beyond this, a path that iterates throws PathTooSlow.
  double allowance = HUGE_VAL;

 private:
  Fill fill_for(int candidates);

  const NewtonSystem& problem_;
  Survey survey_;
  double machines_;  ///< multigrid has them all, and the condensed path one
  double entries_;   ///< of K
};

/// Dense work that takes longer is worth the threads of a DenseTeam.
constexpr double least_shared_seconds = 5e-3;

/// Another path should be faster. All ranks throw it together.
class PathTooSlow : public PathFailure {
 public:
  using PathFailure::PathFailure;
};

/// What the stiffness matrix and its copies take, on any path.
double least_memory_mb(int dimension, double unknowns);

/// What the root's machine has left, on all ranks.
double root_memory_mb(const Comm& comm);

/// Throws a PathFailure that gives both figures if more memory is needed than is available.
void require_memory(const std::string& what, double megabytes, double available);

}  // namespace stickslip

#pragma once

#include <memory>
#include <optional>
#include <stdexcept>

#include "stickslip/algebra/matrix.h"
#include "stickslip/core/exchange.h"
#include "stickslip/core/resources.h"
#include "stickslip/core/small.h"
#include "stickslip/core/span.h"
#include "stickslip/core/sparse_vector.h"
#include "stickslip/linear/flow.h"

namespace stickslip {

/// The jump at a constraint point for a unit of a rigid-body mode.
struct ModeShare {
  int mode;
  Vec3 jump;
};

/// What a NewtonSystem gains where the model is not linear. K is then a tangent, which need not be
/// symmetric and does work on the rigid-body modes. So q includes those, and K has no pins:
///
///     (K + W springs Wᵀ) q = forces + Bᵀ A λ
///     j = offsets + R q,   α = Wᵀ q
struct Nonlinearity {
  Matrix gap_jacobian;   ///< Rᵀ
  Matrix mode_means;     ///< W
  Vector nominal_areas;  ///< positive, also where nothing lies opposite a constraint point
  /// A part of K that is not in `stiffness`, and that a preconditioner does without. Only a
  /// factorisation needs it formed.
  struct WeakStiffness {
    std::function<Vector(const Vector&)> times;
    std::function<Matrix()> matrix;
  };
  std::optional<WeakStiffness> weak_stiffness{};
};

/// The linear system of a Newton iteration, apart from its load and the laws' rows. With tractions
/// λ on areas A, the amplitudes α of the rigid-body modes, and jumps j:
///
///     K q = forces + Bᵀ A λ          the bulk, with its modes pinned
///     0   = mode_forces + Gᵀ A λ     the balance of the modes
///     j   = offsets + B q + G α
///
/// K, B and q are distributed. Each rank owns a run of the constraint points, and has their part of
/// Bᵀ and of any list by point, also in the other structs. All ranks have the modes.
struct NewtonSystem {
  int dimension = 0;
  /// The last unknowns belong to no node. For each, the axis along which it is a translation, or
  /// -1.
  std::vector<int> border;
  /// For this rank's nodes that are no corners of their cells: the weights of the corners in them.
  std::function<std::vector<Entry>()> parents = [] { return std::vector<Entry>(); };
  Matrix stiffness;  ///< K: symmetric and definite
  /// Bᵀ, and after it the output functionals: linear functions of q that are wanted at every
  /// increment.
  Matrix columns;
  Runs point_runs;
  Vector areas;
  Vector stiffnesses;        ///< a typical traction per jump at each constraint point
  std::vector<Vec3> places;  ///< of the first constraint points as meshed; the others have none
  double tolerance = 0;      ///< of the balance of forces, for a path that iterates
  double bulk_ratio = 1;     ///< the greatest of a material's bulk to its shear modulus
  int modes = 0;
  Matrix mode_shapes;
  std::vector<Entry> pins;                          ///< the springs in K, one for each mode
  std::vector<std::vector<ModeShare>> mode_shares;  ///< G, by constraint point

  std::optional<Nonlinearity> nonlinear;
  int version = 0;  ///< grows with each change of the above, which the condensed path cannot follow

  const Matrix& gap_jacobian() const { return nonlinear ? nonlinear->gap_jacobian : columns; }
  double nominal_area(int point) const {
    return (nonlinear ? nonlinear->nominal_areas : areas)[point];
  }
  Comm comm() const { return stiffness.comm(); }
  /// This rank's, like the next.
  int points() const { return count(areas); }
  int jumps() const { return dimension * points(); }

  /// A matrix like `columns`, from entries in anybody's rows. Those of the `map` are in the columns
  /// of this rank's points, which count from its first. The last rank has the functionals.
  Matrix spread_columns(const Comm& comm, int own_rows, std::vector<Entry> map, int functionals = 0,
                        const std::vector<Entry>& of_functionals = {}) const;

  /// These two split this rank's part of a vector by column. All ranks get the functionals.
  std::vector<Vec3> by_point(const Vector& values) const;
  Vector functionals_among(const Vector& values) const;

  /// What it says of the points and the modes, with all points on the root. Collective.
  NewtonSystem points_on_root() const;

  Vec3 mode_jump(int point, const Vector& amplitudes) const;
  /// Gᵀ A λ. Collective.
  Vector mode_forces(const std::vector<Vec3>& tractions) const;
  /// A λ, as weights of this rank's columns.
  Vector point_forces(const std::vector<Vec3>& tractions) const;
};

struct Load {
  Vector forces;
  Vector mode_forces;
  std::vector<Vec3> offsets;
  /// In a time step of consolidation: further unknowns y, whose forces add to the two above.
  std::optional<FlowStep> flow;
  bool is_residual = false;  ///< q is a correction, so no earlier one is a guess at it
  /// The forces once more, where a part of them acts at the constraint points. A path with a
  /// compliance needs no solve for that part, however its shape changes.
  struct Parts {
    Vector weights;  ///< of this rank's columns
    SparseVector others;
  };
  std::optional<Parts> parts{};
};

/// A constraint point's linearised law: by_traction * λ + by_jump * j = value.
struct Equation {
  Mat3 by_traction;
  Mat3 by_jump;
  Vec3 value;
  std::optional<bool> lasts{};  ///< see Response
};

struct Linearisation {
  std::vector<Equation> equations;
  /// Resists a change of the amplitudes, in the Jacobian only, where no constraint point does.
  Dense springs;
};

struct Configuration;

struct Iterate {
  std::vector<Vec3> tractions;
  std::vector<Vec3> jumps;
  Vector amplitudes;
  double magnitude = 0;    ///< of the elastic terms that were summed into the jumps
  bool in_balance = true;  ///< false if the path has left a residual that needs another iteration
  // With a FlowStep. They are empty before its first solve.
  Vector flow{};           ///< y, which is distributed
  Vector further_loads{};  ///< on the rigid-body modes: Mᵀ y, or all but the contact's in a
                           ///< nonlinear model
  double pore_change = 0;  ///< the greatest change of pressure in y
  // In a nonlinear model: where it was linearised, and the way on from there.
  std::shared_ptr<const Configuration> configuration{};
  Vector correction{};
  double imbalance = 0;  ///< the greatest force that is out of balance, over its tolerance
  double misfit = 0;     ///< the sum of their squares, as an energy
  double extent = 0;     ///< like `magnitude`, for rounding that travel and position bring
};

/// The bulk unknowns q of one iterate, which a path need not have formed. The calls are collective.
class Solution {
 public:
  virtual ~Solution() = default;
  virtual Vector unknowns() const = 0;
  /// The same, or without the part that the tractions cause where that would cost a solve.
  virtual Vector rough_unknowns() const { return unknowns(); }
  /// Its products with this rank's columns.
  virtual Vector on_columns() const = 0;
  /// Cheap for a vector that is a combination of earlier ones.
  virtual double dot(const SparseVector& vector) const = 0;
};

std::shared_ptr<Solution> explicit_solution(const NewtonSystem& problem, Vector unknowns);

/// Sets the iterate's jumps and sizes from q, its amplitudes and its flow. In a nonlinear model it
/// sets the amplitudes too.
void set_jumps(const NewtonSystem& problem, const Load& load, const Vector& unknowns,
               Iterate& iterate);

/// Where the paths report to.
struct LinearLog {
  Timings& timings;
  std::function<void(const std::string&)> warn{};
  int iterations = 0;
  long time_steps = 0;  ///< of faults, which take only products
};

/// One way to solve the linear system of a Newton iteration. The calls are collective.
class LinearPath {
 public:
  virtual ~LinearPath() = default;
  virtual std::string name() const = 0;
  /// The load must outlive the calls that follow.
  virtual void set_load(const Load& load) = 0;
  /// Replaces the iterate. False if the system is singular.
  virtual bool solve(const Linearisation& linearisation, Iterate& iterate) = 0;
  /// For the iterate that `solve` gave last.
  virtual std::shared_ptr<Solution> solution(const Iterate& iterate) = 0;
};

/// Solves again until the path leaves no residual, or a few times.
template <class Solver>
bool solve_exactly(Solver& solver, const Linearisation& linearisation, Iterate& iterate) {
  constexpr int most_refinements = 8;
  for (int refinement = 0; refinement < most_refinements; ++refinement) {
    if (!solver.solve(linearisation, iterate)) return false;
    if (iterate.in_balance) break;
  }
  return true;
}

/// A path cannot go on, but another may. All ranks throw it together.
class PathFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace stickslip

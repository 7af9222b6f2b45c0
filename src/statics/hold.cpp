#include "stickslip/statics/hold.h"

#include <algorithm>

#include "cone_program.h"
#include "stickslip/core/span.h"

namespace stickslip {
namespace {

using namespace statics;
using Goal = ConeProgram::Goal;

// Coefficients below the first count as none, and those above the second as beyond reach.
constexpr double least_friction = 1e-6;
constexpr double most_friction = 1e4;

/// A push that is held up to this many times the largest load counts as unbounded.
constexpr double hardest_push = 1e6;

/// From the centre of a cube or a square to its faces, edges and corners.
std::vector<Vec3> push_directions(int dimension) {
  std::vector<Vec3> directions;
  for (int k = 0; k < (dimension == 3 ? 27 : 9); ++k) {
    const auto digit = [k](int place) { return (k / place + 1) % 3 - 1; };
    if (k > 0) directions.push_back(normalized(Vec3(digit(1), digit(3), digit(9))));
  }
  return directions;
}

double margin_of(const RigidModel& model) {
  ConeProgram cones(model, Goal::any);
  const int first = cones.program.columns();
  Vector weights;
  for (const RigidBody& body : model.bodies) {
    if (body.levers.empty()) continue;
    for (const Vec3& direction : push_directions(model.dimension)) {
      for (const Lever& lever : body.levers)
        cones.program.enter(lever.motion, dot(direction, lever.translation));
      cones.program.end_column(-1, 0);
      weights.push_back(body.weight > 0 ? body.weight / cones.unit : 1);
    }
  }
  Simplex simplex(cones.program);
  double margin = HUGE_VAL;
  for (int k = 0; k < count(weights) && margin > 0; ++k) {
    const double bound = std::min(hardest_push, margin * weights[k]);
    simplex.set_upper(first + k, bound);
    const double push = simplex.solve() ? simplex.solution()[first + k] : 0;
    if (push < bound) margin = push > Simplex::tolerance ? push / weights[k] : 0;
    simplex.set_upper(first + k, 0);
  }
  return margin;
}

double held_fraction(const RigidModel& model) {
  ConeProgram cones(model, Goal::any);
  for (int row = 0; row < count(model.loads); ++row)
    cones.program.enter(row, -model.loads[row] / cones.unit);
  const int relief = cones.program.end_column(1, 1);
  Simplex simplex(cones.program);
  const double held = simplex.solve() ? 1 - simplex.solution()[relief] : 0;
  return held > Simplex::tolerance ? held : 0;
}

/// The forces form a cone, so it is enough to hold a unit of each load, and minus their sum.
bool has_force_closure(RigidModel model) {
  for (RigidContact& contact : model.contacts) {
    contact.max_force = HUGE_VAL;
    for (RigidPoint& point : contact.points) point.cohesion = 0;
  }
  const int motions = count(model.loads);
  Simplex simplex(ConeProgram(model, Goal::any).program);
  for (int loaded = -1; loaded < motions; ++loaded) {
    for (int row = 0; row < motions; ++row)
      simplex.set_row(row, loaded < 0 ? -1 : row == loaded ? 1 : 0);
    if (!simplex.solve()) return false;
  }
  return true;
}

bool is_environment_stable(RigidModel model) {
  for (RigidContact& contact : model.contacts) {
    if (contact.by_manipulator) contact.points.clear();
  }
  return holding_forces(model).has_value();
}

}  // namespace

std::optional<double> min_friction_scale(const RigidModel& model) {
  // Where bodies begin to wedge, the forces grow without bound, and GLPK may find none.
  const auto holds = [&](double scale) {
    return Simplex(ConeProgram(model, Goal::least_force, scale).program)
        .try_to_solve()
        .value_or(false);
  };
  double friction = 0;
  for (const RigidContact& contact : model.contacts) {
    for (const RigidPoint& point : contact.points) friction = std::max(friction, point.friction);
  }
  if (friction == 0) return holds(0) ? std::optional(0.0) : std::nullopt;
  double low = least_friction / friction;
  double high = most_friction / friction;
  if (holds(1)) {
    if (holds(low)) return 0;
    high = 1;
  } else {
    if (!holds(high)) return std::nullopt;
    low = 1;
  }
  while (high > (1 + Simplex::tolerance) * low) {
    const double middle = std::sqrt(low * high);
    (holds(middle) ? high : low) = middle;
  }
  return high;
}

HoldReport hold(const RigidModel& model) {
  HoldReport report;
  report.force_closure = has_force_closure(model);
  report.min_friction_scale = min_friction_scale(model);
  std::optional<ContactForces> forces = holding_forces(model);
  if (!forces) {
    report.held_fraction = held_fraction(model);
    report.escape = escape_of(model);
    return report;
  }
  report.supported = true;
  report.forces = std::move(*forces);
  report.manipulator_force = manipulator_force(model, report.forces);
  report.environment_stable = report.manipulator_force == 0 || is_environment_stable(model);
  report.margin = margin_of(model);
  return report;
}

int governing(const std::vector<HoldReport>& reports) {
  const auto is_worse = [](const HoldReport& a, const HoldReport& b) {
    return std::pair(a.supported, a.margin) < std::pair(b.supported, b.margin);
  };
  return static_cast<int>(std::min_element(reports.begin(), reports.end(), is_worse) -
                          reports.begin());
}

HoldReport worst_of(const std::vector<HoldReport>& reports) {
  const auto larger = [](const std::optional<double>& a, const std::optional<double>& b) {
    return a && b ? std::max(a, b) : std::nullopt;
  };
  HoldReport worst = reports[governing(reports)];
  for (const HoldReport& report : reports) {
    worst.environment_stable &= report.environment_stable;
    worst.force_closure &= report.force_closure;
    worst.held_fraction = std::min(worst.held_fraction, report.held_fraction);
    worst.manipulator_force = larger(worst.manipulator_force, report.manipulator_force);
    worst.min_friction_scale = larger(worst.min_friction_scale, report.min_friction_scale);
  }
  return worst;
}

}  // namespace stickslip

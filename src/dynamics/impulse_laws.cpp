#include "stickslip/dynamics/impulse_laws.h"

#include <algorithm>

#include "stickslip/core/maximum.h"

namespace stickslip {
namespace {

/// Of the greatest traction. It is above that of the time step, whose rounding this inherits.
constexpr double tolerance_factor = 100;

/// A trial shear this far outside the cone is projected along the slip, whatever the pressure.
constexpr double far_outside = 1e6;

Mat3 times_column(Mat3 matrix, int column, double factor) {
  for (int i = 0; i < 3; ++i) matrix[i][column] *= factor;
  return matrix;
}

Mat3 first_column(const Mat3& matrix) {
  return times_column(times_column(matrix, 1, 0), 2, 0);
}

}  // namespace

ImpulseLaws::ImpulseLaws(const Increment& increment, const Attempt& attempt, Vector covers)
    : increment_(increment), attempt_(attempt) {
  for (int point = 0; point < count(covers); ++point) {
    if (covers[point] == 0) continue;
    const bool slips = attempt.evaluation.responses[point].status == ContactStatus::slip;
    points_.push_back({point, covers[point], slips && norm(slip_of(point)) > 0});
  }
}

Vec3 ImpulseLaws::slip_of(int point) const {
  const Vec3 change = attempt_.iterate.jumps[point] - increment_.committed.iterate.jumps[point];
  return {0, change[1], change[2]};
}

// The derivatives are by the impulse and the velocity.
Response ImpulseLaws::respond(const Point& point, double tolerance) const {
  const int point_index = point.index;
  const ConstraintPoint& about = increment_.system.points()[point_index];
  const Vec3& own = attempt_.iterate.tractions[point_index];
  const Vec3& slid = increment_.committed.iterate.jumps[point_index];
  Vec3 traction = own + point.impulse;
  Vec3 jump =
      (point.velocity + about.regularisation * point.impulse / about.stiffness) / point.cover;
  // The pressure of a layer follows from its depth, and no impulse changes that.
  if (about.is_soft) jump[0] = attempt_.iterate.jumps[point_index][0];
  if (point.slides_on) {
    const Vec3 slip = slip_of(point_index);
    const double size = norm(traction) + increment_.loads.cohesion[point_index] + tolerance;
    traction = Vec3{traction[0], own[1], own[2]} - far_outside * size * normalized(slip);
    jump = {jump[0], slip[1], slip[2]};
  }
  Response response =
      increment_.respond(point_index, traction, jump + Vec3{0, slid[1], slid[2]}, tolerance);
  response.by_jump = times_column((1 / point.cover) * response.by_jump, 0, about.is_soft ? 0 : 1);
  if (point.slides_on) {
    response.by_traction = first_column(response.by_traction);
    response.by_jump = first_column(response.by_jump);
  }
  for (int i = 1; lags_ && i < 3; ++i) response.by_traction[i][0] = response.by_jump[i][0] = 0;
  response.by_traction += (1 / about.stiffness) * response.by_jump * about.regularisation;
  return response;
}

Equation ImpulseLaws::linearised(const Point& point) const {
  const Response& response = point.response;
  return {Mat3::identity() - response.by_traction, -1 * response.by_jump,
          response.traction - attempt_.iterate.tractions[point.index] -
              response.by_traction * point.impulse - response.by_jump * point.velocity};
}

void ImpulseLaws::start(std::vector<Equation>& equations) {
  for (Point& point : points_) {
    point.response = respond(point, attempt_.evaluation.tolerances[point.index]);
    equations[point.index] = linearised(point);
  }
}

double ImpulseLaws::update(const std::vector<Vec3>& impulses, const std::vector<Vec3>& velocities,
                           std::vector<Equation>& equations) {
  double scale = 0;
  for (const Point& point : points_) scale = std::max(scale, norm(impulses[point.index]));
  increment_.comm().max_each(scale);
  double excess = 0;
  for (Point& point : points_) {
    const int point_index = point.index;
    const double tolerance = tolerance_factor * (increment_.scales.tolerance * scale +
                                                 attempt_.evaluation.tolerances[point_index]);
    point.impulse = impulses[point_index];
    point.velocity = velocities[point_index];
    const Vec3 traction = attempt_.iterate.tractions[point_index] + point.impulse;
    // Friction that would drive the point has stopped it.
    if (traction[1] * point.velocity[1] + traction[2] * point.velocity[2] > 0)
      point.slides_on = false;
    point.response = respond(point, tolerance);
    const double violation = norm(traction - point.response.traction);
    if (violation != 0) excess = greater(excess, violation / tolerance);
    equations[point_index] = linearised(point);
  }
  return increment_.comm().max(excess);
}

// An impulse works on the mean of the velocities before and after it.
std::vector<std::optional<DynamicState::Impact>> ImpulseLaws::impacts(
    const std::vector<Vec3>& before) const {
  std::vector<std::optional<DynamicState::Impact>> all(points_.empty() ? 0 : before.size());
  for (const Point& point : points_) {
    const Response& response = point.response;
    const Vec3 mean = (before[point.index] + point.velocity) / (2 * point.cover);
    const Response& stepped = attempt_.evaluation.responses[point.index];
    const bool has_slipped = stepped.status == ContactStatus::slip;
    const double so_far =
        has_slipped ? std::max(0.0, -dot(stepped.traction, slip_of(point.index))) : 0;
    const double heat = has_slipped || response.status == ContactStatus::slip
                            ? -point.impulse[1] * mean[1] - point.impulse[2] * mean[2]
                            : 0;
    all[point.index] = {response.traction, response.status, response.friction_use,
                        std::max(heat, -so_far)};
  }
  return all;
}

}  // namespace stickslip

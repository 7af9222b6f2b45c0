#include "stickslip/stepping/fault_equations.h"

#include <algorithm>

#include "stickslip/linear/dense_lu.h"

namespace stickslip {
namespace {

/// A point that is this much slower than the fastest loads no other, and costs no product.
constexpr double negligible_rate = 1e-9;

}  // namespace

Vector FaultEquations::start() const {
  Vector y;
  for (const FaultPoint& point : points_) {
    y.insert(y.end(), point.traction.entries.begin(), point.traction.entries.end());
    y.insert(y.end(), {point.law.log_state(point.state), 0, 0});
  }
  return y;
}

// A stage may overshoot to any pressure.
FaultEquations::Motion FaultEquations::motion_of(int point, const Vector& y) const {
  const FaultPoint& about = points_[point];
  const double* own = &y[width * point];
  const Vec3 shear = about.mobile * Vec3{0, own[1], own[2]};
  const double size = norm(shear);
  return {about.law.slip_rate(size, std::max(own[0], about.least_pressure / 2), own[log_state]),
          size > 0 ? (-1 / size) * shear : Vec3{}, size};
}

void FaultEquations::operator()(const Vector& y, Vector& rates, double /*time*/) const {
  const int tangents = dimension_ - 1;
  Vector velocities(tangents * points_.size());
  for (int point = 0; point < count(points_); ++point) {
    const auto [rate, direction, shear] = motion_of(point, y);
    double* own = &rates[width * point];
    own[log_state] = points_[point].law.state_rate(rate.value, y[width * point + log_state]).value;
    for (int i = 0; i < 2; ++i) own[slip + i] = rate.value * direction[1 + i];
    std::copy_n(own + slip, tangents, &velocities[tangents * point]);
  }
  const double least = negligible_rate * largest(velocities);
  for (double& velocity : velocities) velocity = std::abs(velocity) < least ? 0 : velocity;
  Vector tractions(dimension_ * points_.size());
  product_(velocities, tractions);
  for (int point = 0; point < count(points_); ++point) {
    for (int i = 0; i < dimension_; ++i)
      rates[width * point + i] = points_[point].loading[i] + tractions[dimension_ * point + i];
  }
}

double FaultEquations::fastest_decay(const Vector& y) const {
  double fastest = 0;
  for (int point = 0; point < count(points_); ++point) {
    const RateState::SlipRate rate = motion_of(point, y).rate;
    for (int i = 1; i < dimension_; ++i) {
      const double own = points_[point].mobile[i][i] *
                         stiffness_(dimension_ * point + i, (dimension_ - 1) * point + i - 1);
      fastest = std::max(
          {fastest, 2 * own * rate.by_shear, rate.value / points_[point].law.critical_slip});
    }
  }
  return fastest;
}

// All follows from the change w of the velocities, so only that is solved for.
std::function<Vector(const Vector&)> FaultEquations::linearised(const Vector& y,
                                                                double factor) const {
  struct Slopes {
    Mat3 by_traction;  ///< of the velocity, like the next
    Vec3 by_state;
    Vec3 state_by_velocity;  ///< of x's state, like the next
    double state_by_residual;
  };
  const int tangents = dimension_ - 1;
  const int size = tangents * count(points_);
  std::vector<Slopes> slopes;
  Dense matrix(size, size);
  for (int point = 0; point < count(points_); ++point) {
    const auto [rate, direction, shear] = motion_of(point, y);
    const RateState::StateRate state =
        points_[point].law.state_rate(rate.value, y[width * point + log_state]);
    const Mat3 along = outer(direction, direction);
    const double turning = shear > 0 ? rate.value / shear : rate.by_shear;
    const double share = 1 / (1 - factor * state.by_state);
    const Slopes& own = slopes.emplace_back(
        Slopes{rate.by_pressure * outer(direction, Vec3::axis(0)) - rate.by_shear * along -
                   turning * (points_[point].mobile - along),
               rate.by_state * direction, share * factor * state.by_rate * direction, share});
    for (int i = 0; i < tangents; ++i) {
      const int row = tangents * point + i;
      for (int column = 0; column < size; ++column) {
        for (int k = 0; k < dimension_; ++k)
          matrix(row, column) -=
              factor * own.by_traction[1 + i][k] * stiffness_(dimension_ * point + k, column);
      }
      matrix(row, row) += 1;
      for (int k = 0; k < tangents; ++k)
        matrix(row, tangents * point + k) -= own.by_state[1 + i] * own.state_by_velocity[1 + k];
    }
  }
  return [this, factor, tangents, slopes, lu = DenseLu(std::move(matrix))](Vector x) {
    Vector changes;
    for (int point = 0; point < count(points_); ++point) {
      double* own = &x[width * point];
      own[log_state] *= slopes[point].state_by_residual;
      const Vec3 change = slopes[point].by_traction * Vec3{own[0], own[1], own[2]} +
                          own[log_state] * slopes[point].by_state;
      for (int i = 1; i <= tangents; ++i) changes.push_back(change[i]);
    }
    changes = lu.solve(std::move(changes));
    const Vector tractions = stiffness_ * changes;
    for (int point = 0; point < count(points_); ++point) {
      double* own = &x[width * point];
      for (int i = 0; i < dimension_; ++i) own[i] += factor * tractions[dimension_ * point + i];
      for (int i = 0; i < tangents; ++i) {
        own[log_state] += slopes[point].state_by_velocity[1 + i] * changes[tangents * point + i];
        own[slip + i] += factor * changes[tangents * point + i];
      }
    }
    return x;
  };
}

}  // namespace stickslip

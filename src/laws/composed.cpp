#include "stickslip/laws/composed.h"

#include <algorithm>

#include "stickslip/laws/compliant.h"

namespace stickslip {
namespace {

Number length(const Number& a, const Number& b) {
  return sqrt(a * a + b * b);
}

/// From the frame's tangents to the heading's, or with `sense` -1 back again.
Shear turned(const Shear& shear, const Vec3& heading, double sense) {
  const double sine = sense * heading[2];
  return {heading[1] * shear.along + sine * shear.across,
          heading[1] * shear.across - sine * shear.along};
}

class Cone {
 public:
  Cone(const PointTrial& trial, const Friction& friction, const Rubbing& state)
      : coefficient_(trial.friction) {
    const double* values = friction.values.data();
    for (const FrictionLaw* law : friction.laws) {
      if (law->coefficient != nullptr) coefficient_ = law->coefficient(coefficient_, state, values);
      if (law->project != nullptr) {
        shape_ = law;
        shape_values_ = values;
      }
      values += law->keys.size();
    }
  }

  const Number& coefficient() const { return coefficient_; }
  Projection project(const Shear& shear, const Number& bound) const {
    return shape_ != nullptr ? shape_->project(shear, bound, shape_values_)
                             : project_on_disc(shear, bound);
  }

 private:
  Number coefficient_;
  const FrictionLaw* shape_ = nullptr;
  const double* shape_values_ = nullptr;
};

/// Sets the status and the use of a closed point.
Shear rub(const PointTrial& trial, const Rubbing& state, const Shear& predicted,
          Response& response) {
  static const Friction plain;
  const Friction& friction = trial.friction_laws != nullptr ? *trial.friction_laws : plain;
  const Cone cone(trial, friction, state);
  response.status = ContactStatus::slip;
  response.friction_use = 1;
  if (cone.coefficient().value <= 0 && trial.cohesion == 0) return {};

  const Shear wanted = turned(predicted, friction.heading, 1);
  auto [shear, use] = cone.project(wanted, trial.cohesion + cone.coefficient() * state.pressure);
  if (length(shear.along - wanted.along, shear.across - wanted.across).value <= trial.tie) {
    // On the cone's rim, or at its apex, the derivatives are those of its inside.
    const auto at_zero = [](const Number& value) { return Number::chain(0, 1, value); };
    const Shear inside = cone.project({at_zero(wanted.along), at_zero(wanted.across)}, 1).shear;
    shear = {inside.along + shear.along.value, inside.across + shear.across.value};
    response.status = ContactStatus::stick;
    response.friction_use = std::min(use, 1.0);
  }
  return turned(shear, friction.heading, -1);
}

}  // namespace

Projection project_on_disc(const Shear& trial, const Number& bound) {
  const Number size = length(trial.along, trial.across);
  if (size.value <= bound.value) return {trial, size.value > 0 ? size.value / bound.value : 0};
  return {{bound / size * trial.along, bound / size * trial.across}, 1};
}

Response composed(const PointTrial& trial) {
  std::array<Number, 3> jump;
  std::array<Number, 3> predicted;
  for (int i = 0; i < 3; ++i) {
    jump[i] = Number::variable(trial.jump[i], 3 + i);
    predicted[i] = Number::variable(trial.traction[i], i) - trial.stiffness * jump[i];
  }
  Response response;
  Number pressure = Number::chain(std::max(0.0, predicted[0].value), 1, predicted[0]);
  if (trial.compliance != nullptr) {
    const Indentation layer = indent(trial, predicted[0]);
    pressure = layer.pressure;
    response.stored = layer.stored;
    response.damped = layer.damped;
  }
  if (pressure.value == 0 && predicted[0].value < -trial.tie) return response;

  const Rubbing state{pressure, length(jump[1], jump[2]) / trial.duration, trial.has_slid};
  const Shear shear = rub(trial, state, {predicted[1], predicted[2]}, response);
  const std::array<Number, 3> traction{pressure, shear.along, shear.across};
  for (int i = 0; i < 3; ++i) {
    response.traction[i] = traction[i].value;
    for (int k = 0; k < 3; ++k) {
      response.by_traction[i][k] = traction[i].slopes[k];
      response.by_jump[i][k] = traction[i].slopes[3 + k];
    }
  }
  return response;
}

}  // namespace stickslip

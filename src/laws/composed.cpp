#include "stickslip/laws/composed.h"

#include <algorithm>

#include "stickslip/laws/coulomb.h"
#include "stickslip/laws/friction_cone.h"

namespace stickslip {
namespace {

Indentation press(const PointTrial& trial, const Number& predicted) {
  const LawSet::Member* layer = trial.laws->find(&InterfaceLaw::indent);
  if (layer == nullptr || trial.is_rigid)
    return {Number::chain(std::max(0.0, predicted.value), 1, predicted)};
  return layer->law->indent(trial, predicted,
                            trial.laws->data(*layer, trial.state, trial.next_state));
}

/// The shear of a closed point. Also sets what goes with that in its response.
Shear rub(const PointTrial& trial, const Number& pressure, const Shear& predicted,
          Response& response) {
  if (const LawSet::Member* own = trial.laws->find(&InterfaceLaw::slide))
    return own->law->slide(trial, pressure, predicted,
                           trial.laws->data(*own, trial.state, trial.next_state), response);
  const FrictionCone cone(trial, pressure);
  cone.report(1, response);
  response.status = ContactStatus::slip;
  response.friction_use = 1;
  if (cone.coefficient().value <= 0 && trial.cohesion == 0) return {};

  const auto [shear, use] = cone.project(predicted, trial.cohesion + cone.coefficient() * pressure);
  if (std::hypot(shear.along.value - predicted.along.value,
                 shear.across.value - predicted.across.value) > trial.tie)
    return shear;
  response.status = ContactStatus::stick;
  response.friction_use = std::min(use, 1.0);
  // On the cone's rim, or at its apex, the derivatives are those of its inside.
  const auto at_zero = [](const Number& value) { return Number::chain(0, 1, value); };
  const Shear inside = cone.project({at_zero(predicted.along), at_zero(predicted.across)}, 1).shear;
  return {inside.along + shear.along.value, inside.across + shear.across.value};
}

}  // namespace

Response contact_and_friction(const PointTrial& trial) {
  if (trial.laws->is_coulomb()) return coulomb(trial);
  const Number predicted = predicted_traction(trial, 0);
  const auto [pressure, stored, damped] = press(trial, predicted);
  Response response;
  response.stored = stored;
  response.damped = damped;
  const LawSet::Member* layer = trial.is_rigid ? nullptr : trial.laws->find(&InterfaceLaw::stick);
  const LawData own =
      layer != nullptr ? trial.laws->data(*layer, trial.state, trial.next_state) : LawData{};
  if (pressure.value != 0 || predicted.value >= -trial.tie) {
    Shear shear{predicted_traction(trial, 1), predicted_traction(trial, 2)};
    if (layer != nullptr) shear = layer->law->stick(trial, shear, own);
    shear = rub(trial, pressure, shear, response);
    const std::array<Number, 3> traction{pressure, shear.along, shear.across};
    for (int i = 0; i < 3; ++i) {
      response.traction[i] = traction[i].value;
      for (int k = 0; k < 3; ++k) {
        response.by_traction[i][k] = traction[i].slopes[k];
        response.by_jump[i][k] = traction[i].slopes[3 + k];
      }
    }
  }
  if (layer != nullptr) layer->law->settle(own, response);
  return response;
}

Response composed(const PointTrial& trial) {
  if (trial.laws == nullptr) return coulomb(trial);
  const LawSet& laws = *trial.laws;
  PointTrial shifted = trial;
  const double shift = trial.is_rigid ? 0 : laws.gap_shift(trial.state);
  shifted.jump[0] += shift;
  shifted.jump_before[0] += shift;
  const LawSet::Member* whole = laws.find(&InterfaceLaw::respond);
  const Response response =
      whole != nullptr
          ? whole->law->respond(shifted, laws.data(*whole, trial.state, trial.next_state))
          : contact_and_friction(shifted);
  if (trial.next_state != nullptr) laws.note_status(response.status, trial.next_state);
  return response;
}

}  // namespace stickslip

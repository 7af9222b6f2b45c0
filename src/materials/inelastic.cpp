#include "stickslip/materials/inelastic.h"

#include <optional>
#include "inelastic_material.h"
#include "plane_stress.h"

namespace stickslip {

Inelastic::Inelastic(const ElasticConstants& constants, std::vector<StateVariable> variables,
                     StateUpdate update)
    : Material(constants, std::move(variables)),
      update_(std::move(update)),
      width_(width_of(this->variables())) {}

MaterialResponse Inelastic::respond(const MaterialTrial& trial) const {
  const bool is_sheet = trial.kind == ModelKind::plane_stress;
  const Tensor from = Tensor::of_strain(trial.from, false);
  MaterialPoint point{
      from, from, 0, Tensor::load(trial.initial_stress.data()), trial.state, trial.surplus_from};
  if (is_sheet && (trial.is_mean || !is_plastic()))
    point.old_strain[2] = point.strain[2] = free_thickness(point).value;
  const std::optional<MaterialUpdate> before =
      trial.is_mean ? std::optional(tried(point)) : std::nullopt;

  point.duration = trial.duration;
  point.strain = Tensor::of_strain(trial.to, true);
  point.surplus = Real::variable(trial.surplus_to, 6);
  if (is_sheet) point.strain[2] = free_thickness(point);
  const MaterialUpdate found = update_(point);
  Tensor stress = before ? 0.5 * (before->stress + found.stress) : found.stress;
  const Real tension =
      before ? 0.5 * (before->surplus_tension + found.surplus_tension) : found.surplus_tension;
  if (is_sheet) stress[2] = 0;

  MaterialResponse response{{}, {}, found.energy.value, found.dissipated.value};
  stress.store(response.stress.data());
  response.surplus = {tension.value, tension.slopes[6], by_strain(tension)};
  for (int i = 0; i < 6; ++i) {
    response.tangent[i] = by_strain(stress[i]);
    response.surplus.stress_by_surplus[i] = stress[i].slopes[6];
  }
  if (!before) return response;
  response.unaccounted = contract(stress, point.strain - point.old_strain).value +
                         tension.value * (trial.surplus_to - trial.surplus_from) -
                         (response.energy - before->energy.value) - response.dissipated;
  return response;
}

MaterialUpdate Inelastic::tried(MaterialPoint point) const {
  Vector state(point.state, point.state + width_);
  point.state = state.data();
  return update_(point);
}

// The search starts where the stress would be elastic. A law with a kink gains nothing from its
// last step, so that must be as small as rounding.
Real Inelastic::free_thickness(MaterialPoint point) const {
  const Elasticity& elastic = moduli(ModelKind::three_d);
  const Tensor reference = is_plastic() ? Tensor::load(point.state) : point.old_strain;
  Tensor guess = point.strain;
  guess[2] = reference[2];
  guess[2] = guess[2] - (elastic * (guess - reference))[2] / elastic[2][2];
  const double size = std::sqrt((contract(guess, guess) + contract(reference, reference)).value);
  const auto stress = [&](const Tensor& strain) {
    point.strain = strain;
    return tried(point).stress;
  };
  return with_free_thickness(guess, stress, 1e-14 * size)[2];
}

std::shared_ptr<const Material> inelastic(const ElasticConstants& constants,
                                          std::vector<StateVariable> variables,
                                          StateUpdate update) {
  return std::make_shared<Inelastic>(constants, std::move(variables), std::move(update));
}

}  // namespace stickslip

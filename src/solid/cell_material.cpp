#include "stickslip/solid/cell_material.h"

#include <utility>

#include "dilatation.h"
#include "inner_strains.h"
#include "logarithmic_strain.h"
#include "stacked.h"
#include "stickslip/fem/reference.h"
#include "stickslip/materials/plastic.h"
#include "stickslip/solid/cell_kinematics.h"
#include "volume_change.h"

namespace stickslip {

namespace {

constexpr Symmetric identity{1, 1, 1, 0, 0, 0};

/// Up to this, the two rules for the logarithmic strain differ by rounding.
constexpr double slight_strain = 2e-3;

AssumedStrains assumed_strains(const Cell& cell, const Section& section, const Material& material,
                               const Vector& volumes) {
  const auto local = material.at(cell.position(reference_element(cell.shape).at_centre));
  return {cell, section, local ? *local : material, volumes};
}

/// Gives the stresses the tensions on the surplus, in place of that part of their own mean.
void join_surplus(const Dense& surplus, Dense tensions, Dense& stresses) {
  add(tensions, -1, contracted(swollen, stresses));
  tensions *= -1;
  subtract_multiples(identity, transposed_times(surplus, tensions), stresses);
}

/// J - 1 of a free piece of rubber.
Dense free_swelling(const Dense& thermal) {
  Dense swelling(thermal.rows() / 6, 1);
  for (int q = 0; q < swelling.rows(); ++q) swelling(q, 0) = std::expm1(3 * thermal(6 * q, 0));
  return swelling;
}

}  // namespace

double rough_yield_use(const Material& law, ModelKind kind, const Dense& strains) {
  const auto dilatation = [&](int q) {
    return strains(6 * q, 0) + strains(6 * q + 1, 0) + strains(6 * q + 2, 0);
  };
  double use = 0;
  for (int q = 0; 6 * q < strains.rows(); ++q)
    use = std::max(use, law.yield_use(stress_of(law.moduli(kind), at_point(strains, q)),
                                      dilatation(q) - dilatation(0)));
  return use;
}

// In the first revision an elastic material is linear in Green's strain (Saint Venant-Kirchhoff).
CellMaterial::CellMaterial(const Cell& cell, const Section& section, const Material& material,
                           bool is_finite, const Vector& volumes,
                           const std::vector<StateVariable>& variables)
    : law_(&material),
      kind_(section.kind),
      is_logarithmic_(is_finite && !material.needs_finite_kinematics() &&
                      section.revision != Revision::first),
      volumes_(volumes),
      assumed_(assumed_strains(cell, section, material, volumes)) {
  for (const ShapeValues& at : reference_element(cell.shape).at_rule) {
    std::shared_ptr<const Material> local = material.at(cell.position(at));
    if (!local) break;
    local_laws_.push_back(std::move(local));
  }
  if (material.is_plastic()) surplus_ = dilatation_surplus(cell, section, volumes);
  if (surplus_.rows() > 0 && material.dilates()) {
    inner_ = shared_dilatations(surplus_, volumes);
  } else if (surplus_.rows() > 0 && is_multilinear(cell.shape)) {
    inner_.strains = assumed_.stretches(cell);
    inner_.surplus = split_surplus(inner_.strains);
  }
  if (material.variables().empty()) return;
  const History layout(variables.empty() ? material.variables() : variables, 0);
  state_width_ = layout.width();
  stretches_place_ = layout.offset(enhanced_stretches_name);
  for (const StateVariable& variable : material.variables()) {
    initial_state_.insert(initial_state_.end(), variable.size, variable.initial);
    for (int i = 0; i < variable.size; ++i)
      state_places_.push_back(layout.offset(variable.name) + i);
  }
}

StackedStresses CellMaterial::respond(const StackedStrains& strains, const CellTrial& trial,
                                      const Dense& prestress) const {
  if (law_->needs_finite_kinematics()) {
    StackedStresses stresses = at_points(strains, {}, trial, prestress);
    if (law_->volume_modulus(kind_) > 0) add_volume_stresses(strains, trial, stresses);
    return stresses;
  }
  if (!is_logarithmic_) return with_thermal_strains(strains, trial, prestress);
  const bool may_flow_far =
      law_->is_plastic() &&
      std::max(largest(as_vector(strains.from)), largest(as_vector(strains.to))) > slight_strain;
  const LogarithmicStrain::Rule& rule =
      may_flow_far ? LogarithmicStrain::gauss() : LogarithmicStrain::simpson();
  const LogarithmicStrain start(strains.from, rule);
  const LogarithmicStrain end(strains.to, rule);
  StackedStresses stresses = with_thermal_strains(
      {start.values(), end.values(), end.slopes(strains.slopes)}, trial, prestress);
  end.pull_back(trial.rule.is_mean ? start : end, strains.slopes, stresses.values, stresses.slopes);
  return stresses;
}

Dense CellMaterial::elastic_stresses(const Dense& strains) const {
  Dense stresses(strains.rows(), strains.columns());
  for (int q = 0; q < count(volumes_); ++q)
    add_product(volumes_[q], law_at(q).moduli(kind_), strains, q, stresses);
  return stresses;
}

double CellMaterial::yield_use(const Dense& strains, const Dense& prestress) const {
  const double rough = prestress.rows() > 0 ? HUGE_VAL : rough_yield_use(*law_, kind_, strains);
  if (rough < safe_yield_use) return rough;
  Dense felt = assumed_.strains(strains);
  const Dense surplus = split_surplus(felt);
  double use = 0;
  for (int q = 0; q < count(volumes_); ++q) {
    Symmetric stress = stress_of(moduli(), at_point(felt, q));
    for (int i = 0; prestress.rows() > 0 && i < 6; ++i)
      stress[i] += prestress(6 * q + i, 0) / volumes_[q];
    use = std::max(use, law_->yield_use(stress, surplus.rows() > 0 ? surplus(q, 0) : 0));
  }
  return use;
}

bool CellMaterial::is_virgin(const double* state) const {
  for (int q = 0; q < count(volumes_); ++q) {
    for (int i = 0; i < count(initial_state_); ++i) {
      if (state[state_width_ * q + state_places_[i]] != initial_state_[i]) return false;
    }
  }
  return true;
}

Dense CellMaterial::split_surplus(Dense& strains) const {
  if (surplus_.rows() == 0) return {};
  Dense surplus = surplus_ * contracted(identity, strains);
  subtract_multiples(swollen, surplus, strains);
  return surplus;
}

// The thermal work is by the trapezoidal rule, like that of the loads.
StackedStresses CellMaterial::with_thermal_strains(StackedStrains strains, const CellTrial& trial,
                                                   const Dense& prestress) const {
  if (trial.thermal == nullptr) return without_locking(std::move(strains), trial, prestress);
  add(strains.from, -1, trial.thermal->from);
  add(strains.to, -1, trial.thermal->to);
  StackedStresses stresses = without_locking(strains, trial, prestress);
  Vector growth = as_vector(trial.thermal->to);
  add(growth, -1, as_vector(trial.thermal->from));
  stresses.thermal_work = -dot(as_vector(stresses.values), growth);
  if (trial.rule.is_mean || largest(growth) == 0) return stresses;
  const StackedStresses before =
      without_locking({strains.from, strains.from, Dense(strains.from.rows(), 0)},
                      {trial.from, trial.from, {}, trial.state}, prestress);
  stresses.thermal_work = (stresses.thermal_work - dot(as_vector(before.values), growth)) / 2;
  return stresses;
}

StackedStresses CellMaterial::without_locking(StackedStrains strains, const CellTrial& trial,
                                              const Dense& prestress) const {
  for (Dense* part : {&strains.from, &strains.to, &strains.slopes})
    *part = assumed_.strains(std::move(*part));
  Surplus surplus{split_surplus(strains.from), split_surplus(strains.to),
                  split_surplus(strains.slopes)};
  const Dense amplitudes = add_inner_strains(strains, surplus, trial, prestress);
  StackedStresses stresses = at_points(strains, surplus, trial, prestress);
  if (trial.next_state != nullptr && amplitudes.rows() > 0) keep(amplitudes, trial.next_state);
  for (Dense* part : {&stresses.values, &stresses.slopes})
    *part = assumed_.stresses(std::move(*part));
  return stresses;
}

MaterialTrial CellMaterial::trial_at(int point, const StackedStrains& strains,
                                     const Surplus& surplus, const CellTrial& trial,
                                     const Dense& prestress, Vector& state) const {
  state = initial_state_;
  for (int i = 0; trial.state != nullptr && i < count(state); ++i)
    state[i] = trial.state[state_width_ * point + state_places_[i]];
  MaterialTrial made{at_point(strains.from, point), at_point(strains.to, point), trial.rule.is_mean,
                     state.data(), trial.duration};
  made.kind = kind_;
  for (int i = 0; prestress.rows() > 0 && i < 6; ++i)
    made.initial_stress[i] = prestress(6 * point + i, 0) / volumes_[point];
  if (surplus.to.rows() == 0) return made;
  made.surplus_from = surplus.from(point, 0);
  made.surplus_to = surplus.to(point, 0);
  return made;
}

// In finite kinematics the stretches stay as they are. If they followed the flow, nothing would
// keep a mesh under pressure from buckling in its hourglass modes.
Dense CellMaterial::add_inner_strains(StackedStrains& strains, Surplus& surplus,
                                      const CellTrial& trial, const Dense& prestress) const {
  if (inner_.strains.rows() == 0) return {};
  const auto add_to = [&](Dense StackedStrains::*part, const Dense& amplitudes) {
    add(strains.*part, 1, inner_.strains * amplitudes);
    add(surplus.*part, 1, inner_.surplus * amplitudes);
  };
  if (!law_->dilates() && trial.state != nullptr) {
    Dense kept(inner_.strains.columns(), 1);
    std::copy_n(trial.state + stretches_place_, kept.rows(), kept.data());
    add_to(&StackedStrains::from, kept);
    add_to(&StackedStrains::to, kept);
  }
  if (!law_->dilates() && is_logarithmic_) return {};
  Vector state;
  const InnerStrains inner(
      inner_, volumes_, law_->constants().bulk_modulus(), largest(as_vector(strains.to)),
      [&](int q, const Symmetric& strain, double more_surplus) {
        MaterialTrial point = trial_at(q, strains, surplus, trial, prestress, state);
        point.is_mean = false;
        for (int i = 0; i < 6; ++i) point.to[i] += strain[i];
        point.surplus_to += more_surplus;
        return law_->respond(point);
      });
  add_to(&StackedStrains::slopes, inner.slopes(strains.slopes, surplus.slopes));
  add_to(&StackedStrains::to, inner.amplitudes());
  return inner.amplitudes();
}

// The dilatation that a point has been given is taken from its plastic strain.
void CellMaterial::keep(const Dense& amplitudes, double* state) const {
  if (!law_->dilates()) {
    for (int d = 0; d < amplitudes.rows(); ++d) state[stretches_place_ + d] += amplitudes(d, 0);
    return;
  }
  const Dense strains = inner_.strains * amplitudes;
  for (int q = 0; q < count(volumes_); ++q) {
    for (int i = 0; i < 3; ++i) state[state_width_ * q + state_places_[i]] -= strains(6 * q + i, 0);
  }
}

StackedStresses CellMaterial::at_points(const StackedStrains& strains, const Surplus& surplus,
                                        const CellTrial& trial, const Dense& prestress) const {
  const StressRule& rule = trial.rule;
  const bool has_surplus = surplus.to.rows() > 0;
  Dense tensions(surplus.to.rows(), 1);
  Dense tension_slopes(surplus.to.rows(), strains.slopes.columns());
  StackedStresses result{Dense(strains.to.rows(), 1),
                         Dense(strains.to.rows(), strains.slopes.columns())};
  result.thicknesses.resize(volumes_.size());
  Vector state;
  for (int q = 0; q < count(volumes_); ++q) {
    const MaterialTrial point = trial_at(q, strains, surplus, trial, prestress, state);
    MaterialResponse response = law_at(q).respond(point);
    if (has_surplus) {
      const double factor = volumes_[q] * rule.elasticity;
      tensions(q, 0) = factor * response.surplus.tension;
      add_surplus_terms(factor, response.surplus, strains.slopes, surplus.slopes, q, result.slopes,
                        tension_slopes);
    }
    for (int i = 0; trial.next_state != nullptr && i < count(state); ++i)
      trial.next_state[state_width_ * q + state_places_[i]] = state[i];

    Symmetric change;
    for (int i = 0; i < 6; ++i) change[i] = point.to[i] - point.from[i];
    const Elasticity& viscous_moduli = law_at(q).viscous_moduli(kind_);
    const Symmetric viscous = stress_of(viscous_moduli, change);
    for (int i = 0; i < 6; ++i) {
      result.values(6 * q + i, 0) =
          volumes_[q] * (rule.elasticity * response.stress[i] + rule.viscosity * viscous[i]);
      result.viscous_work += volumes_[q] * viscous[i] * change[i];
      for (int j = 0; strains.slopes.columns() > 0 && j < 6; ++j) {
        response.tangent[i][j] =
            rule.elasticity * response.tangent[i][j] + rule.viscosity * viscous_moduli[i][j];
      }
    }
    add_product(volumes_[q], response.tangent, strains.slopes, q, result.slopes);
    result.energy += volumes_[q] * response.energy;
    result.dissipated += volumes_[q] * response.dissipated;
    result.unaccounted += volumes_[q] * response.unaccounted;
    result.thicknesses[q] = response.thickness;
  }
  if (has_surplus) {
    join_surplus(surplus_, std::move(tensions), result.values);
    join_surplus(surplus_, std::move(tension_slopes), result.slopes);
  }
  return result;
}

// K/2 (J - 1)², relieved of what varies within the cell.
void CellMaterial::add_volume_stresses(const StackedStrains& strains, const CellTrial& trial,
                                       StackedStresses& stresses) const {
  const StressRule& rule = trial.rule;
  const double lead = rule.viscosity - (rule.is_mean ? rule.elasticity / 2 : 0);
  const VolumeChange swelling(strains, rule.is_mean);
  Dense strained = swelling.to();
  Dense warming(strained.rows(), 1);
  Dense growth = swelling.to();
  add(growth, -1, swelling.from());
  if (trial.thermal != nullptr) {
    warming = free_swelling(trial.thermal->to);
    add(strained, -1, warming);
    add(warming, -1, free_swelling(trial.thermal->from));
    add(growth, -1, warming);
  }
  const Dense felt_swelling = assumed_.resisted(strained);
  const Dense felt_growth = assumed_.resisted(growth);
  Dense slopes = assumed_.resisted(swelling.slopes());
  Vector tensions(volumes_.size());
  for (int q = 0; q < count(volumes_); ++q) {
    const double stiffness = volumes_[q] * law_->volume_modulus(kind_);
    tensions[q] = stiffness * (rule.elasticity * felt_swelling(q, 0) + lead * felt_growth(q, 0));
    stresses.energy += stiffness / 2 * strained(q, 0) * felt_swelling(q, 0);
    stresses.thermal_work -=
        warming(q, 0) *
        (rule.is_mean ? tensions[q] : tensions[q] - stiffness * felt_growth(q, 0) / 2);
    stresses.viscous_work += stiffness * growth(q, 0) * felt_growth(q, 0);
    for (int k = 0; k < slopes.columns(); ++k) slopes(q, k) *= stiffness * (rule.elasticity + lead);
  }
  swelling.add_stresses(tensions, slopes, stresses);
}

}  // namespace stickslip

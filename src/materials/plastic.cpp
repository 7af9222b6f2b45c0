#include "stickslip/materials/plastic.h"

#include "inelastic_material.h"

namespace stickslip {
namespace {

/// The tangent keeps this part of the elastic moduli, so that it stays regular without hardening.
constexpr double least_stiffness = 1e-7;

/// Where the variables start.
enum Place { plastic_strain = 0, equivalent_strain = 6, plastic_surplus = 7, of_law = 11 };

std::vector<StateVariable> with_common_variables(std::vector<StateVariable> variables) {
  variables.insert(variables.begin(), {{plastic_strain_name, 6},
                                       {equivalent_strain_name, 1, 0, true, true},
                                       {"plastic_surplus", 1, 0, false},
                                       {enhanced_stretches_name, 3, 0, false}});
  return variables;
}

Real stiffened(const Real& flow) {
  return Real::chain(flow.value, 1 - least_stiffness, flow);
}

/// The return mapping of a law, between Hooke's law before and after it.
struct Update {
  MaterialUpdate operator()(const MaterialPoint& point) const {
    // This multiple of the identity has the energy of a unit of surplus, were it a distortion.
    const double weight = std::sqrt(bulk / (6 * shear));
    double* state = point.state;
    const Tensor elastic = point.strain - Tensor::load(state + plastic_strain);
    Real dilatation = trace(elastic);
    Tensor distortion = elastic;
    const Real shift = weight * (point.surplus - state[plastic_surplus]) - (1.0 / 3) * dilatation;
    for (int i = 0; i < 3; ++i) distortion[i] += shift;
    const std::optional<PlasticFlow> flow =
        law_flow({2 * shear * distortion + deviator(point.initial_stress),
                  bulk * dilatation + (1.0 / 3) * trace(point.initial_stress),
                  state[equivalent_strain], state + of_law});
    if (flow) {
      for (int i = 0; i < 6; ++i) distortion[i] = distortion[i] - stiffened(flow->distortion[i]);
      dilatation = dilatation - stiffened(flow->dilatation);
      const double of_surplus = trace(flow->distortion).value / 3;
      for (int i = 0; i < 6; ++i)
        state[plastic_strain + i] +=
            flow->distortion[i].value + (i < 3 ? flow->dilatation.value / 3 - of_surplus : 0);
      state[equivalent_strain] += von_mises(flow->distortion).value / 1.5;
      state[plastic_surplus] += of_surplus / weight;
    }

    MaterialUpdate update{2 * shear * distortion, 0, flow ? flow->work : 0};
    const Real of_surplus = trace(update.stress);
    update.surplus_tension = weight * of_surplus;
    for (int i = 0; i < 3; ++i) update.stress[i] += bulk * dilatation - (1.0 / 3) * of_surplus;
    // The work of the initial stress counts as stored, unless it was done on the plastic strain.
    double energy = bulk / 2 * dilatation.value * dilatation.value;
    for (int i = 0; i < 6; ++i) {
      energy += (i < 3 ? 1 : 2) * (shear * distortion[i].value * distortion[i].value -
                                   point.initial_stress[i].value * state[plastic_strain + i]);
    }
    update.energy = energy;
    return update;
  }

  double shear;
  double bulk;
  decltype(PlasticLaw::flow) law_flow;
};

class Plastic final : public Inelastic {
 public:
  Plastic(const ElasticConstants& constants, PlasticLaw law)
      : Inelastic(constants, with_common_variables(std::move(law.variables)),
                  Update{constants.shear_modulus(), constants.bulk_modulus(), std::move(law.flow)}),
        use_(std::move(law.use)),
        dilates_(law.dilates),
        elastic_(hookean(constants)) {}

  // Most points never yield, and need no derivatives to be carried along.
  MaterialResponse respond(const MaterialTrial& trial) const override {
    if (trial.state[equivalent_strain] > 0 || trial.state[plastic_strain] != 0)
      return Inelastic::respond(trial);
    Symmetric stress = stress_of(moduli(trial.kind), trial.to);
    for (int i = 0; i < 6; ++i) stress[i] += trial.initial_stress[i];
    if (!(yield_use(stress, trial.surplus_to) < 1)) return Inelastic::respond(trial);
    MaterialResponse response = elastic_->respond(trial);
    const double bulk = constants().bulk_modulus();
    response.surplus.stiffness = trial.is_mean ? bulk / 2 : bulk;
    response.surplus.tension =
        response.surplus.stiffness * (trial.surplus_to + (trial.is_mean ? trial.surplus_from : 0));
    response.energy += bulk / 2 * trial.surplus_to * trial.surplus_to;
    return response;
  }

  const Material* elastic_range() const override { return elastic_.get(); }

  bool dilates() const override { return dilates_; }

  double yield_use(const Symmetric& stress, double surplus) const override {
    const double mean = (stress[0] + stress[1] + stress[2]) / 3;
    double square =
        2 * constants().shear_modulus() * constants().bulk_modulus() * surplus * surplus;
    for (int i = 0; i < 3; ++i)
      square += std::pow(stress[i] - mean, 2) + 2 * std::pow(stress[3 + i], 2);
    return use_(std::sqrt(1.5 * square), mean);
  }

 private:
  decltype(PlasticLaw::use) use_;
  bool dilates_;
  std::shared_ptr<const Material> elastic_;
};

}  // namespace

std::shared_ptr<const Material> plastic(const ElasticConstants& constants, PlasticLaw law) {
  return std::make_shared<Plastic>(constants, std::move(law));
}

}  // namespace stickslip

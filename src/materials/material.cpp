#include "stickslip/materials/material.h"

#include <utility>

namespace stickslip {
namespace {

class Hookean final : public Material {
 public:
  Hookean(const ElasticConstants& constants, std::function<Mat3(const Vec3&)> axes)
      : Material(constants), axes_(std::move(axes)) {}

  bool is_linear() const override { return true; }

  std::shared_ptr<const Material> at(const Vec3& position) const override {
    ElasticConstants here = constants();
    if (!axes_ || !here.orthotropy) return nullptr;
    here.orthotropy->axes = axes_(position);
    return hookean(here);
  }

  MaterialResponse respond(const MaterialTrial& trial) const override {
    MaterialResponse response{stress_of(moduli(trial.kind), trial.to), moduli(trial.kind)};
    for (int i = 0; i < 6; ++i) response.energy += response.stress[i] * trial.to[i] / 2;
    if (!trial.is_mean) return response;
    const Symmetric before = stress_of(moduli(trial.kind), trial.from);
    for (int i = 0; i < 6; ++i) {
      response.stress[i] = (before[i] + response.stress[i]) / 2;
      for (double& modulus : response.tangent[i]) modulus /= 2;
    }
    return response;
  }

 private:
  std::function<Mat3(const Vec3&)> axes_;
};

}  // namespace

Material::Material(const ElasticConstants& constants, std::vector<StateVariable> variables)
    : constants_(constants),
      moduli_(elasticity_of(constants, ModelKind::three_d)),
      plane_stress_moduli_(elasticity_of(constants, ModelKind::plane_stress)),
      variables_(std::move(variables)) {}

std::shared_ptr<const Material> hookean(const ElasticConstants& constants) {
  return hookean(constants, nullptr);
}

std::shared_ptr<const Material> hookean(const ElasticConstants& constants,
                                        std::function<Mat3(const Vec3&)> axes) {
  return std::make_shared<Hookean>(constants, std::move(axes));
}

}  // namespace stickslip

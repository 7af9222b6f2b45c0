// The cone of Drucker and Prager in the effective stress, without hardening:
//
//     √J₂ + η p ≤ k        with flow along the gradient of √J₂ + η' p
//
// Here p is the mean stress, positive in tension. The constants are those with which steady flow in
// plane strain has the cohesion c, the friction angle φ and the dilation angle ψ of Mohr-Coulomb:
//
//     η' = sin ψ / √(1 + sin²ψ/3)     η = sin φ / r     k = c cos φ / r     r = √(1 - η'²/3) + η'/3
//     sin φ

#include <fmt/format.h>

#include "stickslip/materials/law.h"
#include "stickslip/materials/plastic.h"

namespace stickslip {
namespace {

struct Cone {
  std::optional<PlasticFlow> operator()(const TrialStress& trial) const {
    const Real size = (1 / std::sqrt(3.0)) * von_mises(trial.deviator);
    const Real excess = size + friction * trial.mean - strength;
    if (!(excess.value > yield_tolerance * (size.value + strength))) return std::nullopt;
    const Real flow = excess / (shear + bulk * friction * dilation);
    if (shear * flow.value < size.value) {
      return PlasticFlow{
          flow / (2 * size) * trial.deviator, dilation * flow,
          flow.value *
              (size - shear * flow + dilation * (trial.mean - bulk * dilation * flow)).value};
    }
    const double apex = strength / friction;
    const Real dilatation = (trial.mean - apex) / bulk;
    return PlasticFlow{0.5 / shear * trial.deviator, dilatation, apex * dilatation.value};
  }

  double shear;
  double bulk;
  double strength;
  double friction;
  double dilation;
};

}  // namespace

MaterialLaw drucker_prager_material() {
  using Type = MaterialKey::Type;
  MaterialLaw law{
      "drucker_prager",
      {young_key,
       poisson_key,
       {"cohesion", "The shear strength at no effective pressure. Left out: 0.", 0, false,
        Type::number, true},
       {"friction_angle", "In degrees below 90. Left out: 0.", 0, false, Type::number, true},
       {"dilation_angle", "In degrees, up to the friction angle. Left out: 0.", 0, false,
        Type::number, true}}};
  law.make = [](const MaterialTable& table) {
    const ElasticConstants constants = read_isotropy(table);
    const auto or_zero = [&](const char* key) { return table.has(key) ? table.number(key) : 0; };
    const double cohesion = or_zero("cohesion");
    const double phi = or_zero("friction_angle");
    const double psi = or_zero("dilation_angle");
    if (phi >= 90)
      table.refuse("friction_angle", fmt::format("must be below 90 degrees, not {}.", phi));
    if (psi > phi)
      table.refuse("dilation_angle",
                   fmt::format("is {}, above the friction angle of {}, so the material would give "
                               "out energy. Make it no greater.",
                               psi, phi));
    if (cohesion == 0 && phi == 0)
      table.refuse(table.has("friction_angle") ? "friction_angle" : "cohesion",
                   "leaves the material no strength. Give a cohesion or a friction angle above 0.");
    const double sine = std::sin(phi * pi / 180);
    const double rise = std::sin(psi * pi / 180);
    const double dilation = rise / std::sqrt(1 + rise * rise / 3);
    const double r = std::sqrt(1 - dilation * dilation / 3) + dilation / 3 * sine;
    const Cone cone{constants.shear_modulus(), constants.bulk_modulus(),
                    cohesion * std::cos(phi * pi / 180) / r, sine / r, dilation};
    const auto use = [cone](double stress, double mean) {
      const double strength = std::sqrt(3.0) * (cone.strength - cone.friction * mean);
      return strength > 0 ? stress / strength : stress > strength ? HUGE_VAL : 0;
    };
    return plastic(constants, {use, cone, {}, psi > 0});
  };
  return law;
}

}  // namespace stickslip

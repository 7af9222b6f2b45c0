// Each mean over an increment is a discrete gradient: its work on the change of strain is exactly
// the change of its function. Those of the invariants are in closed form, so they hold down to an
// increment of zero, where they are the derivatives.

#include "stickslip/materials/hyperelastic.h"

#include <utility>

#include "plane_stress.h"
#include "stickslip/materials/stretch.h"

namespace stickslip {
namespace {

/// Below this change of the invariants, the error of Gauss's rule with two points is rounding.
constexpr double exact_quadrature = 1e-3;
/// Below this change of strain in a sheet, the work of the mean stress across it is rounding.
constexpr double negligible_change = 1e-6;

using Pair = std::array<Real, 2>;

struct Distortion : Stretch {
  explicit Distortion(const Tensor& strain)
      : Stretch(strain), length(pow(volume, 1.0 / 3)), scale(1 / (length * length)) {}

  Pair invariants() const { return {scale * trace(tensor), scale * scale * trace(cofactors)}; }

  Real length;
  Real scale;  ///< J^(-2/3)
};

ElasticConstants at_no_strain(double bulk, const DistortionEnergy& energy) {
  const Invariant at_rest = energy(Invariant::variable(3, 0), Invariant::variable(3, 1));
  return ElasticConstants::of_moduli(2 * (at_rest.slopes[0] + at_rest.slopes[1]), bulk);
}

class Hyperelastic final : public Material {
 public:
  Hyperelastic(double bulk, DistortionEnergy energy)
      : Material(at_no_strain(bulk, energy)),
        bulk_(bulk),
        energy_(std::move(energy)),
        at_rest_(energy_(3, 3).value),
        shear_moduli_(
            isotropic_elasticity(2 * constants().shear_modulus(), 0, ModelKind::three_d)) {}

  bool needs_finite_kinematics() const override { return true; }
  double volume_modulus(ModelKind kind) const override {
    return kind == ModelKind::plane_stress ? 0 : bulk_;
  }
  const Elasticity& viscous_moduli(ModelKind kind) const override {
    return kind == ModelKind::plane_stress ? moduli(kind) : shear_moduli_;
  }

  MaterialResponse respond(const MaterialTrial& trial) const override {
    const bool is_sheet = trial.kind == ModelKind::plane_stress;
    const Tensor to = is_sheet ? thinned(trial.to) : Tensor::of_strain(trial.to, true);
    Tensor from = to;
    if (trial.is_mean) {
      from = is_sheet ? thinned(trial.from) : Tensor::of_strain(trial.from, false);
      for (Real& entry : from.entries) entry.slopes = {};
    }
    const double bulk = bulk_ - volume_modulus(trial.kind);
    const Distortion end(to);
    Tensor stress = trial.is_mean ? mean_stress(Distortion(from), end, bulk) : stress_at(end, bulk);

    MaterialResponse response;
    if (is_sheet) {
      stress = in_plane(stress, to - from);
      response.thickness = std::sqrt(end.tensor[2].value);
    }
    stress.store(response.stress.data());
    for (int i = 0; i < 6; ++i) response.tangent[i] = by_strain(stress[i]);
    response.energy =
        energy_at(end.invariants()).value + bulk / 2 * std::pow(end.volume.value - 1, 2);
    return response;
  }

 private:
  Invariant expansion_at(const Pair& x) const {
    return energy_(Invariant::variable(x[0].value, 0), Invariant::variable(x[1].value, 1));
  }

  Real energy_at(const Pair& x) const {
    const Invariant w = expansion_at(x);
    return Real::chain(w.value - at_rest_, w.slopes[0], x[0], w.slopes[1], x[1]);
  }

  /// Of the energy by the invariants.
  Pair slopes_at(const Pair& x) const {
    const Invariant w = expansion_at(x);
    return {Real::chain(w.slopes[0], w.curvatures[0], x[0], w.curvatures[1], x[1]),
            Real::chain(w.slopes[1], w.curvatures[1], x[0], w.curvatures[2], x[1])};
  }

  /// Their mean by Gauss's rule, with what that lacks of the work added along the change.
  Pair mean_slopes(const Pair& a, const Pair& b) const {
    const Pair change{b[0] - a[0], b[1] - a[1]};
    Pair slopes;
    for (const double share : {0.5 - 0.5 / std::sqrt(3.0), 0.5 + 0.5 / std::sqrt(3.0)}) {
      const Pair here = slopes_at({a[0] + share * change[0], a[1] + share * change[1]});
      for (int i = 0; i < 2; ++i) slopes[i] += 0.5 * here[i];
    }
    const Real square = change[0] * change[0] + change[1] * change[1];
    if (square.value < exact_quadrature * exact_quadrature) return slopes;
    const Real lack =
        (energy_at(b) - energy_at(a) - slopes[0] * change[0] - slopes[1] * change[1]) / square;
    return {slopes[0] + lack * change[0], slopes[1] + lack * change[1]};
  }

  Tensor stress_at(const Distortion& at, double bulk) const {
    const Pair x = at.invariants();
    const auto [by_first, by_second] = slopes_at(x);
    const Real tension =
        bulk * (at.volume - 1) - 2.0 / 3 * (by_first * x[0] + 2 * by_second * x[1]) / at.volume;
    const Real second = 2 * by_second * at.scale * at.scale;
    const Real normal = 2 * by_first * at.scale + second * trace(at.tensor);
    const Real by_cofactors = tension / at.volume;
    Tensor stress;
    for (int i = 0; i < 6; ++i) stress[i] = by_cofactors * at.cofactors[i] - second * at.tensor[i];
    for (int i = 0; i < 3; ++i) stress[i] += normal;
    return stress;
  }

  // The change of a product is the mean of each factor times the change of the other.
  Tensor mean_stress(const Distortion& a, const Distortion& b, double bulk) const {
    const auto [by_first, by_second] = mean_slopes(a.invariants(), b.invariants());
    const Tensor sum = a.tensor + b.tensor;
    const Real by_scale =
        0.5 * (by_first * trace(sum) +
               by_second * (a.scale + b.scale) * (trace(a.cofactors) + trace(b.cofactors)));
    const Real scale_by_volume = -(a.length + b.length) * a.scale * b.scale /
                                 (a.length * a.length + a.length * b.length + b.length * b.length);
    const Real tension = by_scale * scale_by_volume + bulk / 2 * (a.volume + b.volume - 2);
    const Real second = 0.5 * by_second * (a.scale * a.scale + b.scale * b.scale);
    Tensor stress = tension * volume_slope(a, b) - second * sum;
    const Real normal = by_first * (a.scale + b.scale) + second * trace(sum);
    for (int i = 0; i < 3; ++i) stress[i] += normal;
    return stress;
  }

  /// The strain of a sheet. The search starts from the thickness that keeps its volume.
  Tensor thinned(const Symmetric& in_plane_strain) const {
    Tensor strain = Tensor::of_strain(in_plane_strain, true);
    strain[2] = 0.5 / Stretch(strain).cofactors[2].value - 0.5;
    const auto stress = [&](const Tensor& tried) { return stress_at(Distortion(tried), bulk_); };
    // Newton's method squares the last step, and the strain is added to 1.
    return with_free_thickness(strain, stress,
                               1e-9 * std::sqrt(contract(strain, strain).value) + 1e-15, -0.5);
  }

  /// The stress across a sheet is zero at both ends of an increment, but its mean is not quite. The
  /// stresses in the plane take over its work.
  static Tensor in_plane(Tensor stress, Tensor change) {
    const Real work = std::exchange(stress[2], 0) * std::exchange(change[2], 0);
    const Real square = contract(change, change);
    if (square.value < negligible_change * negligible_change) return stress;
    return stress + work / square * change;
  }

  double bulk_;
  DistortionEnergy energy_;
  double at_rest_;
  Elasticity shear_moduli_;
};

}  // namespace

std::shared_ptr<const Material> hyperelastic(double bulk, DistortionEnergy energy) {
  return std::make_shared<Hyperelastic>(bulk, std::move(energy));
}

}  // namespace stickslip

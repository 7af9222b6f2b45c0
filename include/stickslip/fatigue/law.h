#pragma once

#include <array>
#include <optional>
#include <vector>

namespace stickslip {

/// An infinite life, in a map.
constexpr double longest_life = 1e30;

/// Basquin's and Coffin and Manson's strain amplitude, σ (2N)ᵇ / E + ε (2N)ᶜ.
struct StrainLife {
  double strength = 0;
  double strength_exponent = 0;
  double ductility = 0;
  double ductility_exponent = 0;
};

/// A criterion of multiaxial fatigue, and the life that goes with its value.
struct FatigueLaw {
  enum class Criterion { swt, fatemi_socie, findley, crossland, dang_van };

  Criterion criterion = Criterion::swt;
  /// The factor of the normal or the hydrostatic stress. Fatemi and Socie's is k over the yield
  /// stress.
  double sensitivity = 0;
  /// Values and cycles. The cycles rise, and the values fall or end level.
  std::vector<std::array<double, 2>> curve{};
  std::optional<StrainLife> strain_life{};

  bool needs_strain() const {
    return criterion == Criterion::swt || criterion == Criterion::fatemi_socie;
  }
  bool has_plane() const { return needs_strain() || criterion == Criterion::findley; }
  bool has_life() const { return strain_life || !curve.empty(); }

  /// The cycles to failure, which may be infinite. `strain_life` needs the elastic constants.
  double life(double value, double young, double poisson) const;
};

}  // namespace stickslip

#pragma once

#include "stickslip/fluid/fluid.h"

namespace stickslip {

/// The flow along contacts with an aperture, -(w³ / 12 η) (∇p - ρ g) per width. The Fluid has that
/// of the closed contacts, and this is what other widths w add. Lists by face have those of all
/// such contacts in order, and are the same on all ranks. Calls are collective.
class CubicLaw {
 public:
  /// A layer that is squeezed leaves at least this part of the aperture.
  static constexpr double least_width = 1e-3;

  explicit CubicLaw(const Fluid& fluid);

  Vector areas() const;
  /// The widths at no gap.
  Vector apertures() const;
  /// `gap_at` is asked about this rank's points of a contact.
  Vector widths(const std::vector<Interface>& interfaces,
                const std::function<double(int contact, int point)>& gap_at) const;
  /// Raises those below the least.
  Vector bounded(Vector widths) const;

  Matrix conductance(const Vector& widths) const;
  /// What leaves each of this rank's rows, per time. `nominal` has the value of each control.
  Vector outflows(const Vector& widths, const Vector& pressures, const Vector& nominal) const;
  /// By face: the power that the whole flow spends, for a unit of w³.
  Vector unit_powers(const Vector& pressures, const Vector& nominal) const;

 private:
  struct Patch {
    int contact;
    int face;
    double aperture;
    double area;
    int first_corner;
    Dense conductance;  ///< for a unit of w³
  };
  /// By corner of a patch: the pressure, less that of a fluid at rest.
  Vector heads(const Vector& pressures, const Vector& nominal) const;
  static Vector unit_outflows(const Patch& patch, const Vector& heads);

  const Fluid& fluid_;
  std::vector<Patch> patches_;
  std::vector<int> unknowns_;  ///< by corner
  Matrix to_corners_;
  std::map<int, Vector> still_pressures_;  ///< by control of a pull, and by corner
};

}  // namespace stickslip

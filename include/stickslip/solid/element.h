#pragma once

#include "stickslip/fem/solid.h"
#include "stickslip/solid/cell_kinematics.h"
#include "stickslip/solid/cell_material.h"

namespace stickslip {

struct CellResponse {
  Vector forces;
  Dense tangent;            ///< by the displacements at the end
  double energy = 0;        ///< stored there
  double viscous_work = 0;  ///< for a viscosity of 1
  double dissipated = 0;    ///< by the material, in the increment
  Vector
      at_rest{};  ///< what the forces leave to the load vector, in finite kinematics; may be empty
  double unaccounted = 0;  ///< see StackedStresses, like the next
  double thermal_work = 0;
  double thermal_force =
      0;  ///< about the greatest that the thermal strain would give if all were held
};

/// What a cell starts with. Either may be empty.
struct Prestress {
  std::vector<Symmetric> stresses;  ///< total, by quadrature point
  Vector pushes;                    ///< as in CellTrial
};

/// A cell of any material at any deformation, in its undeformed coordinates.
///
/// The load vector holds the forces that the initial stress and the pore pressure have at no
/// deformation. So `respond` adds only what finite kinematics changes in them: the initial
/// effective stress is a constant second Piola-Kirchhoff stress, and the pore pressure Cauchy's.
class Element {
 public:
  /// `variables` are as for CellMaterial.
  Element(const Cell& cell, const Section& section, const Material& material, bool is_finite,
          const Prestress& prestress = {}, const std::vector<StateVariable>& variables = {});

  int points() const { return kinematics_.points(); }
  /// May be empty.
  const Vector& initial_pushes() const { return initial_pushes_; }

  CellResponse respond(const CellTrial& trial) const;
  /// The tangent at no deformation, without that of a prestress.
  Dense stiffness() const;

  /// The change of volume, weighted with each node's function.
  Vector swelling(const Vector& displacements) const;
  /// Column i has the derivatives of entry i of that. They are the nodal forces of a pressure
  /// inside the cell that follows function i.
  Dense expansion(const Vector& displacements) const;

  /// Cauchy's total stress, extrapolated to the nodes. `rise` is that of the pushes since the
  /// start, and `initial` the initial stress at the nodes; both may be empty.
  std::vector<Symmetric> stresses(const Vector& displacements, const double* state = nullptr,
                                  const Vector& rise = {},
                                  const std::vector<Symmetric>& initial = {},
                                  const Dense& thermal = {}) const;
  /// The strain tensor, extrapolated to the nodes. It is logarithmic in finite kinematics. In plane
  /// stress it lacks that of the thickness.
  std::vector<Symmetric> strains(const Vector& displacements) const;
  /// The mean F.
  Mat3 deformation(const Vector& displacements) const;
  /// See Material::yield_use. It is for small kinematics, and `thermal` may be empty.
  double yield_use(const Vector& displacements, const Dense& thermal) const;
  /// Whether its state is still the initial one.
  bool is_virgin(const double* state) const { return material_.is_virgin(state); }

  /// Six at each quadrature point, times the root of its volume and modulus.
  Vector weighted_strains(const Vector& displacements) const;
  bool is_inverted(const Vector& displacements) const;
  double greatest_gradient(const Vector& displacements) const;

 private:
  Vector at_points(const Vector& by_node) const;
  /// The stresses, with the cures of locking, of a tension that has these values at the points.
  Dense tension_stresses(const Vector& tensions) const;
  /// Adds what finite kinematics changes in the stresses of the pore pressure.
  void add_turned_pressure(const StackedStrains& strains, bool is_mean, const Vector& pushes,
                           StackedStresses& stresses) const;
  /// Adds those of the prestress and of `pushes`, times `factor`, and returns the same at no
  /// deformation.
  Dense add_prestress(const StackedStrains& strains, bool is_mean, const Vector& pushes,
                      double factor, StackedStresses& stresses) const;

  const ReferenceElement* reference_;
  int normal_stresses_;  ///< 2 in plane stress
  CellKinematics kinematics_;
  CellMaterial material_;
  Vector initial_pushes_;
  Dense prestress_;  ///< effective and stacked; may be empty
};

/// Those of all the case's materials, each name once.
std::vector<StateVariable> material_variables(const Case& input);

Element element_of(const Solid& solid, int cell, bool is_finite);
/// In small kinematics, as if it never yielded.
Element elastic_element_of(const Solid& solid, int cell);
/// In small kinematics, as if it might yield at any moment.
Element plastic_element_of(const Solid& solid, int cell);
/// Refuses materials that vary in place and have no meaning in some cell. Collective.
void validate_materials(const Solid& solid);

}  // namespace stickslip

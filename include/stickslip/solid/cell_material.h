#pragma once

#include "stickslip/solid/assumed_strains.h"

namespace stickslip {

/// Which stress stands for an increment.
struct StressRule {
  /// In a time step it is the mean whose work is exactly the change of the stored energy (Simo and
  /// Tarnow 1992; Gonzalez 2000). Otherwise it is the stress at the end.
  bool is_mean = false;
  double viscosity = 0;  ///< adds this times the moduli times the change of strain
  double elasticity = 1;
};

/// At the two ends of an increment, stacked.
struct ThermalStrains {
  Dense from;
  Dense to;
};

/// An increment of a cell's displacements.
struct CellTrial {
  const Vector& from;
  const Vector& to;
  StressRule rule{};
  /// The cell's first point in a History of `material_variables`. Null: the initial values.
  const double* state = nullptr;
  double* next_state = nullptr;
  /// Biot's coefficient times the pore pressure at the end, by node. Null: as at the start.
  const Vector* pushes = nullptr;
  bool with_tangent = true;
  double duration = 0;
  const ThermalStrains* thermal = nullptr;
};

/// Those of CellKinematics over an increment.
struct StackedStrains {
  Dense from;
  Dense to;
  Dense slopes;  ///< of `to` by the displacements; without columns if no tangent is wanted
};

/// The stresses that work on those strains, with the sums over the cell.
struct StackedStresses {
  Dense values;
  Dense slopes;
  double energy = 0;
  double viscous_work = 0;
  double dissipated = 0;
  Vector thicknesses{};     ///< by point, as in MaterialResponse
  double unaccounted = 0;   ///< likewise
  double thermal_work = 0;  ///< that the change of thermal strain has done
};

/// Strains within a plastic cell that no node has a part in. They have a column each.
struct InnerModes {
  Dense strains;  ///< stacked
  Dense surplus;  ///< a row for each point
  Dense idle{};   ///< a stiffness for the combinations that strain nothing; may be empty
};

/// Below this, an estimate of Material::yield_use needs no closer look.
constexpr double safe_yield_use = 0.4;

/// Such an estimate, from stacked strains that have had no cure of locking.
double rough_yield_use(const Material& law, ModelKind kind, const Dense& strains);

/// A material in one cell. It takes the strains of the displacements to the material's own measure,
/// cures them of locking, and brings the material's stresses back the same way.
class CellMaterial {
 public:
  /// The state lies in a History of `variables`, which may be empty if they are the material's.
  CellMaterial(const Cell& cell, const Section& section, const Material& material, bool is_finite,
               const Vector& volumes, const std::vector<StateVariable>& variables);

  const Material& law() const { return *law_; }
  const Elasticity& moduli() const { return law_->moduli(kind_); }
  const AssumedStrains& assumed() const { return assumed_; }
  /// Hooke's law at no strain for each column, times the volumes.
  Dense elastic_stresses(const Dense& strains) const;
  /// The greatest Material::yield_use at these strains, from which the thermal ones are taken.
  double yield_use(const Dense& strains, const Dense& prestress) const;
  bool is_virgin(const double* state) const;

  /// `prestress` is the initial effective stress, stacked; it may be empty.
  StackedStresses respond(const StackedStrains& strains, const CellTrial& trial,
                          const Dense& prestress) const;

 private:
  /// A row for each point: see MaterialTrial::surplus_to. It has none unless the law is plastic.
  using Surplus = StackedStrains;

  const Material& law_at(int point) const {
    return local_laws_.empty() ? *law_ : *local_laws_[point];
  }
  /// Takes it out of the strains.
  Dense split_surplus(Dense& strains) const;
  /// It works on `state`, which gets the point's old one.
  MaterialTrial trial_at(int point, const StackedStrains& strains, const Surplus& surplus,
                         const CellTrial& trial, const Dense& prestress, Vector& state) const;
  /// Returns what the amplitudes of the inner modes gain in the increment, if anything.
  Dense add_inner_strains(StackedStrains& strains, Surplus& surplus, const CellTrial& trial,
                          const Dense& prestress) const;
  /// Enters that gain in the new state, so that the next increment starts in balance.
  void keep(const Dense& amplitudes, double* state) const;
  StackedStresses at_points(const StackedStrains& strains, const Surplus& surplus,
                            const CellTrial& trial, const Dense& prestress) const;
  StackedStresses without_locking(StackedStrains strains, const CellTrial& trial,
                                  const Dense& prestress) const;
  StackedStresses with_thermal_strains(StackedStrains strains, const CellTrial& trial,
                                       const Dense& prestress) const;
  void add_volume_stresses(const StackedStrains& strains, const CellTrial& trial,
                           StackedStresses& stresses) const;

  const Material* law_;
  std::vector<std::shared_ptr<const Material>> local_laws_;  ///< by point, if it varies in place
  ModelKind kind_;
  bool is_logarithmic_;
  Vector volumes_;
  AssumedStrains assumed_;
  Dense surplus_;  ///< see dilatation_surplus
  InnerModes inner_;
  int stretches_place_ = -1;  ///< of their amplitudes, among the first point's values
  Vector initial_state_;
  std::vector<int> state_places_;  ///< of the material's values among those of a point
  int state_width_ = 0;
};

}  // namespace stickslip

#pragma once

#include "stickslip/contact/coupling.h"
#include "stickslip/contact/pairing.h"
#include "stickslip/fem/deformed_solid.h"
#include "stickslip/nonlinear/pore_forces.h"
#include "stickslip/nonlinear/setup.h"
#include "stickslip/nonlinear/state.h"
#include "stickslip/solid/bulk.h"
#include "stickslip/solid/masses.h"

namespace stickslip {

/// Sums the forces of the cells, masses, loads and contacts at a configuration, with their
/// derivatives. Calls are collective.
class Assembler {
 public:
  /// `columns` take a displacement to the jumps of the `constraint_points` in small kinematics. In
  /// finite kinematics the set-up's pairings replace them, and the `wedge_map` too.
  Assembler(Setup& setup, const ConstraintSet& constraints,
            const std::vector<ConstraintPoint>& constraint_points, const Matrix& columns,
            const std::vector<Entry>& wedge_map, bool is_finite);

  struct Trial {
    const State& committed;
    const LoadState& loads;
    const Configuration& now;
    const std::vector<Vec3>& tractions;  ///< in the stiffness
    const Vector& flow;                  ///< as in Iterate; empty unless the loads have a FlowStep
    bool with_tangent = true;

    /// How far through the increment the loads act, and the displacements there.
    double lead() const { return loads.time_step ? 0.5 : 1; }
    LocalValues acting_place() const;
  };
  struct Terms {
    NodalForces forces;       ///< without those of the contacts, which are the force map's
    std::vector<Vec3> jumps;  ///< without the loads' shifts
    std::vector<Entry> gap_jacobian;
    StiffnessTerms stiffness;
    History material;
    double greatest_force = 0;  ///< of a cell on a node
    /// That of the contacts, if their tractions are slight against the moduli. It joins the bodies,
    /// which would double the fill of a factor.
    ContactStiffness weak_stiffness{};
    Vector stretches{};       ///< see wet_stretches
    Vector coupled_forces{};  ///< what the deformation and the flow add to the loads of the fluid
                              ///< and the initial stress
  };
  Terms assemble(const Trial& trial);

  /// Those of a trial's loads, which need not be the ones that gave the terms.
  Vector applied_forces(const Trial& trial, const Terms& terms,
                        std::vector<Entry>* stiffness = nullptr) const;
  /// The product of the stiffness of a trial's terms.
  Vector stiffness_times(const Trial& trial, const Terms& terms, const Vector& change) const;

  /// Where the points of a pairing lie that has no part in the equations.
  std::vector<ContactKinematics> locate(const Pairing& pairing, int points,
                                        const Configuration& start, const Configuration& now);

  bool is_finite() const { return is_finite_; }
  Bulk& bulk() { return bulk_; }
  const Bulk& bulk() const { return bulk_; }
  /// Only if some step is dynamic.
  const Masses& masses() const { return masses_.value(); }
  /// Only if there is a Fluid.
  const PoreForces& pores() const { return pores_.value(); }
  const Solid& solid_at(const Configuration& now) { return deformed_.at(now); }

 private:
  struct Paired {
    int first_point;
    const Pairing* pairing;
    int contact;  ///< or -1 for a grip
  };

  std::vector<StressRule> rules_of(const Trial& trial) const;
  void add_contacts(const Trial& trial, Terms& terms);
  /// Once `contact` has the pairing's terms; see WetCavity.
  void fill_cavity(const Paired& paired, const PairingTrial& moment, Terms& terms,
                   ContactTerms& contact) const;
  void add_coupled_forces(const Trial& trial, Terms& terms) const;

  Setup& setup_;
  const ConstraintSet& constraints_;
  const std::vector<ConstraintPoint>& constraint_points_;
  bool is_finite_;
  Bulk bulk_;
  std::optional<Masses> masses_;
  std::optional<PoreForces> pores_;
  DeformedSolid deformed_;
  std::vector<Paired> pairings_;  ///< some are the set-up's
  std::vector<std::unique_ptr<Pairing>> corotated_;
  std::vector<Entry> fixed_columns_;         ///< of the other constraint points
  const std::vector<Entry>& meshed_wedges_;  ///< the wedge map of small kinematics
};

MidpointStep midpoint_step(const State& committed, const TimeStep& step);

}  // namespace stickslip
